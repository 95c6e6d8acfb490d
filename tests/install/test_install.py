"""What `cmake --install` and the Debian package give. HALATION_BUILD names the build folder."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("HALATION_BUILD", ROOT / "build")).resolve()


def output_of(*command, cwd="/", check=True, **env):
    done = subprocess.run(
        command, cwd=cwd, env={**os.environ, **env}, capture_output=True, text=True, check=False
    )
    assert not check or (done.returncode, done.stderr) == (0, "")
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    output_of("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved since")


def test_it_draws_from_anywhere_with_its_own_looks(prefix, tmp_path):
    shutil.copytree(prefix, tmp_path / "copy")
    program = tmp_path / "link"
    program.symlink_to(tmp_path / "copy/bin/halation")
    command = (program, "render", "neon", "--size", "64x36", "-o", tmp_path / "x.png")
    output_of(*command)
    assert (tmp_path / "x.png").stat().st_size > 500
    shutil.rmtree(tmp_path / "copy/share/halation/shaders")
    assert f"no look in shaders or {tmp_path}/copy/share" in output_of(*command, check=False)


def test_the_man_page_has_every_option(prefix):
    page = output_of("man", "--warnings", "-l", prefix / "share/man/man1/halation.1.gz", LC_ALL="C")
    for verb in ("play", "render", "new", "layout"):
        options = re.findall(r" (--[a-z-]+)", output_of(prefix / "bin/halation", verb, "--help"))
        assert {option for option in options if option not in page} <= {"--help"}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("ren", ["render"]),
        ("render --sec", ["--seconds"]),
        ("--ful", ["--fullscreen"]),
        ("render --look chr", ["chroma"]),
        ("--set /master/bl", ["/master/blackout="]),
    ],
)
def test_bash_completes(prefix, line, expected):
    script = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _halation "$1"; echo "${COMPREPLY[*]}" """
    completion = prefix / "share/bash-completion/completions/halation"
    words = (prefix / "bin/halation", *line.split())
    assert output_of("bash", "-c", script, "-", completion, *words).split() == expected


def test_the_completions_and_the_desktop_entry_are_well_formed(prefix):
    assert not output_of("shellcheck", prefix / "share/bash-completion/completions/halation")
    assert not output_of("zsh", "-n", prefix / "share/zsh/site-functions/_halation")
    assert not output_of("desktop-file-validate", prefix / "share/applications/halation.desktop")


def test_the_package_names_what_it_needs_and_runs(tmp_path):
    subprocess.run(["cpack", "-B", tmp_path], cwd=BUILD, check=True)
    (package,) = tmp_path.glob("halation_*.deb")
    needs = set(re.findall(r"[a-z][\w.+-]+", output_of("dpkg-deb", "--field", package, "Depends")))
    assert {"libglfw3", "liblo7", "libcjson1", "fonts-quicksand", "libgl1-mesa-dri"} <= needs
    output_of("dpkg-deb", "--extract", package, tmp_path / "root")
    assert "/chroma/split" in output_of(tmp_path / "root/usr/bin/halation", "params")
