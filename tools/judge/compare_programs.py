"""Bakes levels with two builds of coverbake, and fails unless `diff` finds the same cover. It also compares their speed."""

import argparse
import resource
import sys
import tempfile
from pathlib import Path

from levels import Level, public_levels, towns
from programs import Failure, run

SAMPLES = [Path(__file__).resolve().parents[2] / "data" / name for name in ("yard.obj", "depot.gltf", "outpost.gltf")]
RUNS = 3  # The quickest counts, since another program's work can only add time.


def processor_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(ordinary: str, other: str, level: Level, scratch: Path) -> tuple[float, float]:
    """Prints a row for the level, and returns the seconds of both programs."""
    old, new = scratch / "old.cover", scratch / "new.cover"
    runs = [[processor_seconds([program, "bake", *level.arguments(), "-o", str(output)])
             for program, output in ((ordinary, old), (other, new))] for _ in range(RUNS)]
    first, second = (min(seconds[program] for seconds in runs) for program in (0, 1))
    run([ordinary, "diff", str(old), str(new)])
    bytes_match = "Yes" if old.read_bytes() == new.read_bytes() else "No"
    print(f"| {level.name} | {first:.3f} s | {second:.3f} s | {bytes_match} |", flush=True)
    return first, second


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ordinary", help="the build to compare with")
    parser.add_argument("other")
    parser.add_argument("--levels", type=Path, metavar="FOLDER", help="use the public levels, not samples and towns")
    options = parser.parse_args()
    print("| Level | Ordinary build | This one | Same bytes |\n|---|---|---|---|")
    try:
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            samples = [Level(file.stem, file, "small") for file in SAMPLES]
            levels = public_levels(options.levels.resolve()) if options.levels else samples + towns(scratch)
            times = [compare(options.ordinary, options.other, level, scratch) for level in levels if level.size != "huge"]
    except (Failure, OSError) as failure:
        sys.exit(f"error: {failure}")
    first, second = map(sum, zip(*times))
    print(f"All {len(times)} levels have the same cover, in {second / first:.2f} times the processor time.")


if __name__ == "__main__":
    main()
