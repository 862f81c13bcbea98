#!/usr/bin/env python3
"""Compares Lifeloom with Golly, cell for cell after 100 generations: crosscheck.py PATH/TO/lifeloom

Golly crops the RLE that it writes, so cells are compared from the corner of their bounding box. Macrocell files are run
further, and compared in their places.
"""

import base64
import gzip
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from string import ascii_uppercase

PATTERNS = Path(os.environ.get("GOLLY_PATTERNS", "/usr/share/golly/Patterns"))
GENERATIONS = "100"
# Golly goes in steps of the highest power of two that divides this.
FAR_GENERATIONS = "12288"
LETTERS = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""]
GOLLY_RULES = PATTERNS.parent / "Rules"
# Golly has no rule file for von Neumann's rules, and we lack the other grids.
REFUSALS = "JvN29|Nobili32|Hutton32|shifted torus|Klein bottle|cross-surface|sphere|tube"
Cells = set[tuple[int, int, str]]


def cells(path: str) -> Cells:
    """The live cells of an RLE file with their states, read with none of the code under test."""
    lines = Path(path).read_text().splitlines()
    body = "".join(line for line in lines if not line.startswith(("#", "x ="))).split("!")[0]
    live, row, col = [], 0, 0
    for digits, symbol in re.findall(r"(\d*)([p-y]?[A-X]|[bo.$])", body):
        count = int(digits or 1)
        if symbol not in ("b", ".", "$"):
            live += [(row, col + step, symbol.replace("o", "A")) for step in range(count)]
        row, col = (row + count, 0) if symbol == "$" else (row, col + count)
    top, left = min((r for r, _, _ in live), default=0), min((c for _, c, _ in live), default=0)
    return {(r - top, c - left, state) for r, c, state in live}


def golly(file: str | Path, is_bounded: bool) -> Cells | None:
    """The result under the first of Golly's algorithms that has the file's rule."""
    Path("golly.rle").unlink(missing_ok=True)
    is_own = re.search(rb"rule = (Random|Saved)\b", Path(file).read_bytes())
    rules = Path.cwd() if is_own else GOLLY_RULES
    leap = [] if is_bounded else ["-i", GENERATIONS]
    for algorithm in ("QuickLife", "Generations", "Larger than Life", "RuleLoader"):
        command = ["bgolly", "-q", "-q", "-a", algorithm, "-s", f"{rules}/", "-m", GENERATIONS, *leap, "-o", "golly.rle", file]
        if subprocess.run(command, capture_output=True).returncode == 0 and Path("golly.rle").exists():
            return cells("golly.rle")
    return None


def refusal(message: str) -> str:
    """The verdict on an error of ours, which is right only if it names something that we lack."""
    named = re.search(REFUSALS, message.splitlines()[0].split(": ", 2)[-1])
    return f"refused: {named[0]}" if named else f"FAILS: {message}"


def judge_under_b0(program: Path, file: Path) -> str:
    """B0 needs a board. On a doughnut too large for light to go round, an even generation is what Golly has on the plane."""
    text = file.read_text()
    cols, rows = (int(side) + 4 * int(GENERATIONS) for side in re.findall(r"x = (\d+), y = (\d+)", text)[0])
    Path("doughnut.rle").write_text(re.sub(r"(rule = \S+)", rf"\1:T{cols},{rows}", text, count=1))
    subprocess.run([program, "sim", "doughnut.rle", "--generations", GENERATIONS, "--quiet", "--save", "ours.rle"], capture_output=True, check=True)
    return "agrees on a doughnut" if cells("ours.rle") == golly(file, False) else "FAILS: Golly's result differs"


def judge(program: Path, file: Path) -> str:
    """'agrees', the name of what is refused, or what went wrong."""
    with_rules = {**os.environ, "LIFELOOM_RULES": str(GOLLY_RULES)}

    def sim(start: str | Path, environment: dict[str, str]) -> subprocess.CompletedProcess[str]:
        command = [program, "sim", start, "--generations", GENERATIONS, "--quiet", "--save", "ours.rle"]
        return subprocess.run(command, capture_output=True, text=True, env=environment)

    ours = sim(file, with_rules)
    if "B0" in ours.stderr:
        return judge_under_b0(program, file)
    if ours.returncode:
        return refusal(ours.stderr)
    text = Path("ours.rle").read_text()
    expected, is_bounded = cells("ours.rle"), ":" in text.split("!")[0]
    if golly(file, is_bounded) != expected:
        return "FAILS: Golly's result differs"
    fits_life = not is_bounded and re.search(r"rule = (B\S*/S[^/\s]*|MAP\S{86})$", text, re.M)
    for written in ["written.rle"] + (["written.lif"] if fits_life else []):
        subprocess.run([program, "convert", file, written], capture_output=True, check=True, env=with_rules)
        if golly(written, is_bounded) != expected:
            return f"FAILS: Golly's result differs on our {written}"
    if sim("written.rle", dict(os.environ)).returncode or cells("ours.rle") != expected:
        return "FAILS: our written.rle runs differently without Golly's rule files"
    return "agrees"


def tree(path: str | Path, known: dict[tuple[int, ...], int]) -> tuple[int, ...]:
    """The level and quadrants of a macrocell file's least root. Equal squares get one number in `known`, and empty ones 0."""

    def node(level: int, *quadrants: int) -> int:
        return known.setdefault((level, *quadrants), len(known) + 1) if any(quadrants) else 0

    def square(rows: list[str], level: int, top: int, left: int) -> int:
        if level == 0:
            return int(rows[top][left : left + 1] == "*")
        half = 1 << level - 1
        return node(level, *(square(rows, level - 1, top + down, left + right) for down in (0, half) for right in (0, half)))

    data = Path(path).read_bytes()
    numbers = [0]
    for line in (gzip.decompress(data) if str(path).endswith(".gz") else data).decode("latin-1").splitlines():
        if line.startswith((".", "*", "$")):
            numbers.append(square(line.split("$") + [""] * 8, 3, 0, 0))
        elif line[:1].isdigit():
            level, *four = map(int, line.split())
            numbers.append(node(level, *(four if level == 1 else (numbers[number] for number in four))))
    parts = [(0,) * 5, *known]
    level, *quadrants = parts[numbers[-1]]
    while level > 1:
        inner = [parts[quadrant][1:] for quadrant in quadrants]
        if any(part for at, four in enumerate(inner) for place, part in enumerate(four) if place != 3 - at):
            break
        level, quadrants = level - 1, [four[3 - at] for at, four in enumerate(inner)]
    return level, *quadrants


def judge_macrocell(program: Path, file: Path) -> str:
    """Whether we read and write the file's cells, and whether Golly runs it, and ours, to the cells that we do."""
    with_rules = {**os.environ, "LIFELOOM_RULES": str(GOLLY_RULES)}
    for command in (["convert", file, "written.mc"], ["sim", file, "--generations", FAR_GENERATIONS, "--quiet", "--save", "ours.mc"]):
        ours = subprocess.run([program, *command], capture_output=True, text=True, env=with_rules)
        if ours.returncode:
            return refusal(ours.stderr)
    known: dict[tuple[int, ...], int] = {}
    if tree("written.mc", known) != tree(file, known):
        return "FAILS: we write other cells"
    algorithm = "HashLife" if "*" in Path("written.mc").read_text() else "RuleLoader"
    for start in (file, "written.mc"):
        Path("golly.mc").unlink(missing_ok=True)
        leap = ["-m", FAR_GENERATIONS, "-i", FAR_GENERATIONS]
        subprocess.run(["bgolly", "-q", "-q", "-a", algorithm, "-s", f"{GOLLY_RULES}/", *leap, "-o", "golly.mc", start], capture_output=True)
        if not Path("golly.mc").exists() or tree("golly.mc", known) != tree("ours.mc", known):
            return f"FAILS: Golly's result differs on {start}"
    return "agrees"


def judge_origin(program: Path, rule: str, algorithm: str) -> str:
    """Whether Golly puts the cells of our RLE file where our macrocell file has them."""
    code = f'let it = pattern("acorn").with_rule("{rule}").at(-20, 7); it.save("start.rle"); it.after(1).save("ours.mc");'
    subprocess.run([program, "eval", code], check=True)
    subprocess.run(["bgolly", "-q", "-q", "-a", algorithm, "-m", "1", "-o", "golly.mc", "start.rle"], capture_output=True, check=True)
    known: dict[tuple[int, ...], int] = {}
    return "agrees" if tree("golly.mc", known) == tree("ours.mc", known) else "FAILS: Golly has another origin"


def judge_saved_rule(program: Path, rule: str) -> str:
    """Whether Golly runs a soup as we do, under the file that we save for a rule."""
    code = f"""
        let own = {rule};
        own.save("Saved.rule");
        let world = board(40, 50).with_boundary("doughnut").with_rule(own);
        for state in 1..own.states {{ world = world.sprinkled(state, 1.0 / (own.states + 1 - state)); }}
        world.save("start.rle");
        world.after({GENERATIONS}).save("ours.rle");"""
    ours = subprocess.run([program, "eval", code, "--seed", "1"], capture_output=True, text=True)
    if ours.returncode:
        return f"FAILS: {ours.stderr}"
    start = Path("start.rle").read_text().split("!")[0] + "!"
    Path("start.rle").write_text(re.sub("rule = .*:", "rule = Saved:", start))
    return "agrees" if golly("start.rle", True) == cells("ours.rle") else "FAILS: Golly's result differs"


def rules_to_save() -> Iterator[str]:
    yield from (f'rule("{name}")' for name in ["immigration", "wireworld", "lifehistory", "langtons ant", "star wars", "B2-a/S12"])
    yield "rule(14, |c| { let next = (c.state + 1) % 14; if c.count(next) > 0 { next } else { c.state } })"
    yield 'rule(["air", "sand"], |c| if c.state == "air" { c.n } else if c.s == "air" { "air" } else { "sand" })'
    yield 'rule(5, #{ neighborhood: "hexagonal" }, |c| (c.sum + c.state * c.nw) % 5)'
    # A shared file is there for its icons.
    for path in sorted(GOLLY_RULES.glob("*.rule")):
        if not path.stem.endswith("-shared"):
            yield f'rule("{path}")'


def random_table(rng: random.Random, neighborhood: str, squares: int, symmetry: str) -> str:
    """Four states, with variables that are bound and variables that are not, and no B0."""
    names = [f"{letter}{number}" for letter in "ab" for number in range(3)] + [f"any{place}" for place in range(squares)]
    lines = [f"@RULE Random\n@TABLE\nn_states:4\nneighborhood:{neighborhood}\nsymmetries:{symmetry}"]
    lines += [f"var {name}={{{'0,1,2,3' if name.startswith('any') else ','.join(rng.sample('0123', 2))}}}" for name in names]
    lines.append(",".join("0" * (squares + 1)))
    for _ in range(12):
        inputs = [rng.choice([f"any{place}", f"any{place}", rng.choice("0123"), rng.choice(names[:6])]) for place in range(squares)]
        lines.append(",".join([*inputs, rng.choice([*inputs, *"0123"])]))
    return "\n".join(lines) + "\n"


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
    yield f"W{2 * rng.randrange(128)}"


def random_rules_of_states(rng: random.Random) -> Iterator[tuple[str, int]]:
    """Generations, Larger than Life and tables, each with its number of states."""
    for rule in random_rules(rng):
        states = rng.choice([3, 4, 9, 24])
        if halves := re.fullmatch("B(.*)/S([^VH]*)(.?)", rule):
            yield f"{halves[2]}/{halves[1]}/{states}{halves[3]}", states
        elif rule.startswith("MAP"):
            yield f"{rule}/{states}", states
    for shape in "MNC":
        radius, states = rng.randrange(1, 13), rng.choice([2, 2, 3, 9])
        size = 2 * radius * (radius + 1) // states
        survival, birth = (f"{rng.randint(1, size // 2 + 1)}..{rng.randint(size // 2 + 1, size + 1)}" for _ in range(2))
        yield f"R{radius},C{states},M{rng.randrange(2)},S{survival},B{birth},N{shape}", states


def random_tables(rng: random.Random) -> Iterator[tuple[str, int]]:
    for neighborhood, squares, symmetries in [
        ("Moore", 9, "none rotate4 rotate8 reflect_horizontal rotate4reflect rotate8reflect permute"),
        ("vonNeumann", 5, "none rotate4 reflect_horizontal rotate4reflect permute"),
        ("hexagonal", 7, "none rotate2 rotate3 rotate6 rotate6reflect permute"),
        ("oneDimensional", 3, "none reflect permute"),
    ]:
        for symmetry in symmetries.split():
            Path("Random.rule").write_text(random_table(rng, neighborhood, squares, symmetry))
            yield "Random", 4


def random_files(rng: random.Random) -> Iterator[Path]:
    two_states = ((rule, 2) for _ in range(10) for rule in random_rules(rng))
    more_states = (pair for _ in range(4) for pair in random_rules_of_states(rng))
    for rule, states in chain(two_states, more_states, random_tables(rng)):
        symbols = "bbo" if states == 2 else "..A" + ascii_uppercase[: states - 1]
        for grid in "PT ":
            # Golly enlarges a grid that is less than twice the radius.
            least = 25 if rule.startswith("R") else 8
            rows, cols = rng.randrange(least, 150), rng.randrange(least, 150)
            suffix = f":{grid}{cols},{rows}" if grid != " " else ""
            body = "$\n".join("".join(rng.choices(symbols, k=cols)) for _ in range(rows))
            Path("random.rle").write_text(f"#CXRLE Pos={-(cols // 2)},{-(rows // 2)}\nx = {cols}, y = {rows}, rule = {rule}{suffix}\n{body}!\n")
            yield Path("random.rle")


def main() -> int:
    if not shutil.which("bgolly") or not PATTERNS.is_dir():
        sys.exit(f"This needs bgolly and {PATTERNS}: install Debian's golly package.")
    program, failures = Path(sys.argv[1]).resolve(), 0
    shipped = sorted(path for path in PATTERNS.rglob("*") if re.search(r"\.(rle|lif|mcl)(\.gz)?$", path.name))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        trees = sorted([*PATTERNS.rglob("*.mc"), *PATTERNS.rglob("*.mc.gz")])
        origins = [("B3/S23", "HashLife"), ("345/2/4", "Generations")]
        trials = {
            "macrocell files": ((str(file), judge_macrocell(program, file)) for file in trees),
            "macrocell origins": ((rule, judge_origin(program, rule, algorithm)) for rule, algorithm in origins),
            "random rules": ((re.findall("rule.*", file.read_text())[0], judge(program, file)) for file in random_files(random.Random(1))),
            "saved rules": ((rule, judge_saved_rule(program, rule)) for rule in rules_to_save()),
            "Golly's files": ((str(file), judge(program, file)) for file in shipped),
        }
        for title, results in trials.items():
            verdicts: Counter[str] = Counter()
            for subject, verdict in results:
                if verdict.startswith("FAILS"):
                    failures += 1
                    print(subject, verdict, flush=True)
                verdicts[verdict.splitlines()[0][:30]] += 1
            print(f"{title}: {dict(verdicts)}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
