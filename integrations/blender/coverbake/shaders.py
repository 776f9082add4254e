"""Works out how much light a material stops, by following its nodes back from the output.

A share is a number, or an array with a number for each sample of `textures.grid`.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import bpy
import numpy

from . import textures

UNKNOWN_SHARE = 0.5  # This stands for a node that cannot be worked out here, such as a noise.
RAMP_STEPS = 256
# These are the usual values for a surface that is seen face on. Painted attributes mostly blend solid ground.
USUAL_SHARES = {"FRESNEL": 0.1, "LAYER_WEIGHT": 0.1, "NEW_GEOMETRY": 0.0, "VERTEX_COLOR": 1.0, "ATTRIBUTE": 1.0}
OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "ADD": numpy.add,
    "SUBTRACT": numpy.subtract,
    "MULTIPLY": numpy.multiply,
    "MINIMUM": numpy.minimum,
    "MAXIMUM": numpy.maximum,
    "LESS_THAN": lambda a, b: numpy.less(a, b) * 1.0,
    "GREATER_THAN": lambda a, b: numpy.greater(a, b) * 1.0,
    "ROUND": lambda a, _: numpy.round(a),
}


@dataclass(frozen=True)
class Look:
    alpha: Any = 1.0  # The share of the surface that is there at all.
    transmission: Any = 0.0  # The share of light that goes through as through glass.
    glows: bool = False


@dataclass(frozen=True)
class Socket:
    """A socket, with the group nodes that it is inside."""

    socket: Any
    groups: tuple[Any, ...] = ()

    def input(self, key: int | str) -> "Socket":
        """Gives an input of this socket's node."""
        return Socket(self.socket.node.inputs[key], self.groups)

    def origin(self) -> "Socket":
        """Follows an input to the output that feeds it, through reroutes, muted nodes and groups. It may end at an
        input that has no link."""
        link = next((link for link in self.socket.links if not link.is_muted), None)
        if not link:
            return self
        node, output = link.from_node, link.from_socket

        def twin(sockets: Any) -> Any:
            return next(each for each in sockets if each.identifier == output.identifier)

        if node.mute:
            through = next((each.from_socket for each in node.internal_links if each.to_socket == output), None)
            return Socket(through, self.groups).origin() if through else self
        if node.type == "REROUTE":
            return Socket(node.inputs[0], self.groups).origin()
        if node.type == "GROUP_INPUT" and self.groups:
            return Socket(twin(self.groups[-1].inputs), self.groups[:-1]).origin()
        if node.type == "GROUP" and node.node_tree:
            for inner in node.node_tree.nodes:
                if inner.type == "GROUP_OUTPUT" and inner.is_active_output:
                    return Socket(twin(inner.inputs), (*self.groups, node)).origin()
        return Socket(output, self.groups)


def blend(share: Any, first: Any, second: Any) -> Any:
    return first + (second - first) * share


def grey(value: Any) -> float:
    return float(value if isinstance(value, (int, float)) else sum(value[:3]) / 3)


class Shading:
    """Reads one material. `missing` then holds the images that decide its holes and could not be read."""

    def __init__(self, material: Any) -> None:
        self.material = material
        self.missing: set[str] = set()

    def look(self) -> Look:
        tree = self.material.node_tree if bpy.app.version >= (5, 0) or self.material.use_nodes else None
        output = tree and (tree.get_output_node("EEVEE") or tree.get_output_node("CYCLES"))
        if not output:
            return Look(self.material.diffuse_color[3] if self.uses_alpha() else 1.0)
        if output.inputs["Volume"].is_linked and not output.inputs["Surface"].is_linked:
            return Look(alpha=0.0, glows=True)  # Fog has no surface, so it is an effect.
        return self.shader(Socket(output.inputs["Surface"]))

    def uses_alpha(self) -> bool:
        """Before Blender 4.2, Eevee ignores alpha unless the material's Blend Mode asks for it."""
        is_eevee = bpy.context.scene.render.engine != "CYCLES"
        return not (bpy.app.version < (4, 2) and is_eevee and self.material.blend_method == "OPAQUE")

    def shader(self, socket: Socket) -> Look:
        origin = socket.origin()
        kind = origin.socket.node.type if origin.socket.is_output else None
        if kind == "BSDF_PRINCIPLED":
            return self.principled(origin)
        if kind in ("BSDF_GLASS", "BSDF_REFRACTION"):
            return Look(transmission=1.0)
        if kind == "BSDF_TRANSPARENT":
            return Look(alpha=0.0)
        if kind == "MIX_SHADER":
            first, second = self.shader(origin.input(1)), self.shader(origin.input(2))
            if numpy.all(first.alpha == second.alpha) and numpy.all(first.transmission == second.transmission):
                return first  # The mask between two paints need not be read.
            share = numpy.clip(self.share(origin.input(0)), 0, 1)
            transmission = blend(share, first.transmission, second.transmission)
            return Look(blend(share, first.alpha, second.alpha), transmission, first.glows or second.glows)
        if kind == "ADD_SHADER":
            first, second = self.shader(origin.input(0)), self.shader(origin.input(1))
            transmission = numpy.maximum(first.transmission, second.transmission)
            return Look(numpy.minimum(first.alpha, second.alpha), transmission, first.glows or second.glows)
        return Look(glows=kind == "EMISSION")

    def principled(self, node: Socket) -> Look:
        renamed = bpy.app.version >= (4, 0)
        colour = node.input("Emission Color" if renamed else "Emission").socket
        is_lit = colour.is_linked or grey(colour.default_value) > 0
        return Look(
            self.share(node.input("Alpha")) if self.uses_alpha() else 1.0,
            self.share(node.input("Transmission Weight" if renamed else "Transmission")),
            is_lit and node.input("Emission Strength").socket.default_value > 0,
        )

    def share(self, socket: Socket) -> Any:
        origin = socket.origin()
        node = origin.socket.node
        if not origin.socket.is_output or node.type in ("VALUE", "RGB"):
            return grey(origin.socket.default_value)
        if node.type == "TEX_IMAGE":
            return self.texture(origin)
        if node.type == "MATH" and node.operation in OPERATIONS:
            value = OPERATIONS[node.operation](self.share(origin.input(0)), self.share(origin.input(1)))
            return numpy.clip(value, 0, 1) if node.use_clamp else value
        if node.type == "INVERT":
            value = self.share(origin.input(1))
            return blend(self.share(origin.input(0)), value, 1 - value)
        if node.type == "VALTORGB":
            colours = numpy.array([node.color_ramp.evaluate(step) for step in numpy.linspace(0, 1, RAMP_STEPS)])
            steps = numpy.round(numpy.clip(self.share(origin.input(0)), 0, 1) * (RAMP_STEPS - 1)).astype(int)
            return channel(colours[steps], origin.socket)
        if node.type in ("RGBTOBW", "SEPARATE_COLOR", "SEPRGB"):
            return self.share(origin.input(0))
        if node.type == "LIGHT_PATH":
            return float(origin.socket.identifier == "Is Camera Ray")
        return USUAL_SHARES.get(node.type, UNKNOWN_SHARE)

    def texture(self, output: Socket) -> Any:
        image = output.socket.node.image
        if image and image.size[0] > 0:
            return channel(textures.sample(image, self.coordinates(output.input("Vector"))), output.socket)
        self.missing.update([image.name] if image else [])
        return 1.0

    def coordinates(self, socket: Socket) -> Any:
        origin = socket.origin()
        if not origin.socket.is_output or origin.socket.node.type != "MAPPING":
            return textures.grid()
        shift, turn, scale = (origin.input(key).socket.default_value for key in ("Location", "Rotation", "Scale"))
        u, v = self.coordinates(origin.input("Vector"))
        u, v, cosine, sine = u * scale[0], v * scale[1], math.cos(turn[2]), math.sin(turn[2])
        return numpy.stack((u * cosine - v * sine + shift[0], u * sine + v * cosine + shift[1]))


def channel(colours: Any, output: Any) -> Any:
    return colours[..., 3] if output.identifier == "Alpha" else colours[..., :3].mean(axis=-1)
