"""Draws the cover over the viewport. It adds no objects, so nothing of it can reach the .blend file or an export."""

import math
from collections import defaultdict
from typing import Any

import bpy
import gpu
from gpu_extras.batch import batch_for_shader
from mathutils import Vector

from .cover import Cover, to_blender
from .operators import point_at_cursor
from .session import session

Colour = tuple[float, float, float, float]

# These are the viewer's colours.
COLOURS: dict[str, Colour] = {
    "low": (1.0, 0.6, 0.18, 1.0),
    "high": (0.18, 0.85, 0.91, 1.0),
    "prone": (0.77, 0.55, 1.0, 1.0),
    "fixed": (0.24, 0.86, 0.42, 1.0),
    "chosen": (1.0, 1.0, 1.0, 1.0),
}
UP = Vector((0, 0, 1))
LIFT = UP * 0.03  # This keeps what lies on the ground from flickering.
LINE_PIXELS = 2.5
# A dart's two triangles, as distances to the left and ahead, in the body's radii.
DART = ((0, 0.9), (0.8, -0.9), (0, -0.45), (0, 0.9), (0, -0.45), (-0.8, -0.9))
RING_RADII = 1.8
RING_SIDES = 24


class Drawing:
    """Triangles and line segments, grouped by colour so that each group is one draw call."""

    def __init__(self) -> None:
        self.vertices: dict[tuple[str, str], list[Any]] = defaultdict(list)
        self.batches: list[tuple[Any, Any, Colour]] = []

    def add_chain(self, colour: str, corners: list[Any]) -> None:
        for index in range(1, len(corners)):
            self.vertices["LINES", colour] += corners[index - 1 : index + 1]

    def add_point(self, point: dict[str, Any], radius: float) -> None:
        """A point is a dart that faces its cover, with a stalk to each muzzle and a stroke along its line of fire."""
        colour = "fixed" if {"pinned", "manual"} & set(point["tags"]) else point["type"]
        feet, ahead = to_blender(point["position"]) + LIFT, to_blender(point["facing"]) * radius
        self.vertices["TRIS", colour] += [feet + UP.cross(ahead) * left + ahead * forward for left, forward in DART]
        for muzzle in map(to_blender, point["fire"].values()):
            self.add_chain(colour, [feet, Vector((feet.x, feet.y, muzzle.z)), muzzle, muzzle + ahead])

    def add_line(self, line: dict[str, Any]) -> None:
        corners = [to_blender(vertex) + LIFT for vertex in line["vertices"]]
        self.add_chain(line["type"], corners + corners[:1] if line["closed"] else corners)

    def add_ring(self, point: dict[str, Any], radius: float) -> None:
        middle = to_blender(point["position"]) + LIFT
        angles = (math.tau * side / RING_SIDES for side in range(RING_SIDES + 1))
        self.add_chain("chosen", [middle + Vector((math.cos(a), math.sin(a), 0)) * RING_RADII * radius for a in angles])

    def draw(self) -> None:
        while self.vertices:
            (kind, colour), vertices = self.vertices.popitem()
            shader = gpu.shader.from_builtin("UNIFORM_COLOR" if kind == "TRIS" else "POLYLINE_UNIFORM_COLOR")
            self.batches.append((shader, batch_for_shader(shader, kind, {"pos": vertices}), COLOURS[colour]))
        lines = gpu.shader.from_builtin("POLYLINE_UNIFORM_COLOR")
        lines.bind()
        lines.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
        lines.uniform_float("lineWidth", LINE_PIXELS)
        for shader, batch, rgba in self.batches:
            shader.bind()
            shader.uniform_float("color", rgba)
            batch.draw(shader)


class Overlay:
    """Keeps the drawings of one bake, so that a redraw only sends them to the GPU again."""

    def __init__(self) -> None:
        self.cover: Cover | None = None
        self.points, self.lines = Drawing(), Drawing()

    def rebuild(self, cover: Cover) -> None:
        self.cover, self.points, self.lines = cover, Drawing(), Drawing()
        for point in cover.points:
            self.points.add_point(point, cover.body["radius"])
        for line in cover.lines:
            self.lines.add_line(line)

    def draw(self) -> None:
        scene = bpy.context.scene
        cover = session.cover(scene)
        if not cover or not bpy.context.space_data.overlay.show_overlays:
            return
        if cover is not self.cover:
            self.rebuild(cover)
        gpu.state.depth_test_set("LESS_EQUAL")
        gpu.state.blend_set("ALPHA")
        if scene.coverbake_show_lines:
            self.lines.draw()
        if scene.coverbake_show_points:
            self.points.draw()
        gpu.state.depth_test_set("NONE")
        if point := point_at_cursor(scene):
            ring = Drawing()
            ring.add_ring(point, cover.body["radius"])
            ring.draw()
        gpu.state.blend_set("NONE")
