"""A bake's points and lines, in Blender's axes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mathutils import Vector
from mathutils.kdtree import KDTree

# A place picks a point that is within this many of its body's radii.
PICK_RADII = 2.5


def to_blender(place: Sequence[float]) -> Any:
    return Vector((place[0], -place[2], place[1]))


def to_option(place: Any) -> str:
    """Spells a place in Blender's axes as the command line takes it, with Y up."""
    return f"{place.x:.3f},{place.z:.3f},{-place.y:.3f}"


@dataclass
class Cover:
    """One body's cover. Its points and lines are those of the baked JSON, which docs/json.md describes."""

    body: dict[str, Any]
    points: list[dict[str, Any]]
    lines: list[dict[str, Any]]
    tree: Any = field(init=False)

    def __post_init__(self) -> None:
        self.tree = KDTree(len(self.points))
        for index, point in enumerate(self.points):
            self.tree.insert(to_blender(point["position"]), index)
        self.tree.balance()

    def point_near(self, place: Any) -> dict[str, Any] | None:
        _, index, metres = self.tree.find(place)
        return None if index is None or metres > PICK_RADII * self.body["radius"] else self.points[int(index)]


def read_cover(file: Path) -> dict[str, Cover]:
    """Reads a baked JSON file. The result is keyed by the body's name, in the order of the config."""
    baked = json.loads(file.read_text(encoding="utf-8"))

    def of_body(key: str, name: str) -> list[dict[str, Any]]:
        return [each for each in baked[key] if each["body"] == name]

    return {b["name"]: Cover(b, of_body("points", b["name"]), of_body("lines", b["name"])) for b in baked["bodies"]}
