"""Copies meshes out of Blender, once each, however often they are placed."""

from dataclasses import dataclass
from typing import Any

import numpy


@dataclass(eq=False)
class Mesh:
    """Its arrays are in Blender's axes. Triangles are rows of three corners, and a corner has a vertex and a UV."""

    vertices: Any
    corner_vertices: Any
    corner_uvs: Any  # This is None if the mesh has no UV map.
    triangles: list[tuple[Any, Any]]  # Each entry is a material, which may be None, and its triangles.


def read_array(items: Any, key: str, width: int, kind: Any) -> Any:
    values = numpy.empty(len(items) * width, kind)
    items.foreach_get(key, values)
    return values.reshape(-1, width) if width > 1 else values


def copy_mesh(data: Any, materials: tuple[Any, ...]) -> Mesh | None:
    data.calc_loop_triangles()
    if not data.loop_triangles:
        return None
    corners = read_array(data.loop_triangles, "loops", 3, numpy.int32)
    slots = read_array(data.loop_triangles, "material_index", 1, numpy.int32).clip(0, len(materials) - 1)
    uv_map = next((layer for layer in data.uv_layers if layer.active_render), data.uv_layers.active)
    return Mesh(
        read_array(data.vertices, "co", 3, numpy.float32),
        read_array(data.loops, "vertex_index", 1, numpy.int32),
        read_array(uv_map.data, "uv", 2, numpy.float32) if uv_map else None,
        [(materials[slot], corners[slots == slot]) for slot in numpy.unique(slots)],
    )


class Meshes:
    def __init__(self) -> None:
        self.copies: dict[Any, Mesh | None] = {}

    def of(self, owner: Any) -> Mesh | None:
        """Gives an object's mesh, or None if it has no faces. An object may replace its mesh's materials."""
        materials = tuple(slot.material and slot.material.original for slot in owner.material_slots) or (None,)
        key = (owner.data.as_pointer(), materials)
        if key in self.copies:
            return self.copies[key]
        if owner.original.mode == "EDIT":  # Its arrays are then out of date, or empty.
            self.copies[key] = copy_mesh(owner.to_mesh(), materials)
            owner.to_mesh_clear()
        else:
            self.copies[key] = copy_mesh(owner.data, materials)
        return self.copies[key]
