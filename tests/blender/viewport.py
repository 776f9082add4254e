"""A scene bakes as it looks, though the objects in its file say otherwise."""

import json
import subprocess
from pathlib import Path
from typing import Any

import bmesh
import bpy
import numpy
from designer import (
    FOLDER,
    PROGRAM,
    Story,
    add_box,
    clear_scene,
    point_at,
    points,
    press,
    session,
    to_blender,
)
from mathutils import Vector

ROCK_XS = (-8, -4, 0)


def add_collection(name: str) -> Any:
    collection = bpy.data.collections.new(name)
    bpy.context.scene.collection.children.link(collection)
    return collection


def add_object(name: str, data: Any, location: Any) -> Any:
    added = bpy.data.objects.new(name, data)
    added.location = location
    bpy.context.scene.collection.objects.link(added)
    return added


def add_scatter(rock: Any) -> None:
    places = bpy.data.meshes.new("Places")
    places.from_pydata([(x, 0, 0) for x in ROCK_XS], [], [])
    tree = bpy.data.node_groups.new("Scatter", "GeometryNodeTree")
    if bpy.app.version >= (4, 0):
        for side in ("INPUT", "OUTPUT"):
            tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    else:
        for sockets in (tree.inputs, tree.outputs):
            sockets.new("NodeSocketGeometry", "Geometry")
    kinds = ("NodeGroupInput", "GeometryNodeObjectInfo", "GeometryNodeInstanceOnPoints", "NodeGroupOutput")
    start, source, scatter, end = map(tree.nodes.new, kinds)
    source.inputs["Object"].default_value, source.inputs["As Instance"].default_value = rock, True
    scatter.inputs["Scale"].default_value = rock.scale
    tree.links.new(start.outputs[0], scatter.inputs["Points"])
    tree.links.new(source.outputs["Geometry"], scatter.inputs["Instance"])
    tree.links.new(scatter.outputs[0], end.inputs[0])
    add_object("Scatter", places, (0, -7, 0.55)).modifiers.new("Scatter", "NODES").node_group = tree


def add_doorway(wall: Any, name: str, x: float) -> Any:
    cutter = add_box(name, (1.4, 1, 2.4), (x, 8, 1.1))
    wall.modifiers.new(name, "BOOLEAN").object = cutter
    return cutter


def build_scene() -> None:
    clear_scene()
    add_box("Floor", (24, 24, 0.2), (0, 0, -0.1))
    kit, prefab = add_collection("Kit"), add_collection("Prefab")
    add_scatter(add_box("Rock", (1.6, 1.6, 1.1), (0, 0, 0.55), kit))
    add_box("Crate", (1.5, 1.5, 1.1), (0, 0, 0.55), prefab)["health"] = 50
    add_box("UCX_Crate", (1.5, 1.5, 1.1), (0, 0, 0.55), prefab).hide_viewport = True
    for name, y in (("Left", 2), ("Right", -3)):
        copy = add_object(name, None, (7, y, 0))
        copy.instance_type, copy.instance_collection = "COLLECTION", prefab
    bpy.data.objects["Right"]["health"] = 20

    wall = add_box("Wall", (24, 0.3, 3), (0, 8, 1.5))
    add_doorway(wall, "Hidden", -6).hide_set(True)
    add_doorway(wall, "Disabled", 0).hide_viewport = True
    add_doorway(wall, "Outlined", 6).display_type = "WIRE"

    blockout = add_box("Blockout", (2, 2, 2), (-8, 3, 1))
    pillar = add_box("Pillar", (0.75, 0.75, 1.5), (2, 0, 0.25))
    pillar.parent, pillar.display_type = blockout, "BOUNDS"
    blockout.hide_set(True)
    pipe = bpy.data.curves.new("Pipe", "CURVE")
    pipe.dimensions, pipe.extrude, pipe.bevel_depth = "3D", 0.5, 0.15
    spline = pipe.splines.new("POLY")
    spline.points.add(1)
    spline.points[1].co = (4, 0, 0, 1)
    add_object("Hedge", pipe, (-9, -2, 0.5))
    for name in ("Kit", "Prefab"):
        bpy.context.view_layer.layer_collection.children[name].exclude = True


def ask(*words: str) -> Any:
    done = subprocess.run([PROGRAM, *words, "--json"], capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


def middle_of_points(name: str) -> Any:
    places = numpy.array([to_blender(point["position"]) for point in points() if point["object"] == name])
    return Vector((places.min(axis=0) + places.max(axis=0)) / 2)


def the_scene_bakes_as_it_looks() -> Story:
    build_scene()
    bpy.context.scene.coverbake_output = "//dressed.cover"
    yield from press("bake")
    assert not session.problems, session.problems
    rocks = {f"Scatter#{index}:Rock": (x, -7, 0) for index, x in enumerate(ROCK_XS)}
    middles = {**rocks, "Left:Crate": (7, 2, 0), "Right:Crate": (7, -3, 0), "Pillar": (-4, 3, 0), "Hedge": (-7, -2, 0)}
    assert {point["object"] for point in points()} == {*middles, "Wall"}, {point["object"] for point in points()}
    for name, middle in middles.items():
        assert (middle_of_points(name) - Vector(middle)).length < 0.3, (name, middle_of_points(name))
    assert not point_at(Vector((0, 0, 0)), 2)
    healths = {(point["object"], point["health"]) for point in points() if "Crate" in point["object"]}
    assert healths == {("Left:Crate", 50), ("Right:Crate", 20)}, healths
    for x in (-6, 0, 6):
        across = (f"{FOLDER}/dressed.cover", f"--from={x},1,-6.5", f"--to={x},1,-9.5")
        assert ask("sight", *across)["visible"] and ask("path", *across)["length"] < 3.5, x

    bpy.ops.coverbake.export(filepath=f"{FOLDER}/farm.glb")
    report = ask("bake", f"{FOLDER}/farm.glb", f"--config={FOLDER}/project.json", f"--output={FOLDER}/farm.cover")
    assert Path(FOLDER, "farm.cover").read_bytes() == Path(FOLDER, "dressed.cover").read_bytes()
    assert report["guesses"]["collision"] == 2, report["guesses"]


def hiding_and_editing_count() -> Story:
    bpy.data.objects["Left"].hide_set(True)
    bpy.context.view_layer.update()
    assert session.edited_at is not None
    bpy.context.view_layer.objects.active = bpy.data.objects["Pillar"]
    bpy.ops.object.mode_set(mode="EDIT")
    mesh = bmesh.from_edit_mesh(bpy.data.objects["Pillar"].data)
    for vertex in mesh.verts:
        vertex.co.x += 2
    bpy.data.objects["Pillar"].data.update_tag()
    yield from press("bake")
    assert (middle_of_points("Pillar") - Vector((-1, 3, 0))).length < 0.3, middle_of_points("Pillar")
    assert not point_at(Vector((7, 2, 0)), 2) and session.edited_at is None
    bpy.ops.object.mode_set(mode="OBJECT")
    bpy.data.objects["Left"].hide_set(False)


def add_pane(name: str, kind: str) -> tuple[Any, Any]:
    """Returns the material's tree, and the shader that feeds its output."""
    material = bpy.data.materials.new(name)
    if bpy.app.version < (5, 0):
        material.use_nodes, material.blend_method = True, "BLEND"
    tree = material.node_tree
    shader = tree.nodes.new(kind)
    if shader.outputs:
        tree.links.new(shader.outputs[0], tree.get_output_node("ALL").inputs["Surface"])
    add_box(name, (2, 0.05, 2), (-25 + 3 * len(bpy.data.objects), 0, 1)).data.materials.append(material)
    return tree, shader


def add_mask(tree: Any, opaque_columns: int) -> Any:
    image = bpy.data.images.new("Mask", 1024, 1024, alpha=True)
    pixels = numpy.ones((1024, 1024, 4), numpy.float32)
    pixels[:, numpy.arange(1024) % 16 >= opaque_columns, 3] = 0
    image.pixels.foreach_set(pixels.ravel())
    node = tree.nodes.new("ShaderNodeTexImage")
    node.image = image
    return node.outputs["Alpha"]


def shaders_say_what_stops_sight() -> Story:
    clear_scene()
    add_box("Floor", (60, 10, 0.2), (0, 0, -0.1))
    add_pane("Plain", "ShaderNodeBsdfPrincipled")
    add_pane("Refracting", "ShaderNodeBsdfGlass")
    add_pane("Clear", "ShaderNodeBsdfTransparent")
    add_pane("Faint", "ShaderNodeBsdfPrincipled")[1].inputs["Alpha"].default_value = 0.3
    for name, opaque_columns in (("Holed", 2), ("Dense", 15)):
        tree, shader = add_pane(name, "ShaderNodeBsdfPrincipled")
        tree.links.new(add_mask(tree, opaque_columns), shader.inputs["Alpha"])
    for name, opaque_columns in (("MixedHoled", 2), ("MixedDense", 15)):
        tree, mix = add_pane(name, "ShaderNodeMixShader")
        sources = (tree.nodes.new(kind).outputs[0] for kind in ("ShaderNodeBsdfTransparent", "ShaderNodeBsdfDiffuse"))
        for source, socket in zip((add_mask(tree, opaque_columns), *sources), mix.inputs):
            tree.links.new(source, socket)

    inner = bpy.data.node_groups.new("Inner", "ShaderNodeTree")
    if bpy.app.version >= (4, 0):
        inner.interface.new_socket("Shader", in_out="OUTPUT", socket_type="NodeSocketShader")
    else:
        inner.outputs.new("NodeSocketShader", "Shader")
    inner.links.new(inner.nodes.new("ShaderNodeBsdfGlass").outputs[0], inner.nodes.new("NodeGroupOutput").inputs[0])
    tree, group = add_pane("Grouped", "ShaderNodeGroup")
    group.node_tree = inner
    tree.links.new(group.outputs[0], tree.get_output_node("ALL").inputs["Surface"])

    tree, shader = add_pane("Lost", "ShaderNodeBsdfPrincipled")
    mask = add_mask(tree, 2)
    mask.node.image.source, mask.node.image.filepath = "FILE", "//gone.png"
    tree.links.new(mask, shader.inputs["Alpha"])

    yield from press("bake")
    assert {point["object"] for point in points()} == {"Plain", "Dense", "MixedDense", "Lost"}, points()
    assert ["'Lost'" in problem.message for problem in session.problems] == [True], session.problems
