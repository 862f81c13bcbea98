#!/usr/bin/env python3
"""Builds Lifeloom for Windows, and checks under Wine that it does what the native program does: check.py NATIVE

It needs Wine, MinGW's gcc, and Rust's x86_64-pc-windows-gnu target or else the rust-src component.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TARGET = "x86_64-pc-windows-gnu"
GCC = "x86_64-w64-mingw32-gcc"
BUILD = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()

FILES = {
    "in.map": "5\r\n7\r\n---X--X\r\n-X--X--\r\n-----XX\r\nX-X-X--\r\n-----XX\r\n",
    "own.rhai": "fn choose(game) { game.top_moves(3).pick() }",
    "endless.rhai": "fn choose(game) { loop {} }",
    "study.rhai": "print(trials(200, |i| #{ lifespan: soup(16, 16, 0.4).settle().lifespan }).summary());",
}
# Each is the arguments and the input. They run in order, in one folder.
CASES = [
    ("", "simulation\nfile\nin.map\nmirror\nenter\n" + "\n" * 20),
    ("", "simulation\nrandom\n9\n9\n0.3\ndoughnut\nfile\nout.txt\n\n"),
    ("", "game\n4 4\n1 15\nquit\n"),
    ("play --opponent own.rhai --save kept.game", "4 4\n1 15\nresign\n\n"),
    ("replay kept.game", ""),
    ("arena own.rhai endless.rhai greedy --games 4 --budget 100000 --json", ""),
    ("run study.rhai --checkpoint saved --shard 1/2", ""),
    ("run study.rhai --checkpoint saved", ""),
    ("sim acorn --generations 300 --quiet --save acorn.rle.gz", ""),
    ("info acorn.rle.gz", ""),
]
WRITTEN = ["out.txt", "kept.game"]


def build() -> Path:
    library = subprocess.run(["rustc", "--print", "target-libdir", "--target", TARGET], capture_output=True, text=True, check=True)
    has_target = Path(library.stdout.strip()).is_dir()
    flags, extra = ([], {}) if has_target else (["-Zbuild-std"], {"RUSTC_BOOTSTRAP": "1"})
    subprocess.run(["cargo", "build", "--locked", "--target", TARGET, *flags], cwd=ROOT, env=os.environ | extra, check=True)
    folder = BUILD / TARGET / "debug"
    shim = [GCC, "-shared", "-o", folder / "bcryptprimitives.dll", Path(__file__).with_name("prng.c"), "-ladvapi32"]
    subprocess.run(shim, check=True)
    return folder / "lifeloom.exe"


def results(program: list[str]) -> dict[str, tuple[int, bytes]]:
    """The status and output of each case, and the files that they wrote."""
    found = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, text in FILES.items():
            Path(folder, name).write_bytes(text.encode())
        for arguments, answers in CASES:
            command = [*program, "--seed", "1", *arguments.split()]
            ran = subprocess.run(command, input=answers.encode(), cwd=folder, capture_output=True, timeout=300)
            found[f"lifeloom {arguments} {' '.join(answers.split())}"] = (ran.returncode, ran.stdout)
        for path in (Path(folder, name) for name in WRITTEN):
            found[path.name] = (0, path.read_bytes()) if path.exists() else (1, b"")
    return found


def main() -> int:
    if not shutil.which("wine") or not shutil.which(GCC):
        sys.exit(f"This needs wine and {GCC}: install Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32 packages.")
    os.environ.update(WINEPREFIX=str(BUILD / "wine"), WINEDEBUG="-all")
    expected = results([str(Path(sys.argv[1]).resolve())])
    found = results(["wine", str(build())])
    failures = 0
    for name, result in expected.items():
        agrees = result[0] == 0 and found[name] == result
        failures += not agrees
        print("agrees" if agrees else f"FAILS with {found[name]}", name, sep=": ")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
