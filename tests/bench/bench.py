#!/usr/bin/env python3
"""Measures Lifeloom beside its peers, and prints the rows of docs/performance.md: bench.py [SECTION...]

The machine may be noisy, so a figure and what it is compared with are taken in turns, and the best of each counts.
"""

import fcntl
import json
import os
import pty
import re
import select
import shlex
import shutil
import struct
import subprocess
import sys
import tempfile
import termios
import time
import timeit
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from scipy import ndimage

ROOT = Path(__file__).resolve().parents[2]
RELEASE = ROOT / "target/release"
PROGRAM, NATIVE, BASELINE = RELEASE / "lifeloom", RELEASE / "native-bench", RELEASE / "baseline"
BOUNDARIES = ("classic", "doughnut", "mirror")
HENSEL = "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8"
# By the side of a doughnut, as `make figures` measures them.
MEAN_LIFESPANS = {32: 462, 64: 1253}
GOLLY_RULES = Path("/usr/share/golly/Rules")
RULES = {
    "forest": """rule(["empty", "tree", "fire"], #{ neighborhood: "von neumann" }, |c| switch c.state {
        "empty" => if chance(0.01) { "tree" } else { "empty" },
        "tree" => if c.count("fire") > 0 || chance(0.00001) { "fire" } else { "tree" },
        "fire" => "empty" })""",
    "cyclic": "rule(14, |c| { let next = (c.state + 1) % 14; if c.count(next) > 0 { next } else { c.state } })",
    "vote": "rule(2, #{ radius: 4 }, |c| if c.count(1) + c.state > 40 { 1 } else { 0 })",
    "sand": 'rule(["air", "sand"], |c| if c.state == "air" { c.n } else if c.s == "air" { "air" } else { "sand" })',
}
Measure = Callable[[], float]


def row(*columns: object) -> None:
    print("| " + " | ".join(map(str, columns)) + " |", flush=True)


def output(*command: object, threads: int = 1) -> str:
    environment = {**os.environ, "RAYON_NUM_THREADS": str(threads)}
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, env=environment)
    if done.returncode:
        sys.exit(f"{command} failed: {done.stderr}")
    return done.stdout


def native(*args: object, threads: int = 1) -> Measure:
    return lambda: float(output(NATIVE, *args, threads=threads))


def rate(*command: object, threads: int = 1) -> Measure:
    """Runs of a whole command a second."""

    def measure() -> float:
        began = time.perf_counter()
        output(*command, threads=threads)
        return 1 / (time.perf_counter() - began)

    return measure


def script(code: str, threads: int = 1) -> Measure:
    return rate(PROGRAM, "eval", code, "--seed", 1, threads=threads)


def twice_at_once(measure: Measure) -> Measure:
    """What two cores make with nothing to share."""

    def total() -> float:
        with ThreadPoolExecutor(2) as pool:
            return sum(pool.map(lambda _: measure(), range(2)))

    return total


def best(*measures: Measure, turns: int = 3) -> list[float]:
    return [max(figures) for figures in zip(*([measure() for measure in measures] for _ in range(turns)))]


def peak_bytes(*args: object) -> int:
    # GNU time, because a child of ours would start with our own peak.
    done = subprocess.run(["time", "-f%M", PROGRAM, *map(str, args)], capture_output=True, text=True, check=True)
    return 1024 * int(done.stderr.split()[-1])


def bgolly(file: str, generations: int, *more: object) -> Measure:
    return rate("bgolly", "-q", "-q", "-m", generations, *more, "-o", "golly.rle", file)


def engine() -> None:
    for side in (256, 1000, 1024, 4096, 16384):
        ceiling, *ours = best(native("ceiling"), *(native("step", side, way, "conway") for way in BOUNDARIES), turns=15)
        speeds = [f"{speed / 1e9:.0f} G, {100 * speed / ceiling:.0f}%" for speed in ours]
        row(side, *speeds, f"{ceiling / 1e9:.0f} G")
    rules = ("conway", "immigration", "B3678/S34678")
    conway, *others = best(*(native("step", 1024, "doughnut", rule) for rule in rules))
    for rule, speed in zip(rules[1:], others):
        row(f"{rule}, side 1024", f"{speed / conway:.2f} of Conway")
    soup = ("step", 4096, "doughnut", "conway")
    one, two, apart = best(native(*soup), native(*soup, threads=2), twice_at_once(native(*soup)), turns=15)
    row("two threads, side 4096", f"{two / one:.2f}× one, where two programs make {apart / one:.2f}×")
    extra = peak_bytes("eval", "let w = soup(16384, 16384, 0.375); w.step(20)") - peak_bytes("eval", "0")
    row("peak memory, side 16384", f"{8 * extra / 16384**2:.2f} bits a cell")


def peers() -> None:
    output(PROGRAM, "eval", "--seed", 1, f"""
        soup(2048, 2048, 0.375).with_boundary("doughnut").save("soup.rle");
        soup(1024, 1024, 0.375).with_boundary("doughnut").with_rule("{HENSEL}").save("hensel.rle");
        pattern("acorn").to_board(4096, 4096).save("board.rle");
        pattern("acorn").save("acorn.rle");
        pattern("rabbits").save("rabbits.rle");""")  # fmt: skip

    def sim(file: str, generations: int) -> Measure:
        return rate(PROGRAM, "sim", file, "--generations", generations, "--quiet", "--save", f"ours-{file}")

    ours, theirs = best(sim("soup.rle", 1000), turns=7) + best(bgolly("soup.rle", 1000), turns=1)
    row("read a 2048² torus, run 1,000, write", f"{1e3 / ours:.0f} ms, {ours / theirs:.0f}× bgolly")
    closures = {
        "Hensel rule": f'"{HENSEL}"',
        "3×3 closure, a random one": "rule_3x3(|c| c.count > 0 && random() < 0.5)",
        "two-color closure, a random one": 'rule_two_color(|cell, xs, os| ["-", "X", "O"].pick())',
    }
    rules = [output(PROGRAM, "eval", "--seed", 1, code).strip() for code in closures.values()]
    # The difference between two runs leaves out Golly's reading and writing.
    short, long = best(bgolly("hensel.rle", 1), bgolly("hensel.rle", 201))
    theirs = 200 * 1024**2 / (1 / long - 1 / short)
    for name, speed in zip(closures, best(*(native("step", 1024, "doughnut", rule) for rule in rules))):
        row(f"{name}, side 1024", f"{speed / 1e9:.1f} G, {speed / theirs:.1f}× bgolly on the Hensel rule")
    for name, file, generations in [("acorn, 4096² board", "board", 5206), ("acorn", "acorn", 5206), ("rabbits", "rabbits", 17331)]:
        # On the unbounded plane Golly is at its best in one leap.
        golly = bgolly(f"{file}.rle", generations, *([] if file == "board" else ["-i", generations]))
        ours, theirs = best(sim(f"{file}.rle", generations), golly, turns=5)
        row(f"{name}, {generations:,} generations", f"{1e3 / ours:.0f} ms, {ours / theirs:.1f}× bgolly")


def numpy_forest(generations: int) -> Measure:
    """Cell updates a second for the forest fire, with whole-array operations and one cheap random number a cell."""

    def measure() -> float:
        rng = np.random.default_rng(1)
        tree, fire, began = rng.random((512, 512)) < 0.5, np.zeros((512, 512), dtype=bool), time.perf_counter()
        for _ in range(generations):
            draws = rng.random((512, 512), dtype=np.float32)
            near = np.roll(fire, 1, 0) | np.roll(fire, -1, 0) | np.roll(fire, 1, 1) | np.roll(fire, -1, 1)
            catches = tree & (near | (draws < 0.00001))
            tree, fire = (tree & ~catches) | (~tree & ~fire & (draws < 0.01)), catches
        return generations * 512**2 / (time.perf_counter() - began)

    return measure


def states() -> None:
    def updates(long: float, short: float, generations: int) -> float:
        """From the rates of a run of 1 + generations and of a run of 1, which leaves out the reading."""
        return generations * 512**2 / (1 / long - 1 / short)

    def ours(generations: int, *more: object) -> Measure:
        return rate(PROGRAM, "sim", "start.rle", "--generations", generations, "--quiet", *more)

    def start(rule: str, fill: str, side: int = 512) -> None:
        code = f'board({side}, {side}).with_boundary("doughnut").with_rule({rule}){fill}.save("start.rle")'
        output(PROGRAM, "eval", "--seed", 1, code)

    half, wires = ".sprinkled(1, 0.5)", ".sprinkled(1, 0.25).sprinkled(2, 0.33).sprinkled(3, 0.5)"
    cases = [
        ("`/2/3`", "/2/3", half, "Generations", []),
        ("`345/2/4`", "345/2/4", half, "Generations", []),
        ("WireWorld", "wireworld", wires, "RuleLoader", []),
        ("WireWorld from Golly's file", "wireworld", wires, "RuleLoader", ["--rule", GOLLY_RULES / "WireWorld.rule"]),
        ("Bosco's rule", "bosco", half, "Larger than Life", []),
    ]
    for name, rule, fill, algorithm, more in cases:
        start(f'"{rule}"', fill)
        rates = best(ours(201, *more), ours(1, *more), bgolly_with(algorithm, 201), bgolly_with(algorithm, 1), turns=5)
        speed, theirs = updates(*rates[:2], 200), updates(*rates[2:], 200)
        row(f"{name}, side 512", f"{speed / 1e9:.2f} G, {speed / theirs:.1f}× bgolly")
    start(RULES["forest"], '.sprinkled("tree", 0.5)')
    long, short, theirs = best(ours(201), ours(1), numpy_forest(200), turns=5)
    speed = updates(long, short, 200)
    row("forest fire, side 512", f"{speed / 1e9:.2f} G, {speed / theirs:.1f}× numpy")

    start('"345/2/4"', half, 4096)
    one, two = best(*(rate(PROGRAM, "sim", "start.rle", "--generations", 200, "--quiet", threads=n) for n in (1, 2)))
    row("`345/2/4` on two threads, side 4096", f"{two / one:.2f}× one")
    for count in (4, 256):
        # The highest states live on, so the board before and the board after both need every plane.
        code = f'let w = board(8192, 8192).with_rule("345/2/{count}").sprinkled(1, 0.3).sprinkled({max(count - 60, 3)}, 0.1); w.step(50)'
        row(f"peak memory, {count} states", f"{(peak_bytes('eval', code) - peak_bytes('eval', '0')) / 8192**2:.2f} bytes a cell")
    slowest = min(best(*(script(code) for code in RULES.values())))
    row("a whole command that compiles one of four closures", f"at most {1e3 / slowest:.0f} ms")


def bgolly_with(algorithm: str, generations: int) -> Measure:
    return rate("bgolly", "-q", "-q", "-a", algorithm, "-s", f"{GOLLY_RULES}/", "-m", generations, "start.rle")


def far() -> None:
    cases = [
        ("Life/Guns/Cordership-gun-p784.rle", 40, 432_418_501_054),
        ("Life/Breeders/breeder.lif", 30, 1_501_200_785_119_337),
        ("HashLife/metapixel-galaxy.mc.gz", 20, 6_835_194),
        ("Life/Methuselahs/lidka-predecessor.rle", 15, 1623),
        ("WireWorld/primes.mc", 20, None),
    ]
    for name, power, population in cases:
        file, generations = GOLLY_RULES.parent / "Patterns" / name, 2**power
        if population and int(output(PROGRAM, "eval", f'load("{file}").after({generations}).population')) != population:
            sys.exit(f"{name} does not have Golly's population")
        algorithm = "HashLife" if population else "RuleLoader"
        golly = ["bgolly", "-q", "-q", "-a", algorithm, "-M", 2000, "-s", f"{GOLLY_RULES}/", "-m", generations, "-i", generations, file]
        ours, theirs = best(rate(PROGRAM, "sim", file, "--generations", generations, "--quiet"), rate(*golly), turns=7)
        row(f"`{file.name}`, 2^{power} generations", f"{1e3 / ours:.0f} ms, {ours / theirs:.1f}× bgolly")
    galaxy = GOLLY_RULES.parent / "Patterns" / cases[2][0]
    short = ["sim", galaxy, "--generations", 2**20, "--quiet", "--memory", "16MB"]
    extra = peak_bytes(*short) - peak_bytes("sim", galaxy, "--generations", 0, "--quiet")
    row("the metapixels with `--memory 16MB`", f"{1e3 / best(rate(PROGRAM, *short))[0]:.0f} ms, {extra / 1e6:.1f} MB more than to read them")


def numpy_soups(side: int) -> Measure:
    """Soups a second for the usual numpy program, from its pace per generation and the mean lifespan."""

    def measure() -> float:
        cells, seen, began = (np.random.default_rng(1).random((side, side)) < 0.375).astype(np.uint8), {}, time.perf_counter()
        for generation in range(2000):
            seen[cells.tobytes()] = generation
            rows = cells + np.roll(cells, 1, 0) + np.roll(cells, -1, 0)
            total = rows + np.roll(rows, 1, 1) + np.roll(rows, -1, 1)
            cells = ((total == 3) | ((total == 4) & (cells == 1))).astype(np.uint8)
        return 2000 / (time.perf_counter() - began) / MEAN_LIFESPANS[side]

    return measure


def experiments() -> None:
    for side in (32, 64):
        ours, theirs = best(native("settle", side, 5000), numpy_soups(side))
        row(f"`settle` on {side}² doughnut soups", f"{ours:,.0f} a second, {ours / theirs:,.0f}× numpy")
    for side, count in [(32, 20_000), (64, 8000)]:
        sweep = f'sweep(#{{ d: [0.375] }}, {count}, |p| {{ let end = soup({side}, {side}, p.d).with_boundary("doughnut").settle();'
        sweep += " #{ lifespan: end.lifespan, final_density: end.result.density } }).len()"
        one, two = best(script(sweep), script(sweep, threads=2), turns=7)
        row(f"scripted sweep of {side}² soups", f"{count * one:,.0f} a second; {two / one:.1f}× that on two threads")
    trials = "trials({}, |i| #{{ a: i, b: random() }}).mean(`b`)".format
    small, large = best(script(trials(10**6), threads=2), script(trials(10**7), threads=2), turns=1)
    measured = f"{peak_bytes('eval', trials(10**7)) / 1e6:.0f} MB, {1 / large:.1f} s, {small / large:.1f}× the time of a million"
    row("ten million trials of two numbers", measured)
    (census,) = best(rate(PROGRAM, "run", "census", "--trials", 10_000, "--seed", 1))
    row("census of 16² soups", f"{10_000 * census:,.0f} a second")


def numpy_clusters(cells: np.ndarray) -> None:
    """It leaves out the seams, and so has less to do."""
    labels, _ = ndimage.label(cells, np.ones((3, 3)))
    np.bincount(labels.ravel()), ndimage.find_objects(labels)


def numpy_entropy(cells: np.ndarray, side: int) -> float:
    """Each window becomes the narrowest integer that holds it, by rows and then by columns."""
    rows = cells.copy()
    for shift in range(1, side):
        rows |= np.roll(cells, shift, 1) << shift
    rows = rows.astype(np.min_scalar_type(2 ** (side * side) - 1), copy=False)
    codes = rows.copy()
    for shift in range(1, side):
        codes |= np.roll(rows, shift, 0) << (side * shift)
    counts = np.bincount(codes.ravel()) if side <= 4 else np.unique(codes, return_counts=True)[1]
    shares = counts[counts > 0] / cells.size
    return float(-(shares * np.log2(shares)).sum())


def measures() -> None:
    def ours(start: str, code: str, repeats: int) -> Measure:
        timed = f"let began = timestamp(); for i in 0..{repeats} {{ {code}; }} {repeats} / began.elapsed"
        return lambda: float(output(PROGRAM, "eval", f'let a = load("{start}.rle"); let b = a.flipped(); {timed}'))

    def theirs(work: Callable[[], object], repeats: int) -> Measure:
        return lambda: repeats / timeit.timeit(work, number=repeats)

    def compare(name: str, start: str, code: str, work: Callable[[], object], repeats: int = 1) -> None:
        speed, peer = best(ours(start, code, repeats), theirs(work, repeats))
        row(name, f"{1e3 / speed:.3g} ms, {speed / peer:.1f}× numpy")

    boards = {}
    for start, generations in [("soup", 0), ("ash", 1000)]:
        code = f'let w = soup(4096, 4096, 0.375).with_boundary("doughnut").after({generations}); w.save("{start}.rle"); w'
        text = output(PROGRAM, "eval", "--seed", 1, code).replace("\n", "")
        boards[start] = (np.frombuffer(text.encode(), np.uint8) == ord("X")).astype(np.uint8).reshape(4096, 4096)
    a, b = boards["soup"], boards["soup"][:, ::-1].copy()
    operators: list[tuple[str, Callable[[], object]]] = [
        ("a ^ b", lambda: a ^ b),
        ("a & b", lambda: a & b),
        ("a + b", lambda: a | b),
        ("a - b", lambda: a > b),
        ("a.distance(b)", lambda: np.count_nonzero(a != b)),
        ("a.shifted(5, 77)", lambda: np.roll(a, (5, 77), (0, 1))),
        ("a.flipped()", lambda: a[:, ::-1].copy()),
        ("a.rotated(90)", lambda: np.rot90(a, -1).copy()),
    ]
    for code, work in operators:
        compare(f"`{code}`", "soup", code, work, 20)
    for start, cells in boards.items():
        compare(f"`clusters` of {start}", start, "a.clusters(1)", partial(numpy_clusters, cells))
        for side in (2, 4, 5, 8):
            if abs(float(output(PROGRAM, "eval", f'load("{start}.rle").entropy({side})')) - numpy_entropy(cells, side)) > 1e-9:
                sys.exit(f"entropy({side}) of {start} is not numpy's")
            compare(f"`entropy({side})` of {start}", start, f"a.entropy({side})", partial(numpy_entropy, cells, side))
    cloud = 'trials(1_000_000, |i| #{ x: random(), y: random() })'
    code = f'let t = {cloud}; let began = timestamp(); t.scatter_chart("x", "y").save("cloud.svg"); 1 / began.elapsed'
    (speed,) = best(lambda: float(output(PROGRAM, "eval", code)))
    row("a scatter chart of a million even points", f"{1e3 / speed:.0f} ms, {Path('cloud.svg').stat().st_size / 1e3:.0f} kB")


def program() -> None:
    def prompt() -> float:
        began = time.perf_counter()
        with subprocess.Popen([PROGRAM], stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            assert process.stderr and process.stderr.read(6) == b"Do you"
            return 1 / (time.perf_counter() - began)

    row("first prompt", f"{1e3 / best(prompt, turns=20)[0]:.1f} ms")
    sim = ["sim", "--random", "1000x1000", "--seed", 1, "--output", "out.txt", "--generations"]

    def fresh(measure: Measure) -> Measure:
        return lambda: Path("out.txt").unlink(missing_ok=True) or measure()

    def plain() -> float:
        frame, began = bytes(1001 * 1000 + 2), time.perf_counter()
        with open("out.txt", "wb", buffering=0) as file:
            for _ in range(101):
                file.write(frame)
        return 1 / (time.perf_counter() - began)

    ours, theirs = best(fresh(rate(PROGRAM, *sim, 100)), fresh(plain), turns=5)
    peaks = " and ".join(f"{peak_bytes(*sim, count) / 1e6:.1f}" for count in (100, 1000))
    row("1000² transcript of 100 generations", f"{theirs / ours:.1f}× the time of plain writes; {peaks} MB for 100 and 1,000")
    row("positions made and scored by `outlook(4)`", f"{best(native('positions'))[0] / 1e6:.1f} million a second")
    (hint,) = best(rate(PROGRAM, "hint", "patterns/game.dat", "--seed", 1))
    row("`expert`'s answer to a person", f"{1 / hint:.2f} s")
    analysis = "position(game_board(), `X`).analyze(5, 20, learned_weights()).positions"
    scored = int(output(PROGRAM, "eval", analysis)) * best(rate(PROGRAM, "eval", analysis))[0]
    row("positions scored in `expert`'s search", f"{scored / 1e6:.0f} million a second")
    counting = output(PROGRAM, "scripts", "mcts").replace("game.winning_move() ??", "throw root.visits * PLAYOUTS;")
    Path("counting.rhai").write_text(counting)
    told = json.loads(output(PROGRAM, "arena", "counting.rhai", "random", "--games", 1, "--time", 1000, "--seed", 1, "--json"))
    row("playouts of `mcts`", f"{int(re.findall('[0-9]+', told['players'][0]['first_forfeit'])[-1]):,} a second")
    bot = f"cmd:{shlex.quote(sys.executable)} {example('bot.py')}"
    played = json.loads(output(PROGRAM, "arena", bot, "random", "--games", 100, "--time", 1000, "--seed", 1, "--json"))
    row("a move of the tutorial's Python bot, with the referee's part", f"{played['players'][0]['ms_per_move']:.2f} ms")


def viewer() -> None:
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 50, 200, 0, 0))
    command = [PROGRAM, "view", "--random", "4096x4096", "--seed", "1"]
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env={**os.environ, "TERM": "xterm"})

    def watch(keys: bytes, seconds: float) -> tuple[float, float]:
        """Frames a second and the share of a core, after some keys. Every frame ends by hiding the cursor."""

        def ticks() -> int:
            return sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]))

        os.write(ours, keys)
        screen, before, end = b"", ticks(), time.time() + seconds
        while select.select([ours], [], [], max(0.0, end - time.time()))[0] and time.time() < end:
            screen += os.read(ours, 1 << 20)
        return screen.count(b"\x1b[?25l") / seconds, (ticks() - before) / os.sysconf("SC_CLK_TCK") / seconds

    watch(b"", 2)
    frames, _ = watch(b" ", 5)
    watch(b" ", 3)
    _, idle = watch(b"", 3)
    process.kill()
    row("viewing a 4096² soup in 200×50 characters", f"{frames:.0f} frames a second; {100 * idle:.1f}% of a core when idle")


def example(name: str) -> str:
    """Saves the example in the opponents' tutorial that begins with this name in a comment."""
    (code,) = re.findall(rf"^((?://|#) {name}\n.*?)```", (ROOT / "docs/opponents.md").read_text(), re.M | re.S)
    Path(name).write_text(code)
    return name


def match(first: str, second: str, games: int, *flags: object) -> None:
    entry = f"cmd:{shlex.quote(str(BASELINE))}" if second == "baseline" else second
    results = output(PROGRAM, "arena", first, entry, "--games", games, "--seed", 2, "--json", *flags, threads=2)
    one, two = json.loads(results)["players"]
    record = f"{one['wins']} / {one['draws']} / {one['losses']}"
    setting = " ".join(flag.name if isinstance(flag, Path) else str(flag) for flag in flags)
    pair = f"`{first}` against `{second}`"
    row(pair, f"`{setting}`" if flags else "", record, f"{100 * one['score']:.1f}%", one["forfeits"] + two["forfeits"])


def rungs() -> None:
    for first, second in [("greedy", "random"), ("lookahead", "greedy"), ("mcts", "lookahead"), ("alphabeta", "mcts")]:
        match(first, second, 100)
    match("expert", "alphabeta", 100)
    match("expert", "greedy", 200, "--time", 100)
    match(example("fourth.rhai"), "expert", 200, "--time", 20)


def yardstick() -> None:
    match("expert", "baseline", 400, "--time", 20)
    match("expert", "baseline", 400, "--time", 100)
    for setting in (["--boundary", "doughnut"], ["--boundary", "mirror"], ["--start", ROOT / "patterns/game.dat"]):
        match("expert", "baseline", 100, "--time", 20, *setting)


def figures() -> None:
    def sweep(side: int, count: int, column: str, *more: object) -> str:
        flags = ["--size", side, "--trials", count, "--densities", 0.375, "--boundaries", "doughnut", "--seed", 1, *more]
        lines = [line.split() for line in output(PROGRAM, "run", "density_sweep", *flags, threads=2).splitlines()]
        mean, _, low, high = next(line[-4:] for line in lines if line[2] == column)
        return f"{mean} ({low} to {high})"

    row("density left on a 1024² torus, 40 soups", sweep(1024, 40, "final_density"), "0.0287")
    census = output(PROGRAM, "run", "census", "--trials", 50_000, "--seed", 1, threads=2)
    published = {"block": 30.9, "blinker": 28.7, "beehive": 16.4, "glider": 8.8, "loaf": 4.8, "boat": 4.5, "ship": 3.1}
    for name, percent in published.items():
        row(name, f"{float(re.findall(rf'^{name} +[0-9]+ +(.*)', census, re.M)[0]):.2f}%", f"{percent}%")
    row("objects a soup", f"{float(re.findall('leaving ([0-9.]+)', census)[0]):.2f}", "21.8")
    print()

    def means(experiment: str, column: str, *flags: object) -> dict[float, float]:
        lines = [line.split() for line in output(PROGRAM, "run", experiment, "--seed", 1, *flags, threads=2).splitlines()]
        return {float(line[0]): float(line[3]) for line in lines if line[1] == column}

    crossed = means("forest_fire", "crossed", "--size", 256, "--trials", 1000, "--densities", "0.585,0.59,0.595,0.6")
    row("density at which half of the fires cross a 256² forest", f"{np.interp(0.5, [*crossed.values()], [*crossed]):.4f}", "0.5927")
    flags = ["--size", 256, "--trials", 4, "--generations", 100_000, "--alphas", "0.88,0.89,0.9,0.91,0.92,0.93,0.94"]
    densities = means("async_life", "density", *flags)
    row("density of asynchronous Life, by α", ", ".join(f"{a}: {d:.3f}" for a, d in densities.items()), "a transition at 0.911")
    code = 'let w = pattern("X").with_rule("W30").after(15); let bits = ""; for row in 0..16 { bits += w.state(row, 0); } bits'
    row("Rule 30's center column", output(PROGRAM, "eval", code).strip(), "1101110011000101")
    print()
    for side in (32, 64):
        row(f"100,000 of side {side}", sweep(side, 100_000, "lifespan"))


def build(source: str, program: Path, *crates: str) -> None:
    """Against the crates that `make` built: `cargo bench` would build all of them again for the tests' features."""
    newest = {crate: max(RELEASE.glob(f"deps/lib{crate}-*.rlib"), key=lambda path: path.stat().st_mtime) for crate in crates}
    externs = [f"--extern={crate}={path}" for crate, path in newest.items()]
    flags = ["-O", "-Ccodegen-units=1", "--edition", 2024, "-L", RELEASE / "deps", f"--extern=lifeloom={RELEASE / 'liblifeloom.rlib'}"]
    output("rustc", *flags, *externs, ROOT / "tests/bench" / source, "-o", program)


def main() -> None:
    usual = [engine, peers, states, far, experiments, measures, program, viewer]
    known = {section.__name__: section for section in [*usual, rungs, yardstick, figures]}
    if unknown := set(sys.argv[1:]) - set(known):
        sys.exit(f"no section {', '.join(unknown)}; there are {', '.join(known)}")
    sections = [known[name] for name in sys.argv[1:]] or usual
    if {peers, states, far} & set(sections) and not shutil.which("bgolly"):
        sys.exit("bgolly is missing: install Debian's golly package")
    if {engine, peers, experiments, program} & set(sections):
        build("native.rs", NATIVE, "fearless_simd")
    if yardstick in sections:
        build("baseline/main.rs", BASELINE, "fearless_simd", "bytemuck", "rustc_hash")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for section in sections:
            section()


if __name__ == "__main__":
    main()
