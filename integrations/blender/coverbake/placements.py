"""Lists what the viewport shows: each object and each instance, with its evaluated mesh and a name of its own.

Blender's glTF exporter goes by the objects in the file, which is another scene. This goes by the dependency graph.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any

import bpy
from mathutils import Matrix

from .meshes import Mesh, Meshes

END_OF_PATH = 2**31 - 1  # Blender fills the unused part of an instance's `persistent_id` with this.
OUTLINES = {"WIRE", "BOUNDS"}

# This is an object of the scene, and then the index of an instance at each depth below it.
Path = tuple[Any, ...]


@dataclass(eq=False)
class Placement:
    source: Any  # This is the object in the file, which many placements may share.
    path: Path
    matrix: Any  # It leads into the world.
    mesh: Mesh | None
    hidden: bool  # A hidden mesh is still written, since a collider or a marker counts when it is hidden.
    name: str = ""
    parent: "Placement | None" = None
    properties: dict[str, Any] = field(default_factory=dict)


def plain(value: Any) -> Any:
    """Gives a custom property as JSON takes it, or None if it is of a kind that the program does not read."""
    value = value.to_list() if hasattr(value, "to_list") else value
    if isinstance(value, list):
        return [str(item) for item in value]
    if isinstance(value, (str, bool, int)):
        return value
    return repr(value) if isinstance(value, float) else None


def properties_of(source: Any) -> dict[str, Any]:
    owners = [owner for owner in (source.data, source) if owner]
    return {key: value for owner in owners for key, raw in owner.items() if (value := plain(raw)) is not None}


def boolean_operands() -> set[Any]:
    operands: set[Any] = set()
    for each in (modifier for source in bpy.data.objects for modifier in source.modifiers):
        if each.type == "BOOLEAN" and each.operand_type == "OBJECT":
            operands.add(each.object)
        elif each.type == "BOOLEAN" and each.collection:
            operands.update(each.collection.all_objects)
    return operands


def is_cutter(source: Any, operands: set[Any]) -> bool:
    """A tree that is drawn as a box to save time is still a tree. A cutter's outline stands for nothing."""
    return source.display_type in OUTLINES and (source.hide_render or source in operands)


def instanced_collection(source: Any) -> Any:
    return source.instance_collection if source.instance_type == "COLLECTION" else None


def resting_matrix(source: Any) -> Any:
    """Blender does not evaluate a disabled object, so its `matrix_world` may be stale, or the identity."""
    if not source.parent:
        return source.matrix_basis.copy()
    return resting_matrix(source.parent) @ source.matrix_parent_inverse @ source.matrix_basis


def objects_in_view(view_layer: Any) -> set[str]:
    return {each.name_full for each in view_layer.objects if each and each.visible_get(view_layer=view_layer)}


def shown(depsgraph: Any, view_layer: Any, meshes: Meshes) -> Iterator[Placement]:
    """An instance is valid only until the next is taken, so all that is needed of it is copied at once."""
    operands = boolean_operands()
    for each in depsgraph.object_instances:
        evaluated = each.object
        root = each.parent if each.is_instance else evaluated
        if not root.is_from_set and not root.original.visible_get(view_layer=view_layer):
            continue
        indices = takewhile(lambda index: index != END_OF_PATH, each.persistent_id) if each.is_instance else ()
        # The surface of a curve, a text or a metaball comes as an instance of it, which is a mesh.
        mesh = meshes.of(evaluated) if evaluated.type == "MESH" and each.show_self else None
        path = (root.original, *reversed(list(indices)))
        source = evaluated.original
        yield Placement(source, path, each.matrix_world.copy(), mesh, hidden=is_cutter(source, operands))


def unshown(source: Any, depsgraph: Any, meshes: Meshes) -> Placement:
    evaluated = source.evaluated_get(depsgraph)
    is_evaluated = evaluated.is_evaluated and not source.hide_viewport
    matrix = evaluated.matrix_world.copy() if is_evaluated else resting_matrix(source)
    mesh = meshes.of(evaluated if is_evaluated else source) if source.type == "MESH" else None
    return Placement(source, (source,), matrix, mesh, hidden=True)


def disabled_members(instancer: Placement, depsgraph: Any, meshes: Meshes) -> Iterator[Placement]:
    """The objects of an instanced collection that are disabled in viewports, as a prefab's colliders often are."""
    collection = instanced_collection(instancer.source)
    for source in collection.all_objects if collection else ():
        if source.hide_viewport:
            member = unshown(source, depsgraph, meshes)
            matrix = instancer.matrix @ Matrix.Translation(-collection.instance_offset) @ member.matrix
            yield replace(member, path=(*instancer.path, source.name), matrix=matrix)


class Family:
    """Gives placements their parents, names and properties. Objects that share a name would share their health."""

    def __init__(self, placements: list[Placement]) -> None:
        self.by_path = {each.path: each for each in placements}
        self.by_source = {(each.path[:-1], each.source): each for each in placements}
        paths = {each.path[:depth] for each in placements for depth in range(1, len(each.path) + 1)}
        self.child_counts = Counter(path[:-1] for path in paths)
        self.name_counts: Counter[str] = Counter()
        self.properties: dict[Any, dict[str, Any]] = {}

    def name_at(self, path: Path) -> str:
        """Geometry Nodes make groups of instances that are no placement themselves. Those go by their index."""
        if known := self.by_path.get(path):
            return known.name
        return self.numbered(path) if len(path) > 1 else str(path[0].name)

    def numbered(self, path: Path) -> str:
        is_whole_group = path[:-1] not in self.by_path and self.child_counts[path[:-1]] == 1
        return self.name_at(path[:-1]) + ("" if is_whole_group else f"#{path[-1]}")

    def instance_name(self, each: Placement, instancer: Placement) -> str:
        """The source's name comes last, after a colon, so that `UCX_` and `CB_` are read as they are in a namespace."""
        if instanced_collection(instancer.source):  # A member's index changes when the collection gains another.
            return f"{self.name_at(each.path[:-1])}:{each.source.name}"
        numbered = self.numbered(each.path)
        return numbered if each.source == instancer.source else f"{numbered}:{each.source.name}"

    def settle(self, each: Placement) -> None:
        """The instancers above `each` must have been settled."""
        above = (each.path[:depth] for depth in range(len(each.path) - 1, 0, -1))
        instancer = next((self.by_path[path] for path in above if path in self.by_path), None)
        each.parent = self.by_source.get((each.path[:-1], each.source.parent), instancer)
        if each.source not in self.properties:
            self.properties[each.source] = properties_of(each.source)
        each.properties = self.properties[each.source]
        if instancer and instanced_collection(instancer.source):
            each.properties = {**each.properties, **instancer.properties}  # One copy of a prefab can be made weaker.
        is_only_child = instancer and instancer.path == each.path[:-1] and self.child_counts[instancer.path] == 1
        if instancer and is_only_child and each.source == instancer.source:
            each.name = instancer.name  # This is the object's own surface.
            return
        name = self.instance_name(each, instancer) if instancer else each.source.name
        self.name_counts[name] += 1
        each.name = name if self.name_counts[name] == 1 else f"{name}.{self.name_counts[name]}"


def list_placements(context: Any) -> list[Placement]:
    """An excluded collection is in no view layer, so it appears only where it is instanced."""
    depsgraph = context.evaluated_depsgraph_get()
    meshes = Meshes()
    placements = list(shown(depsgraph, context.view_layer, meshes))
    placements += [member for each in placements for member in disabled_members(each, depsgraph, meshes)]
    in_view = {each.path for each in placements}
    placements += [unshown(each, depsgraph, meshes) for each in context.view_layer.objects if (each,) not in in_view]
    placements.sort(key=lambda each: len(each.path))
    family = Family(placements)
    for each in placements:
        family.settle(each)
    return placements
