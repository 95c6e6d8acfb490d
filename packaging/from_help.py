"""Writes the man page and the shell completions from the program's own --help.

from_help.py PROGRAM FOLDER
"""

import gzip
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from string import Template

TEMPLATES = Path(__file__).parent


@dataclass(frozen=True)
class Option:
    name: str
    value: str
    help: str


@dataclass(frozen=True)
class Verb:
    name: str
    operands: str
    help: str
    options: list[Option]


def ask(program: str, *args: str) -> str:
    return subprocess.run([program, *args], capture_output=True, text=True, check=True).stdout


def rows_under(heading: str, text: str) -> list[list[str]]:
    """The columns of the indented lines that follow a heading."""
    block = re.search(rf"^{heading}.*\n((?:  .*\n)+)", text, re.MULTILINE)
    assert block, f"--help has no {heading}"
    return [re.split(r"\s{2,}", line.strip()) for line in block[1].splitlines()]


def read_options(program: str, verb: str) -> list[Option]:
    options = []
    for spelling, text in rows_under("Application Options", ask(program, verb, "--help")):
        name, _, value = spelling.split(", ")[-1].partition("=")
        options.append(Option(name, value, text))
    return options


def read_verbs(program: str) -> list[Verb]:
    return [
        Verb(name, "".join(operands), text, read_options(program, name))
        for name, *operands, text in rows_under("Commands", ask(program, "--help"))
    ]


def roff(text: str) -> str:
    return text.replace("\\", r"\e").replace("-", r"\-")


def roff_list(rows: list[tuple[str, str, str]]) -> str:
    return "".join(
        f".TP\n\\fB{roff(bold)}\\fR{roff(plain)}\n\\&{roff(text)}\n" for bold, plain, text in rows
    ).rstrip()


def manual(program: str, verbs: list[Verb]) -> dict[str, str]:
    def option_row(option: Option) -> tuple[str, str, str]:
        users = [verb.name for verb in verbs if option in verb.options]
        scope = "" if len(users) == len(verbs) else f" [{', '.join(users)}]"
        return option.name, option.value and f"={option.value}", option.help + scope

    options = dict.fromkeys(option for verb in verbs for option in verb.options)
    keys = rows_under("Keys", ask(program, "--help"))
    return {
        "version": ask(program, "--version").strip(),
        "commands": roff_list([(verb.name, f" {verb.operands}", verb.help) for verb in verbs]),
        "options": roff_list([option_row(option) for option in options]),
        "keys": roff_list([(key, "", text) for key, text in keys]),
    }


def bash(verbs: list[Verb]) -> dict[str, str]:
    cases = [
        f"    {verb.name}) options='{' '.join(option.name for option in verb.options)}' ;;"
        for verb in verbs
    ]
    return {"verbs": " ".join(verb.name for verb in verbs), "cases": "\n".join(cases)}


def zsh(verbs: list[Verb]) -> dict[str, str]:
    def spec(option: Option) -> str:
        text = re.sub(r"[][:\\]", r"\\\g<0>", option.help)
        action = {"--set": "_halation_addresses", "--look": "_halation_looks"}.get(option.name)
        value = f":{option.value}:{action or '_files'}" if option.value else ""
        return shlex.quote(f"*{option.name}{'=' if value else ''}[{text}]{value}")

    cases = [f"{verb.name}) options=({' '.join(map(spec, verb.options))}) ;;" for verb in verbs]
    return {
        "verbs": " ".join(shlex.quote(f"{verb.name}:{verb.help}") for verb in verbs),
        "cases": "\n".join(cases),
    }


class Filled(Template):
    delimiter = "@@"


def fill(name: str, values: dict[str, str]) -> bytes:
    return Filled((TEMPLATES / f"{name}.in").read_text()).substitute(values).encode()


def main(program: str, folder: str) -> None:
    verbs = read_verbs(program)
    page = gzip.compress(fill("halation.1", manual(program, verbs)), mtime=0)
    Path(folder, "halation.1.gz").write_bytes(page)
    Path(folder, "halation.bash").write_bytes(fill("halation.bash", bash(verbs)))
    Path(folder, "halation.zsh").write_bytes(fill("halation.zsh", zsh(verbs)))


if __name__ == "__main__":
    main(*sys.argv[1:])
