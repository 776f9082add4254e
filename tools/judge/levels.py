"""The levels to measure on: generated towns, or the public levels that levels.json lists."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent

# Each town has a name, a seed, a number of blocks along each side, and a size.
TOWNS = [
    ("town_1", 1, 3, "small"),
    ("town_2", 2, 3, "small"),
    ("town_3", 3, 3, "small"),
    ("city", 4, 16, "large"),
]


@dataclass(frozen=True)
class Level:
    name: str
    file: Path
    size: str  # Only "small" levels are judged. "large" ones are timed too, and "huge" ones without the baseline.
    scale: float | None = None  # Metres per unit, if the file does not state them rightly.
    file_unit: float = 1  # The unit that the file states. coverbake reads it, and the judge must be told it.
    up: str = "y"

    def arguments(self) -> list[str]:
        """The words that make coverbake read this level."""
        scale = [f"--scale={self.scale}"] if self.scale else []
        up = [f"--up={self.up}"] if self.up != "y" else []
        return [str(self.file), *scale, *up]


def make_town(name: str, seed: int, blocks: int, size: str, folder: Path) -> Level:
    # Another process does the work, since the memory of this one counts in the peak of each that it starts.
    file = folder / f"{name}.obj"
    subprocess.run([sys.executable, "-B", HERE / "town.py", f"--seed={seed}", f"--blocks={blocks}", file], check=True)
    return Level(name, file, size)


def towns(folder: Path) -> list[Level]:
    return [make_town(*town, folder) for town in TOWNS]


def public_levels(folder: Path) -> list[Level]:
    """Every level of the list, at the place where it would be in the folder."""
    return [
        Level(name, folder / name / entry["file"], entry["size"], **entry.get("read", {}))
        for name, entry in json.loads((HERE / "levels.json").read_text(encoding="utf-8")).items()
    ]
