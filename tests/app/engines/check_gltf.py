"""Runs in Blender: imports an exported glTF file, and compares each marker with the baked JSON."""

import json
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy
from mathutils import Vector

TOLERANCE_METRES = 1e-3


def to_blender(v: list[float]) -> Any:
    return Vector((v[0], -v[2], v[1]))


def check(marker: Any, point: dict[str, Any]) -> None:
    for key in ("id", "type", "object", "material", "surface"):
        assert marker[key] == point[key], (key, marker[key], point[key])
    for key in ("actions", "tags"):
        assert list(marker[key]) == point[key], (key, marker[key])
    assert marker.get("health") == point["health"]

    to_marker = marker.matrix_world.inverted()
    assert (to_marker @ to_blender(point["position"])).length < TOLERANCE_METRES
    # In Blender a character looks along its -Y, with its left hand on +X.
    ahead = to_marker @ (to_blender(point["position"]) + to_blender(point["facing"]))
    assert (ahead - Vector((0, -1, 0))).length < TOLERANCE_METRES
    for side, sign in (("left", 1), ("right", -1)):
        if side in point["fire"]:
            assert (to_marker @ to_blender(list(marker[f"fire_{side}"]))).x * sign > 0
    assert all((face.center - Vector((0, 0, 0.5))).dot(face.normal) > 0 for face in marker.data.polygons)


def main() -> None:
    scene, baked = sys.argv[-2:]
    vars(numpy).setdefault("bool", bool)  # Blender 3.4's importer uses a name that Debian's NumPy has dropped.
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=scene)
    world = json.loads(Path(baked).read_text(encoding="utf-8"))
    points = world["points"]
    assert len(bpy.data.objects) == len(points) + len(world["lines"]) > 0
    for line in world["lines"]:
        mesh = bpy.data.objects[f"line_{line['id']}"].data
        assert len(mesh.edges) == len(line["vertices"]) - (0 if line["closed"] else 1)
        assert (mesh.vertices[0].co - to_blender(line["vertices"][0])).length < TOLERANCE_METRES
    for point in points:
        check(bpy.data.objects[f"cover_{point['id']}"], point)
    print(f"Blender agrees on {len(points)} points of {Path(scene).name}")


main()
