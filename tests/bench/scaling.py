#!/usr/bin/env python3
"""Prints the rows of docs/limits.md: how time and memory grow at ten times the size, and how soon too much is refused."""

import gzip
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROGRAM = Path(sys.argv[1]).resolve()
CAP_BYTES = 2_000_000_000
SOUP = "soup(N, 1000, 0.375)"
ASH = 'pattern("XX--XXX--X-\\nXX------X-X\\n---------X-").tiled(N, 100, 4)'
TABLE = "trials(N, |i| #{ group: i % 100, x: random(), name: `n${i}` })"
STUDY = "trials(param(`n`, 1), |i| #{ x: random() });"

# What is timed, its usual size, a script to run first, and the script or command that is timed. N stands for the size.
WORK: list[tuple[str, int, str, str | list[str]]] = [
    *((f"writing and reading `.{kind}`, N×1,000", 2000, "", f"{SOUP}.save(`a.{kind}`); load(`a.{kind}`);")
      for kind in ("map", "dat", "rle", "cells", "lif")),
    ("a picture, N×1,000", 2000, "", f"{SOUP}.save(`a.png`)"),
    ("1,000 generations of a board, N×1,000", 2000, "", f"{SOUP}.after(1000);"),
    ("200 generations of a pattern, N×1,000", 2000, "", f"{SOUP}.to_pattern().after(200);"),
    ("`until_repeat` on N×64, for 300 generations", 2000, "",
     "for w in soup(N, 64, 0.375).until_repeat() { if w.generation == 300 { break; } }"),
    ("turning and joining patterns, N×1,000", 500, f"{SOUP}.to_pattern().save(`a.rle`)", "let p = load(`a.rle`); p.rotated(90) + p;"),
    ("building a pattern from N squares", 50_000, "", "let p = pattern([]); for i in 0..N { p.set(i / 300, i % 300, `X`); }"),
    ("setting N scattered squares", 50_000, "", "let p = pattern([]); for i in 0..N { p.set(random_int(0, 99999), random_int(0, 99999), `X`); }"),
    ("N reads of a constant of N items", 20_000, "", "const A = { let a = []; a.pad(N, 1); a }; fn read(i) { A[i] } for i in 0..N { read(i); }"),
    ("placing N blocks on a pattern", 5000, "", "let p = pattern([]); let b = pattern(`block`); for i in 0..N { p.place(b, i / 50 * 4, i % 50 * 4); }"),
    ("`settle` of two fleets of N×100 gliders", 100, "",
     "let fleet = pattern(`glider`).tiled(N, 100, 5); (fleet + fleet.flipped().at(0, -900)).settle();"),
    ("`census` of N×300 objects", 200, "", f"{ASH}.census();"),
    ("`census` of N×100 pulsars", 20, "", "pattern(`pulsar`).tiled(N, 100, 6).census();"),
    ("`clusters` of a doughnut, N×1,000", 2000, "", f"{SOUP}.with_boundary(`doughnut`).clusters(1);"),
    ("`entropy(30)` of a board, N×1,000", 1000, "", f"{SOUP}.entropy(30);"),
    ("N trials of 100 rows", 1000, "", "trials(N, |i| pattern(`blinker`).history(99));"),
    ("N trials and their summary", 100_000, "", f"{TABLE}.summary(`group`);"),
    *((f"reading N rows of `.{kind}`", 100_000, f"{TABLE}.save(`a.{kind}`)", f"load_table(`a.{kind}`);") for kind in ("csv", "jsonl")),
    ("500 rows of N columns, saved and read", 200, "",
     "let row = #{}; for i in 0..N { row[`c${i}`] = i; } trials(500, |i| row).save(`a.csv`); load_table(`a.csv`);"),
    ("a chart of N points", 10_000, "", "trials(N, |i| #{ x: i, y: random() }).line_chart(`x`, `y`).save(`a.svg`)"),
    ("storing N trials in a checkpoint", 100_000, f'write_text(`study.rhai`, "{STUDY}")', ["run", "study.rhai", "--n", "N", "--checkpoint", "c"]),
    ("a tournament of N games", 200, "", ["arena", "greedy", "random", "--games", "N"]),
]  # fmt: skip

TOO_MUCH: list[tuple[str, list[str]]] = [
    ("a map that claims 10¹⁸ cells", ["info", "huge.map"]),
    ("an RLE grid of 10¹⁸ cells", ["info", "grid.rle"]),
    ("an RLE run of 10¹⁸", ["info", "run.rle"]),
    ("a gzip file of 10 GB", ["info", "bomb.gz"]),
    ("an endless stream", ["info", "/dev/zero"]),
    ("runaway recursion", ["eval", "fn f(n) { f(n + 1) } f(0)"]),
    ("running a row of 10⁹ cells", ["eval", 'pattern("1000000000o!").after(1);']),
    ("a picture of 10¹⁰ pixels", ["eval", "board(1000, 1000).save(`a.png`, #{ cell_size: 100 })"]),
    ("a legal board that does not fit", ["eval", "board(65536, 65536).with_rule(`immigration`).after(1);"]),
]


def run(words: list[str], *before: str) -> tuple[float, int, subprocess.CompletedProcess[str]]:
    """The seconds and the peak bytes of a command."""
    began = time.perf_counter()
    command = [*before, "time", "-f%M", "-o", "peak", str(PROGRAM), *words, "--seed", "1", "--threads", "1"]
    done = subprocess.run(command, capture_output=True, text=True)
    return time.perf_counter() - began, 1024 * int(Path("peak").read_text().split()[-1]), done


def cost(size: int, first: str, timed: str | list[str]) -> tuple[float, int]:
    """The best of three, each in a new folder. A script ends in 0, so that its own value is not printed."""
    costs: list[tuple[float, int]] = []
    while len(costs) < 3 and sum(seconds for seconds, _ in costs) < 10:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            for words in (["eval", first], ["eval", f"{timed}; 0"] if isinstance(timed, str) else timed):
                seconds, peak, done = run([word.replace("N", str(size)) for word in words])
                if done.returncode:
                    sys.exit(f"{words} failed: {done.stderr}")
            costs.append((seconds, peak))
    return min(costs)


def growth() -> None:
    for name, size, first, timed in WORK:
        (usual, low), (tenfold, high) = (cost(n, first, timed) for n in (size, 10 * size))
        print(f"| {name} | {size:,} | {1e3 * usual:,.0f} ms, {low / 1e6:.0f} MB | {tenfold / usual:.1f}× | {high / low:.1f}× |", flush=True)


def refusals() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("huge.map").write_text("1000000000\n1000000000\nX\n")
        Path("grid.rle").write_text("x = 1, y = 1, rule = B3/S23:T1000000000,1000000000\no!\n")
        Path("run.rle").write_text(f"{10**18}o!\n")
        Path("bomb.gz").write_bytes(gzip.compress(b"-" * 10**7) * 1000)
        for name, words in TOO_MUCH:
            seconds, _, done = run(words, "prlimit", f"--as={CAP_BYTES}")
            if done.returncode != 1:
                sys.exit(f"{name} ended with status {done.returncode}: {done.stderr}")
            print(f"| {name} | {1e3 * seconds:,.0f} ms |", flush=True)


if __name__ == "__main__":
    refusals()
    growth()
