#!/usr/bin/env python3
"""A second implementation of `sprinkled`, `chance` and the draws of cells, which wrote noise.txt."""

import contextlib
import io

with contextlib.redirect_stdout(io.StringIO()):
    from seeded import MASK, Random

LOW = (1 << 32) - 1


def mix(number: int) -> int:
    z = (number + 0x9E3779B97F4A7C15) & MASK
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
    z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
    return z ^ z >> 31


def draw(seed: int, generation: int, number: int, row: int, col: int) -> int:
    key = mix(mix(mix(mix(seed) ^ generation) ^ number) ^ row)
    h = (key + col // 4 * 0x9E3779B9) & LOW
    h = (h ^ h >> 16) * 0x85EBCA6B & LOW
    h = (h ^ h >> 13 ^ key >> 32) * 0xC2B2AE35 & LOW
    return ((h ^ h >> 16) >> 8 * (col % 4) & 255) << 56 | mix(key ^ col) >> 8


own = Random(1)
seed = own.bits()
for row in range(20):
    print("".join("-XO3"[(draw(seed, 2, 0, row, col) < 0.3 * 2**64) + 2 * (draw(seed, 2, 1, row, col) < 0.002 * 2**64)] for col in range(140)))
print("".join("-X"[(own.bits() >> 11) / 2**53 < 0.4] for _ in range(70)))
print(str((own.bits() >> 11) / 2**53 < 0.5).lower())
