"""Measures coverbake beside the baseline, and prints a Markdown table. docs/quality.md gives the method."""

import argparse
import sys
import tempfile
from pathlib import Path

from levels import Level, public_levels, towns
from measures import MEASURES, Row
from programs import Failure, Programs


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tools/judge/figures", description=__doc__)
    add = parser.add_argument
    add("--levels", type=Path, metavar="FOLDER", help="use the public levels in this folder, not generated towns")
    add("--only", nargs="+", metavar="NAME", help="use only these levels, or those of a size: small, large or huge")
    add("--measure", nargs="+", choices=MEASURES, default=list(MEASURES), help="take only these measures")
    add("--turn", type=float, metavar="DEGREES", help="first turn each level about the Y axis")
    add("--crouch", type=float, metavar="METRES", help="the top of the crouched body, for both bakers and the judge")
    add("--program", type=Path, metavar="FILE", help="measure another build of coverbake")
    add("--build", type=Path, required=True, help=argparse.SUPPRESS)
    return parser.parse_args()


def choose(levels: list[Level], names: list[str] | None) -> list[Level]:
    if names:
        if unknown := set(names) - {word for level in levels for word in (level.name, level.size)}:
            raise Failure(f"there is no level called {', '.join(sorted(unknown))}")
        levels = [level for level in levels if level.name in names or level.size in names]
    if missing := [str(level.file) for level in levels if not level.file.is_file()]:
        raise Failure(
            f"these levels are missing: {', '.join(missing)}\n"
            "  help: tools/judge/levels.json says where each is from, and --only chooses those that you have"
        )
    return levels


def turned(programs: Programs, level: Level, degrees: float) -> Level:
    file = programs.scratch / f"{level.name}.turned.obj"
    programs.ask_judge("turn", level, degrees=degrees, output=str(file))
    return Level(level.name, file, level.size)


def measure(options: argparse.Namespace, scratch: Path) -> list[Row]:
    coverbake = (options.program or options.build / "coverbake").resolve()
    programs = Programs(coverbake, options.build.resolve() / "tools/judge/judge", scratch, options.crouch)
    levels = choose(public_levels(options.levels) if options.levels else towns(scratch), options.only)
    if options.turn:
        levels = [turned(programs, level, options.turn) for level in levels]
    rows = {name: take(programs, levels) for name, take in MEASURES.items() if name in options.measure}
    timings = rows.pop("speed", [])
    return [row for part in (*rows.values(), timings) for row in part]


def main() -> None:
    options = parse_options()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            rows = measure(options, Path(scratch))
    except (Failure, OSError) as failure:
        sys.exit(f"error: {failure}")
    print("| | coverbake | Baseline |\n|---|---|---|")
    for row in rows:
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
