#!/usr/bin/env python3
"""Prints docs/addresses.md from the registry: scripts/reference.py > docs/addresses.md

HALATION names the program, which is build/halation by default.
"""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Row = dict[str, Any]

ROOT = Path(__file__).resolve().parents[1]
BINARY = Path(os.environ.get("HALATION", ROOT / "build" / "halation")).resolve()

INTRODUCTION = """\
<!-- Generated: scripts/reference.py > docs/addresses.md -->

# Addresses

Every address of the program and its shipped shaders. [OSC](osc.md) says how messages are read.
`halation params` lists the same with your own looks, and `--json` gives it as data. To list an
effect's controls too, name a patch that uses it, or put it in a slot:

```sh
halation params --set /fx/1/shader=trails
```

The column *kept* says whether a [patch](patches.md) or the [venue](projector.md#the-venue) saves a
value; where it is empty, neither does. An *action* does something and keeps no value. *Read only*
values are for `/get` and feedback.
"""

# A heading, the page that explains it, and the first parts of its addresses.
GROUPS = [
    ("The look", "performing.md#looks", "look crossfade_sec disperse pointer"),
    ("Words", "performing.md#words", "word words cycle text"),
    ("Tempo", "tempo.md", "tempo"),
    ("Modulation", "tempo.md#modulation", "mod"),
    ("Audio", "tempo.md#audio", "audio"),
    ("Slots", "effects.md", "transition backdrop fx"),
    ("Patches", "patches.md", "patch"),
    ("The output", "projector.md", "master output snapshot"),
    ("Controllers", "controllers.md", "get reset sync learn bindings midi access"),
    ("Status", "osc.md#feedback", "status"),
]
KEPT = {"live": "", "status": "read only"}
SLOT = re.compile(r"^/(mod|fx)/(\d+)/")
PALETTE_FIELD = re.compile(r"/palettes/\w+/(\w+)$")


def params(*settings: str) -> list[Row]:
    options = [part for setting in settings for part in ("--set", setting)]
    with tempfile.TemporaryDirectory() as empty:  # so that only shipped shaders are found
        return json.loads(
            subprocess.check_output([BINARY, "params", "--json", *options], cwd=empty)
        )


def branch(row: Row) -> str:
    return row["address"].split("/")[1]


def below(rows: Iterable[Row], prefix: str) -> list[Row]:
    return [
        {**row, "address": row["address"].removeprefix(prefix)}
        for row in rows
        if row["address"].startswith(prefix)
    ]


def show(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list):
        return " ".join(map(show, value))
    return f"{value:.12g}" if isinstance(value, int | float) else value or ""


def cells(row: Row) -> dict[str, str]:
    has_range = row["min"] is not None and row["type"] not in ("bool", "color")
    return {
        "address": f"`{row['address']}`",
        "type": row["type"],
        "range": f"{show(row['min'])} to {show(row['max'])}"
        if has_range
        else ", ".join(row.get("choices", [])),
        "default": "" if row["kind"] == "status" else show(row["default"]),
        "kept": KEPT.get(row["kind"], row["kind"]),
        "help": row["help"].replace("|", r"\|"),
    }


def table(rows: Iterable[Row], *left_out: str) -> str:
    lines = [{k: v for k, v in cells(row).items() if k not in left_out} for row in rows]
    heads = [head for head in lines[0] if any(line[head] for line in lines)]
    body = ["| " + " | ".join(line[head] for head in heads) + " |" for line in lines]
    return "\n".join(["| " + " | ".join(heads) + " |", "|---" * len(heads) + "|", *body, ""])


def group(title: str, page: str, rows: list[Row]) -> Iterator[str]:
    """Numbered slots are alike, so the first stands for them all."""
    slots = [int(slot[2]) for row in rows if (slot := SLOT.match(row["address"]))]
    numbers = f" `<n>` is from 1 to {max(slots)}." if slots else ""
    heading = (ROOT / "docs" / page.split("#")[0]).read_text().splitlines()[0]
    yield f"## {title}\n\nSee [{heading.removeprefix('# ')}]({page}).{numbers}\n"
    firsts = {}
    for row in rows:
        address = SLOT.sub(r"/\1/<n>/", row["address"])
        firsts.setdefault(address, {**row, "address": address})
    yield table(firsts.values())


def look(name: str, rows: list[Row]) -> Iterator[str]:
    fields = dict.fromkeys(f[1] for row in rows if (f := PALETTE_FIELD.search(row["address"])))
    yield f"## Look: {name}\n\nEach address follows `/{name}/`. Patches keep the values.\n"
    own = [row for row in rows if not PALETTE_FIELD.search(row["address"])]
    yield table(below(own, f"/{name}/"), "kept")
    if fields:
        names = ", ".join(f"`{field}`" for field in fields)
        yield (
            f"`/{name}/palettes/<name>/<field>` edits a palette. The defaults above are those\n"
            f"of the first palette, for these fields: {names}.\n"
        )


def effects(names: list[str], empty: list[Row]) -> Iterator[str]:
    of_slot = {row["address"] for row in below(empty, "/fx/1/")}
    for name in names:
        rows = below(params(f"/fx/1/shader={name}"), "/fx/1/")
        yield f"## Effect: {name}\n\nEach address follows `/fx/<n>/`. Patches keep the values.\n"
        yield table((row for row in rows if row["address"] not in of_slot), "kept")


def page() -> Iterator[str]:
    rows = params()
    choices = {row["address"]: row.get("choices") for row in rows}
    looks = choices["/look"]
    placed = {*looks, *(name for *_, names in GROUPS for name in names.split())}
    if strays := {branch(row) for row in rows} - placed:
        raise SystemExit(f"GROUPS has no place for {', '.join(sorted(strays))}")
    yield INTRODUCTION
    for title, link, names in GROUPS:
        members = [row for name in names.split() for row in rows if branch(row) == name]
        yield from group(title, link, members)
    for name in looks:
        yield from look(name, [row for row in rows if branch(row) == name])
    yield from effects(choices["/fx/1/shader"][1:], rows)


if __name__ == "__main__":
    print("\n".join(page()), end="")
