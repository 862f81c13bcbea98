#!/usr/bin/env python3
"""A second implementation of soups with Catagolue's symmetries, which wrote symmetric.txt. It needs the xxhash package."""

import contextlib
import io

with contextlib.redirect_stdout(io.StringIO()):
    from seeded import Random, show, soup

own = Random(1)
# C1, C2_2, C4_1, D2_+1, D2_x, D4_x4 and D8_1, each asked for as 6x6.
for rows, cols, images in [
    (6, 6, lambda r, c: []),
    (5, 6, lambda r, c: [(4 - r, 5 - c)]),
    (5, 5, lambda r, c: [(c, 4 - r), (4 - r, 4 - c), (4 - c, r)]),
    (5, 6, lambda r, c: [(4 - r, c)]),
    (6, 6, lambda r, c: [(c, r)]),
    (6, 6, lambda r, c: [(c, r), (5 - c, 5 - r), (5 - r, 5 - c)]),
    (5, 5, lambda r, c: [way for a in (r, 4 - r) for b in (c, 4 - c) for way in ((a, b), (b, a))]),
]:
    cells = soup(rows, cols, "0.5", own)
    firsts = [min([(r, c), *images(r, c)]) for r in range(rows) for c in range(cols)]
    show([cells[cols * r + c] for r, c in firsts], cols)
