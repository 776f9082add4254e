#!/usr/bin/env python3
"""Writes two levels with the density of finished art into a folder: forest.gltf and ruin.obj."""

import argparse
import base64
import itertools
import json
import math
import random
import struct
from pathlib import Path
from typing import Any

Corner = tuple[float, float, float]
Quad = list[Corner]

TREES = 1000
LEAVES = 2500
METRES_BETWEEN_TREES = 7
SCAN_CELLS = 1000  # Along a side, which makes two million triangles.


def trunk() -> list[Quad]:
    sides, radius, height = 16, 0.4, 6
    feet = [(radius * math.cos(-i * math.tau / sides), radius * math.sin(-i * math.tau / sides)) for i in range(sides + 1)]
    return [[(x, 0, z), (u, 0, v), (u, height, v), (x, height, z)] for (x, z), (u, v) in itertools.pairwise(feet)]


def crown(dice: random.Random) -> list[Quad]:
    """Upright leaves half a metre square, in a ball from 3 to 9 m up."""
    leaves: list[Quad] = []
    while len(leaves) < LEAVES:
        x, y, z = (dice.uniform(-3, 3) for _ in range(3))
        turn = dice.uniform(0, math.tau)
        if math.hypot(x, y, z) < 3:
            steps = [(-0.25, -0.25), (0.25, -0.25), (0.25, 0.25), (-0.25, 0.25)]
            leaves.append([(x + aside * math.cos(turn), 6 + y + up, z + aside * math.sin(turn)) for aside, up in steps])
    return leaves


def forest() -> dict[str, Any]:
    dice = random.Random(1)
    half = METRES_BETWEEN_TREES * math.sqrt(TREES) / 2
    floor: Quad = [(-half, 0, -half), (-half, 0, half), (half, 0, half), (half, 0, -half)]
    document: dict[str, Any] = {key: [] for key in ("buffers", "bufferViews", "accessors", "materials", "meshes")}
    for number, (material, quads) in enumerate({"Ground": [floor], "Bark": trunk(), "Leaves": crown(dice)}.items()):
        corners = [quad[i] for quad in quads for i in (0, 1, 2, 0, 2, 3)]
        data = b"".join(struct.pack("<3f", *corner) for corner in corners)
        uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
        document["buffers"].append({"byteLength": len(data), "uri": uri})
        document["bufferViews"].append({"buffer": number, "byteLength": len(data)})
        document["accessors"].append({"bufferView": number, "componentType": 5126, "count": len(corners), "type": "VEC3"})
        document["materials"].append({"name": material})
        document["meshes"].append({"primitives": [{"attributes": {"POSITION": number}, "material": number}]})

    nodes: list[dict[str, Any]] = [{"name": "Floor", "mesh": 0}]
    for tree in range(TREES):
        turn = dice.uniform(0, math.pi)
        place = {
            "translation": [dice.uniform(-half, half), 0, dice.uniform(-half, half)],
            "rotation": [0, math.sin(turn), 0, math.cos(turn)],
            "scale": [dice.uniform(0.8, 1.3)] * 3,
        }
        nodes += [{"name": f"Trunk_{tree}", "mesh": 1, **place}, {"name": f"Crown_{tree}", "mesh": 2, **place}]
    return {"asset": {"version": "2.0"}, "nodes": nodes, "scenes": [{"nodes": list(range(len(nodes)))}], **document}


def ruin() -> str:
    """Rough ground within one tile, with a low wall and a high one. Each has a gap in the middle."""

    def vertex(row: int, column: int) -> str:
        x, z = 0.6 + 18 * row / SCAN_CELLS, 0.6 + 18 * column / SCAN_CELLS
        line, height = (6, 1.2) if z < 9 else (13, 2.5)
        share = max(0, min(1, (0.35 - abs(z - line)) / 0.08)) if 1 < abs(x - 9.6) < 6.5 else 0
        return f"v {x:.4f} {height * share + 0.005 * math.sin(37 * x) * math.sin(41 * z):.4f} {z:.4f}\n"

    width = SCAN_CELLS + 1
    firsts = (row * width + column + 1 for row in range(SCAN_CELLS) for column in range(SCAN_CELLS))
    vertices = "".join(vertex(row, column) for row in range(width) for column in range(width))
    return "o Scan\n" + vertices + "".join(f"f {n} {n + 1} {n + width + 1} {n + width}\n" for n in firsts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder: Path = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "forest.gltf").write_text(json.dumps(forest()))
    (folder / "ruin.obj").write_text(ruin())


if __name__ == "__main__":
    main()
