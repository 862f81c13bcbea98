#!/usr/bin/env python3
"""Compares Lifeloom with Golly, cell for cell after 100 generations: crosscheck.py PATH/TO/lifeloom

Golly crops what it writes, so cells are compared from the corner of their bounding box.
"""

import base64
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

PATTERNS = Path(os.environ.get("GOLLY_PATTERNS", "/usr/share/golly/Patterns"))
GENERATIONS = "100"
LETTERS = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""]
REFUSALS = "Generations|Larger than Life|rule tables|B0|shifted torus|Klein bottle|cross-surface|sphere|tube"
Cells = set[tuple[int, int]]


def cells(path: str) -> Cells:
    """The live cells of an RLE file, read with none of the code under test."""
    body = "".join(line for line in Path(path).read_text().splitlines() if not line.startswith(("#", "x")))
    live, row, col = [], 0, 0
    for digits, symbol in re.findall(r"(\d*)([bo$])", body):
        count = int(digits or 1)
        if symbol == "o":
            live += [(row, col + step) for step in range(count)]
        row, col = (row + count, 0) if symbol == "$" else (row, col + count)
    top, left = min((r for r, _ in live), default=0), min((c for _, c in live), default=0)
    return {(r - top, c - left) for r, c in live}


def golly(file: str | Path, is_bounded: bool) -> Cells:
    Path("golly.rle").unlink(missing_ok=True)
    leap = [] if is_bounded else ["-i", GENERATIONS]
    subprocess.run(["bgolly", "-q", "-q", "-m", GENERATIONS, *leap, "-o", "golly.rle", file], capture_output=True)
    return cells("golly.rle")


def judge(program: Path, file: Path) -> str:
    """'agrees', the name of what is refused, or what went wrong."""
    ours = subprocess.run([program, "sim", file, "--generations", GENERATIONS, "--quiet", "--save", "ours.rle"], capture_output=True, text=True)
    if ours.returncode:
        named = re.search(REFUSALS, ours.stderr.splitlines()[0])
        return f"refused: {named[0]}" if named else f"FAILS: {ours.stderr}"
    expected, is_bounded = cells("ours.rle"), ":" in Path("ours.rle").read_text()
    if golly(file, is_bounded) != expected:
        return "FAILS: Golly's result differs"
    for written in ["written.rle"] + ([] if is_bounded else ["written.lif"]):
        subprocess.run([program, "convert", file, written], capture_output=True, check=True)
        if golly(written, is_bounded) != expected:
            return f"FAILS: Golly's result differs on our {written}"
    return "agrees"


def random_rules(rng: random.Random) -> Iterator[str]:
    """One rule of each family, and one that names counts twice, with no B0."""

    def counts(first: int, last: int) -> str:
        return "".join(str(n) for n in range(first, last + 1) if rng.random() < 0.4)

    def shapes(first: int) -> str:
        some = ("".join(letter for letter in LETTERS[n] if rng.random() < 0.5) for n in range(first, 9))
        return "".join(f"{n}{rng.choice(['', '-']) if letters else ''}{letters}" for n, letters in enumerate(some, first) if rng.random() < 0.6)

    yield f"B{counts(1, 8)}/S{counts(0, 8)}"
    yield f"B{counts(1, 4)}/S{counts(0, 4)}V"
    yield f"B{counts(1, 6)}/S{counts(0, 6)}H"
    yield f"B{shapes(1)}/S{shapes(0)}"
    yield f"B{shapes(1)}{shapes(1)}/S{shapes(0)}{shapes(0)}"
    for size in (64, 16, 4):
        yield "MAP" + base64.b64encode(bytes([rng.randrange(128)]) + rng.randbytes(size - 1)).decode().rstrip("=")


def random_files(rng: random.Random) -> Iterator[Path]:
    for rule in (rule for _ in range(10) for rule in random_rules(rng)):
        for grid in "PT ":
            rows, cols = rng.randrange(8, 150), rng.randrange(8, 150)
            suffix = f":{grid}{cols},{rows}" if grid != " " else ""
            body = "$\n".join("".join(rng.choices("bbo", k=cols)) for _ in range(rows))
            Path("random.rle").write_text(f"#CXRLE Pos={-(cols // 2)},{-(rows // 2)}\nx = {cols}, y = {rows}, rule = {rule}{suffix}\n{body}!\n")
            yield Path("random.rle")


def main() -> int:
    if not shutil.which("bgolly") or not PATTERNS.is_dir():
        sys.exit(f"This needs bgolly and {PATTERNS}: install Debian's golly package.")
    program, failures = Path(sys.argv[1]).resolve(), 0
    shipped = sorted(path for path in PATTERNS.rglob("*") if re.search(r"\.(rle|lif)(\.gz)?$", path.name))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for title, files in [("random rules", random_files(random.Random(1))), ("Golly's files", iter(shipped))]:
            verdicts: Counter[str] = Counter()
            for file in files:
                verdict = judge(program, file)
                if verdict.startswith("FAILS"):
                    failures += 1
                    print(file, re.findall(b"rule.*", file.read_bytes())[:1], verdict)
                verdicts[verdict.splitlines()[0][:30]] += 1
            print(f"{title}: {dict(verdicts)}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
