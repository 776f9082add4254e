"""Writes a town as an OBJ file. The same seed always gives the same town."""

import argparse
import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

# All lengths are in metres.
LOT = 10.0  # A block has four square lots, and each lot has one thing on it, at an angle of its own.
STREET = 4.0
BLOCK = 2 * LOT + STREET
WALL_THICKNESS = 0.3
STOREY = 3.0
DOOR_WIDTH, DOOR_HEIGHT = 1.4, 2.2
SILL, LINTEL = 1.1, 2.1
MATERIALS = ("asphalt", "brick", "concrete", "metal", "stone", "wood")

Place = tuple[float, float]  # X and Z.


class Mesh:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._vertices = 0

    def prism(self, material: str, outline: list[Place], bottom: float, top: float) -> None:
        """Adds a closed solid. Its convex outline runs anticlockwise, as seen from above."""
        count, first = len(outline), self._vertices + 1
        self._vertices += 2 * count
        self.lines += [f"o {material}_{first}", f"usemtl {material}"]
        self.lines += [f"v {x:.4f} {y:.4f} {z:.4f}" for y in (bottom, top) for x, z in outline]
        lower, upper = range(first, first + count), range(first + count, first + 2 * count)
        sides = [(lower[i - 1], lower[i], upper[i], upper[i - 1]) for i in range(count)]
        self.lines += ["f " + " ".join(map(str, face)) for face in (*sides, upper, reversed(lower))]


@dataclass(frozen=True)
class Lot:
    """A frame to build in, which has an origin on the ground and a turn."""

    mesh: Mesh
    centre: Place
    angle: float

    def place(self, x: float, z: float) -> Place:
        cosine, sine = math.cos(self.angle), math.sin(self.angle)
        return self.centre[0] + cosine * x + sine * z, self.centre[1] + cosine * z - sine * x

    def at(self, x: float, z: float, turn: float = 0) -> "Lot":
        return Lot(self.mesh, self.place(x, z), self.angle + turn)

    def box(self, material: str, width: float, depth: float, top: float, bottom: float = 0) -> None:
        corners = [(-1, -1), (-1, 1), (1, 1), (1, -1)]
        self.mesh.prism(material, [self.place(x * width / 2, z * depth / 2) for x, z in corners], bottom, top)

    def cylinder(self, material: str, radius: float, top: float, sides: int = 12) -> None:
        angles = [2 * math.pi * i / sides for i in range(sides)]
        self.mesh.prism(material, [self.place(radius * math.sin(a), radius * math.cos(a)) for a in angles], 0, top)


def pierced_wall(lot: Lot, length: float, opening: float, bottom: float, top: float) -> None:
    pier = (length - opening) / 2
    for side in (-1, 1):
        lot.at(side * (opening + pier) / 2, 0).box("brick", pier, WALL_THICKNESS, STOREY)
    lot.box("brick", opening, WALL_THICKNESS, STOREY, top)
    if bottom:
        lot.box("brick", opening, WALL_THICKNESS, bottom)


def house(lot: Lot, dice: random.Random) -> None:
    """One room, with two doors, two windows and a roof."""
    width, depth = dice.uniform(5, 6.5), dice.uniform(5, 6.5)
    for side in (-1, 1):
        pierced_wall(lot.at(0, side * depth / 2), width + WALL_THICKNESS, DOOR_WIDTH, 0, DOOR_HEIGHT)
        window = dice.uniform(1.2, 2)
        pierced_wall(lot.at(side * width / 2, 0, math.pi / 2), depth - WALL_THICKNESS, window, SILL, LINTEL)
    lot.box("concrete", width + WALL_THICKNESS, depth + WALL_THICKNESS, STOREY + WALL_THICKNESS, STOREY)


def ruin(lot: Lot, dice: random.Random) -> None:
    """Two walls that meet at a corner, and step down away from it."""
    for turn in (0, -math.pi / 2):
        arm = lot.at(-2.5, -2.5, turn)
        start = 0.0
        for top in (dice.uniform(2, 3), dice.uniform(1, 1.3)):
            length = dice.uniform(1.5, 2.8)
            arm.at(start + length / 2, 0).box("stone", length, 0.5, top)
            start += length


def depot(lot: Lot, dice: random.Random) -> None:
    """A container, with crates on one side of it and barrels on the other."""
    lot.box("metal", 6, 2.4, 2.6)
    for x in (-1.8, 1.8):
        size = dice.uniform(0.9, 1.4)
        lot.at(x, 3.2, dice.uniform(0, math.pi)).box("wood", size, size, size)
        lot.at(x + dice.uniform(-0.8, 0.8), -3).cylinder("metal", 0.33, 1)


def checkpoint(lot: Lot, dice: random.Random) -> None:
    """Staggered barriers, and a lamp post that is too thin to hide behind."""
    for row in (-1, 0, 1):
        barrier = lot.at(dice.uniform(-1, 1), 2.8 * row, dice.uniform(-0.2, 0.2))
        barrier.box("concrete", dice.uniform(2, 4.5), 0.5, dice.uniform(1, 1.25))
    lot.at(4, 0).cylinder("metal", 0.08, 4)


def square(lot: Lot, dice: random.Random) -> None:
    """Four round pillars about a kerb that is too low to hide behind."""
    radius = dice.uniform(0.4, 0.8)
    for x, z in ((-1, -1), (-1, 1), (1, 1), (1, -1)):
        lot.at(2.6 * x, 2.6 * z).cylinder("stone", radius, STOREY, sides=16)
    lot.box("stone", 2, 2, dice.uniform(0.2, 0.6))


def terrace(lot: Lot, dice: random.Random) -> None:
    """A raised floor with a parapet, and steps up to it."""
    steps, tread, size = 6, 0.3, 5.0
    top = dice.uniform(1.1, 1.4)
    lot.box("concrete", size, size, top)
    lot.at(0, (WALL_THICKNESS - size) / 2).box("brick", size, WALL_THICKNESS, top + SILL, top)
    for step in range(1, steps):
        lot.at(0, size / 2 + (step - 0.5) * tread).box("concrete", 2, tread, top * (1 - step / steps))


BUILDERS: list[Callable[[Lot, random.Random], None]] = [house, house, ruin, depot, checkpoint, square, terrace]


def build_town(seed: int, blocks: int) -> Mesh:
    # Of the generator's methods, only random() and what is made of it give the same numbers in every Python.
    dice = random.Random(seed)
    mesh = Mesh()
    side = blocks * BLOCK + STREET
    Lot(mesh, (side / 2, side / 2), 0).box("asphalt", side, side, 0, -0.5)
    centres = [block * BLOCK + STREET + (lot + 0.5) * LOT for block in range(blocks) for lot in range(2)]
    for x in centres:
        for z in centres:
            build = BUILDERS[int(dice.random() * len(BUILDERS))]
            build(Lot(mesh, (x, z), dice.uniform(0, 2 * math.pi)), dice)
    return mesh


def write_obj(mesh: Mesh, file: Path) -> None:
    library = file.with_suffix(".mtl")
    library.write_text("".join(f"newmtl {name}\n" for name in MATERIALS), encoding="utf-8")
    file.write_text("\n".join([f"mtllib {library.name}", *mesh.lines, ""]), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="the OBJ file to write; its material library goes beside it")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--blocks", type=int, default=3, help=f"how many blocks of {BLOCK:.0f} m lie along each side")
    options = parser.parse_args()
    write_obj(build_town(options.seed, options.blocks), options.file)


if __name__ == "__main__":
    main()
