"""Reads the manual's pages, and follows their examples as a user would. See test_docs.py."""

import contextlib
import os
import re
import shlex
import subprocess
from pathlib import Path

from desktop import Desktop
from program import BINARY, DEADLINE, ROOT, Player, run, wait_for

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^( *)```(.*)\n((?s:.*?))^ *```$", re.M)
OFFLINE = r"(render|params|check|new|bench|inputs|displays|layout|--help|--version)\b"
UNNAMED = {"json": "patches/example.json", "jsonl": "example.jsonl", "glsl": "shaders/example.frag"}
SIZE = "96x54"
# What a show may print when nothing is wrong.
NEWS = re.compile(
    r"Listening|  oscsend|The remote|No display|No mDNS|This machine is on no network"
    r"|From \S+venue|Loaded|Saved|Recorded|Resumed|There is nothing to resume|.*nobody is reading"
)
# Each is applied to every command.
STAND_INS = {
    r"^(\./)?build/halation\b": "halation",
    r"^halation (render|bench)\b(.*?)(?=$| [>|])": rf"\g<0> --size {SIZE} --fps 2",
    r"^halation bench.*": r"\g<0> --fps 1 --set /words=a,b --set /cycle/beats=2",
    r"--seconds \d+": "--seconds 1",
    r"HDMI-1": "screen",  # Xvfb's one display
    r"-video_size \S+": f"-video_size {SIZE}",
}


def prose(text):
    return FENCE.sub("", text)


def spans(text):
    """What the prose has in backticks."""
    return [" ".join(span.split()) for span in re.findall(r"`([^`]+)`", prose(text))]


def command_lines(block):
    lines = (re.sub(r"(^|\s)#\s.*", "", line) for line in block.replace("\\\n", "").splitlines())
    return [" ".join(line.split()) for line in lines if line.strip()]


def is_example(span):
    """A command in the prose, unless it has a word in capitals to fill in, or only names a verb."""
    is_command = re.match(r"((build/)?halation|oscsend) ", span)
    return is_command and not re.search(
        r"\b[A-Z]{3,}\b(?!-\d)|^\S+ (render|check|new|layout)$", span
    )


def steps(text):
    """The language, file name and body of each block. The prose's commands come last."""
    for indent, info, body in FENCE.findall(text):
        language, _, name = info.partition(" ")
        yield language, name, re.sub(rf"^{indent}", "", body, flags=re.M)
    for span in dict.fromkeys(filter(is_example, spans(text))):
        yield "sh", "", span


class Reader:
    """Follows one page in the current folder."""

    def __init__(self, not_run, get_venue):
        self.not_run, self.get_venue = not_run, get_venue
        self.unchecked, self.player, self.desktop = [], None, None

    def follow(self, text):
        try:
            for language, name, body in steps(text):
                if language == "sh":
                    self.run_block(body)
                elif name or language in UNNAMED:
                    self.write(Path(name or UNNAMED[language]), body)
                else:
                    lines = command_lines(body)
                    assert all(map(self.is_excused, lines)), f"nothing runs this block:\n{body}"
            self.check_files()
        finally:
            if self.desktop:
                self.desktop.close()

    def is_excused(self, line):
        return any(re.match(pattern, line) for pattern in self.not_run)

    def write(self, path, body):
        path = Path(str(path).replace("~/.config", os.environ["XDG_CONFIG_HOME"]))
        if path in self.unchecked:
            self.check_files()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(body)
        self.unchecked.append(path)

    def check_files(self):
        """As late as can be, since one file may need another that the page gives after it."""
        paths, self.unchecked = self.unchecked, []
        if files := [path for path in paths if path.name != "venue.json"]:
            said = run("check", *files).stderr
            assert said.splitlines() == [f"{file}: ok" for file in files], said
        if files != paths:  # only a show reads the venue
            self.run_block("halation")

    def run_block(self, block):
        lines = [line for line in command_lines(block) if not self.is_excused(line)]
        self.check_files()
        with contextlib.ExitStack() as stack:
            self.env = {}
            if any(re.search(r"--fullscreen|^halation displays", line) for line in lines):
                self.desktop = self.desktop or Desktop(Path.cwd(), (160, 90))
                self.env = self.desktop.env
            if any(re.search(r"--lan|--allow", line) for line in lines):
                stack.enter_context(self.get_venue().laptop.inside())
            self.viewers = stack.enter_context(contextlib.ExitStack())
            stack.callback(self.stop)
            for line in lines:
                for pattern, stand_in in STAND_INS.items():
                    line = re.sub(pattern, stand_in, line)
                self.run_line(line)

    def run_line(self, line):
        if re.match(rf"halation\b(?! {OFFLINE})", line):
            self.play(*shlex.split(line.removesuffix("&"))[1:])
        elif line.startswith("oscsend "):
            assert line.startswith("oscsend localhost 8000 "), line
            self.player or self.play()
            self.shell(line.replace("8000", str(self.player.port), 1))
        elif line.startswith("ffplay "):
            self.watch(line)
        else:
            assert re.match(r"(halation|mkdir|mkfifo|mv|cp) ", line), f"nothing runs: {line}"
            self.shell(line)

    def shell(self, line):
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", f'halation() {{ "$0" "$@"; }}; {line}', BINARY],
            env={**os.environ, **self.env},
            capture_output=True,
            timeout=5 * DEADLINE,
            check=False,
        )
        assert done.returncode == 0, f"{line}\n{done.stderr.decode()}"

    def watch(self, line):
        """Until the viewer has shown a picture. It is ended after the show."""
        log = Path("ffplay.log")
        with log.open("w") as output:
            viewer = subprocess.Popen(
                shlex.split(line),
                env={**os.environ, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"},
                stderr=output,
            )
        self.viewers.callback(viewer.wait)
        self.viewers.callback(viewer.kill)
        wait_for(lambda: re.search(r"\d M-V:", log.read_text()), "ffplay's first picture")
        wait_for(lambda: not self.player.get("/status/error"), "the show to notice its reader")

    def play(self, *args):
        self.stop()
        self.player = Player(
            Path.cwd(), *args, "--size", SIZE, "--fps", 10, "--port", 0, env=self.env
        )
        wait_for(lambda: self.player.snapshot().std(axis=(0, 1)).max() > 2, "a picture")

    def stop(self):
        player, self.player = self.player, None
        if player:
            try:
                error = player.get("/status/error")
            finally:
                player.stop()
            assert not error, error
            assert all(map(NEWS.match, player.lines)), player.log
