"""Learns the weights of `expert` from nothing, and writes them into the source. `make train` runs this.

Each round plays games with the weights so far, and fits new ones to them by logistic regression.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

HERE = Path(__file__).parent
LEARNED = HERE.parent / "src/game/evaluation/learned.txt"

START = {f"balance_{generation}": 2.0 for generation in range(5)}
# Each round's thousands of games, and the depth of their searches.
ROUNDS = [(1, 2), (2, 2), (2, 2), (2, 2), (2, 3), (3, 3)]
# Many features say nearly the same. This keeps their weights from growing against each other.
RIDGE = 0.3

Floats = NDArray[np.float64]


def self_play(program: str, weights: dict[str, float], depth: int, seed: int) -> tuple[list[str], Floats]:
    """The columns and rows of a thousand games."""
    with tempfile.TemporaryDirectory() as folder:
        given, played = Path(folder, "weights.csv"), Path(folder, "positions.csv")
        given.write_text("name,weight\n" + "".join(f"{name},{weight}\n" for name, weight in weights.items()))
        flags = ["--weights", given, "--depth", depth, "--games", 1000, "--seed", seed, "--output", played]
        subprocess.run([program, "run", HERE / "self_play.rhai", *map(str, flags)], check=True)
        with played.open() as file:
            return file.readline().strip().split(","), np.loadtxt(file, delimiter=",")


def regression(features: Floats, worth: Floats) -> Floats:
    """Newton's method."""
    weights = np.zeros(features.shape[1])
    for _ in range(8):
        expected = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * (expected * (1 - expected))) @ features + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, features.T @ (worth - expected) - RIDGE * weights)
    return weights


def fit(columns: list[str], rows: Floats) -> dict[str, float]:
    # The first balance is just the difference of two other features.
    names = [name for name in columns if name not in ("trial", "worth", "balance_0")]
    weights = regression(rows[:, [columns.index(name) for name in names]], rows[:, columns.index("worth")])
    return {name: round(float(weight), 2) + 0.0 for name, weight in zip(names, weights)}


def main(program: str) -> None:
    weights = START
    earlier: list[Floats] = []
    for number, (thousands, depth) in enumerate(ROUNDS, 1):
        batches = [self_play(program, weights, depth, 100 * number + batch) for batch in range(thousands)]
        fresh = [rows for _, rows in batches]
        weights = fit(batches[0][0], np.concatenate(earlier + fresh))
        earlier = fresh
        print(f"round {number}: {sum(map(len, fresh))} positions", flush=True)
    LEARNED.write_text("".join(f"{name} {weight}\n" for name, weight in weights.items()))


if __name__ == "__main__":
    main(sys.argv[1])
