"""Writes placements as a GLB file, with only what a bake reads: triangles, names, properties and what stops light."""

import json
import struct
import zlib
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy

from .meshes import Mesh
from .placements import Placement
from .program import Problem
from .shaders import Shading

FLOAT, UNSIGNED_INT = 5126, 5125
TO_Y_UP = numpy.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]], float)
FLATTEST = 1e-12  # A parent whose matrix has a smaller determinant cannot be divided out of its children's.
HIDDEN = {"KHR_node_visibility": {"visible": False}}


def png(share: Any) -> bytes:
    """Puts the share in all four channels. glTF reads alpha from the last, and transmission from the first."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    texels = numpy.round(numpy.clip(share[::-1], 0, 1) * 255).astype(numpy.uint8).repeat(4, axis=1)
    rows = numpy.pad(texels, ((0, 0), (1, 0)))  # Each row starts with its filter, which is none.
    header = struct.pack(">IIBBBBB", share.shape[1], share.shape[0], 8, 6, 0, 0, 0)
    pixels = zlib.compress(rows.tobytes(), 1)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def simplest(share: Any) -> Any:
    """Gives a number for a texture that is the same all over."""
    share = numpy.clip(share, 0, 1)
    return float(share.min()) if share.min() == share.max() else share


class Document:
    def __init__(self) -> None:
        self.lists: dict[str, list[Any]] = defaultdict(list)
        self.data = bytearray()
        self.meshes: dict[Mesh, int] = {}
        self.materials: dict[Any, int] = {}
        self.textured: set[Any] = set()
        self.nodes: dict[Placement, dict[str, Any]] = {}
        self.roots: list[int] = []
        self.extensions: set[str] = set()
        self.warnings: list[Problem] = []

    def add(self, kind: str, entry: dict[str, Any]) -> int:
        self.lists[kind].append(entry)
        self.extensions.update(entry.get("extensions", ()))
        return len(self.lists[kind]) - 1

    def view(self, data: bytes) -> int:
        index = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)})
        self.data += data + bytes(-len(data) % 4)
        return index

    def vectors(self, values: Any) -> int:
        entry = {"bufferView": self.view(values.astype("<f4").tobytes()), "componentType": FLOAT, "count": len(values)}
        finite = numpy.nan_to_num(values)  # The program names an object that has NaN, if the JSON lets it get so far.
        bounds = {"min": finite.min(axis=0).tolist(), "max": finite.max(axis=0).tolist()}
        return self.add("accessors", {**entry, "type": f"VEC{values.shape[1]}", **bounds})

    def indices(self, values: Any) -> int:
        entry = {"bufferView": self.view(values.astype("<u4").tobytes()), "componentType": UNSIGNED_INT}
        return self.add("accessors", {**entry, "count": values.size, "type": "SCALAR"})

    def texture(self, share: Any) -> dict[str, int]:
        image = self.add("images", {"bufferView": self.view(png(share)), "mimeType": "image/png"})
        return {"index": self.add("textures", {"source": image})}

    def material(self, source: Any) -> int:
        if source in self.materials:
            return self.materials[source]
        shading = Shading(source)
        look = shading.look()
        for image in sorted(shading.missing):
            message = f"the holes of the material '{source.name}' are in the image '{image}', which is missing"
            self.warnings.append(Problem(False, message, "find the image; until then, the material is opaque"))
        alpha, transmission = simplest(look.alpha), simplest(look.transmission)
        # glTF takes a material for metal unless it is told otherwise, and metal lets no light through.
        colour: dict[str, Any] = {"baseColorFactor": [*source.diffuse_color[:3], 1.0], "metallicFactor": 0}
        entry = {"name": source.name, "doubleSided": not source.use_backface_culling, "pbrMetallicRoughness": colour}
        if numpy.any(transmission > 0):
            glass = {"transmissionFactor": simplest(1 - alpha * (1 - transmission))}
            if numpy.ndim(glass["transmissionFactor"]):
                glass = {"transmissionFactor": 1, "transmissionTexture": self.texture(glass["transmissionFactor"])}
            entry["extensions"] = {"KHR_materials_transmission": glass}
        elif numpy.any(alpha < 1):
            entry.update(alphaMode="BLEND", emissiveFactor=[float(look.glows)] * 3)
            if numpy.ndim(alpha):
                colour["baseColorTexture"] = self.texture(alpha)
            else:
                colour["baseColorFactor"][3] = alpha
        if numpy.ndim(alpha) or numpy.ndim(transmission):
            self.textured.add(source)
        return self.materials.setdefault(source, self.add("materials", entry))

    def mesh(self, mesh: Mesh) -> int:
        if mesh in self.meshes:
            return self.meshes[mesh]
        positions = self.vectors(mesh.vertices)
        primitives = []
        for material, corners in mesh.triangles:
            primitive: dict[str, Any] = {"material": self.material(material)} if material else {}
            if material in self.textured and mesh.corner_uvs is not None:
                uvs = mesh.corner_uvs[corners.ravel()] * (1, -1) + (0, 1)  # glTF's V runs down the image.
                places = mesh.vertices[mesh.corner_vertices[corners.ravel()]]
                primitive["attributes"] = {"POSITION": self.vectors(places), "TEXCOORD_0": self.vectors(uvs)}
            else:
                primitive["attributes"] = {"POSITION": positions}
                primitive["indices"] = self.indices(mesh.corner_vertices[corners])
            primitives.append(primitive)
        return self.meshes.setdefault(mesh, self.add("meshes", {"primitives": primitives}))

    def node(self, each: Placement, parents: set[Placement | None]) -> dict[str, Any]:
        if each in self.nodes:
            return self.nodes[each]
        parent = each.parent if each.parent and abs(each.parent.matrix.determinant()) > FLATTEST else None
        world = numpy.array(each.matrix, float)
        local = numpy.linalg.solve(numpy.array(parent.matrix, float), world) if parent else TO_Y_UP @ world
        entry: dict[str, Any] = {"name": each.name, "matrix": local.T.ravel().tolist(), "extras": each.properties}
        if each.mesh:
            content: dict[str, Any] = {"mesh": self.mesh(each.mesh), **({"extensions": HIDDEN} if each.hidden else {})}
            # In glTF a hidden node hides its children, and in Blender it does not.
            entry.update({"children": [self.add("nodes", content)]} if each.hidden and each in parents else content)
        siblings = self.node(parent, parents).setdefault("children", []) if parent else self.roots
        siblings.append(self.add("nodes", entry))
        return self.nodes.setdefault(each, entry)

    def glb(self) -> bytes:
        root = {
            "asset": {"version": "2.0", "generator": "coverbake for Blender"},
            "scene": 0,
            "scenes": [{"nodes": self.roots}],
            **self.lists,
            **({"buffers": [{"byteLength": len(self.data)}]} if self.data else {}),
            **({"extensionsUsed": sorted(self.extensions)} if self.extensions else {}),
        }
        text = json.dumps(root, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        if self.data:
            chunks += struct.pack("<I4s", len(self.data), b"BIN") + self.data
        header = struct.Struct("<4sII")
        return header.pack(b"glTF", 2, header.size + len(chunks)) + chunks


def write_level(placements: list[Placement], file: Path) -> list[Problem]:
    """Returns the warnings."""
    document = Document()
    parents = {each.parent for each in placements}
    for each in placements:
        document.node(each, parents)
    file.write_bytes(document.glb())
    return document.warnings
