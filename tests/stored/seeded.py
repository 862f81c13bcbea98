#!/usr/bin/env python3
"""A second implementation of everything seeded, which wrote seeded.txt. It needs the xxhash package."""

from fractions import Fraction

from xxhash import xxh3_64_intdigest

MASK = (1 << 64) - 1


def rotate(word: int, by: int) -> int:
    return (word << by | word >> 64 - by) & MASK


class Random:
    """xoshiro256++, seeded by SplitMix64."""

    def __init__(self, seed: int, *path: int) -> None:
        for step in path:
            seed = xxh3_64_intdigest(step.to_bytes(8, "little"), seed)
        self.state: list[int] = []
        for _ in range(4):
            seed = z = (seed + 0x9E3779B97F4A7C15) & MASK
            z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
            z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
            self.state.append(z ^ z >> 31)

    def bits(self) -> int:
        a, b, c, d = self.state
        self.state = [a ^ d ^ b, b ^ c ^ a, c ^ a ^ (b << 17 & MASK), rotate(d ^ b, 45)]
        return (rotate((a + d) & MASK, 23) + a) & MASK

    def below(self, bound: int) -> int:
        while (scaled := self.bits() * bound) & MASK < (1 << 64) % bound:
            pass
        return scaled >> 64

    def shuffled(self, items: list[int]) -> list[int]:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
        return items


def soup(rows: int, cols: int, density: str, random: Random) -> list[str]:
    squares, wanted, cells = rows * cols, int(Fraction(density) * rows * cols + Fraction(1, 2)), []
    odds = 256 * wanted // squares if 2 * wanted < squares else -(-256 * wanted // squares)
    for start in [*range(0, cols, 64)] * rows:
        word = 0
        for digit in f"{odds:08b}".rstrip("0")[::-1]:
            word = word | random.bits() if digit == "1" else word & random.bits()
        cells += ["-X"[word >> bit & 1] for bit in range(min(64, cols - start))]
    while cells.count("X") != wanted:
        cells[random.below(rows) * cols + random.below(cols)] = "X" if cells.count("X") < wanted else "-"
    return cells


def show(cells: list[str], cols: int) -> None:
    for start in range(0, len(cells), cols):
        print("".join(cells[start : start + cols]))


own = Random(1)
show(soup(3, 70, "0.3", own), 70)
mixed = soup(2, 9, "0.8", own)
for square in [square for square, cell in enumerate(mixed) if cell == "X"]:
    if own.below(mixed[square:].count("X")) < 7 - mixed.count("O"):
        mixed[square] = "O"
show(mixed, 9)
print((own.bits() >> 11) / 2**53, own.below(1000), own.below(11) - 5, own.below(3) + 1, own.shuffled([1, 2, 3, 4, 5]))
print([Random(1, 1, trial).below(1000000) for trial in range(3)])
print([1000 * both + Random(1, 2, trial).below(1000) for trial, both in enumerate([31, 32, 41, 42])])
for images in (lambda r, c: [(3 - r, 3 - c)], lambda r, c: [(c, 3 - r), (3 - r, 3 - c), (3 - c, r)], lambda r, c: [(r, 3 - c)]):
    cells = soup(4, 4, "0.5", own)
    firsts = [min([(r, c), *images(r, c)]) for r in range(4) for c in range(4)]
    show([cells[4 * r + c] for r, c in firsts], 4)
starts, board = Random(1, 0, 2), ["-"] * 225
for square in starts.shuffled(list(range(112)))[:36]:
    board[square], board[224 - square] = "XO" if starts.below(2) == 0 else "OX"
show(board, 15)
