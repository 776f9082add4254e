@tool
extends RefCounted
# Says which object a node belongs to. The bake and the game both ask here, so that the body which
# a bullet hits leads to the same path as the mesh that gave the cover.

const Metadata := preload("baking/metadata.gd")

var _source: Node
var _objects: Dictionary[Node, Node] = {}
var _drawn: Dictionary[Node, Array] = {}
var _bodies: Dictionary[Node, Array] = {}


func _init(source: Node) -> void:
	_source = source


static func is_drawn(node: Node) -> bool:
	return node is MeshInstance3D or node is MultiMeshInstance3D or has_own_collision(node)


static func has_own_collision(node: Node) -> bool:
	return node is GridMap or (node is CSGShape3D and node.get_parent() is not CSGShape3D)


static func is_body(node: Node) -> bool:
	return node is PhysicsBody3D or has_own_collision(node)


static func is_static(body: Node) -> bool:
	return body is StaticBody3D and body is not AnimatableBody3D


# Whether nobody has named the node, as with "MeshInstance3D17".
static func is_nameless(node: Node) -> bool:
	var stem := node.name.rstrip("0123456789").replace("@", "").replace("_", "")
	return node.is_class(stem) or stem in ["Mesh", "MeshInstance"]


func path_of(node: Node) -> String:
	var object := object_of(node)
	return String(object.name) if object == _source else String(_source.get_path_to(object))


func node_at(path: String) -> Node:
	var node := _source.get_node_or_null(path)
	return _source if node == null and path == _source.name else node


func has_parts(object: Node) -> bool:
	return _first_two(object, is_drawn, _drawn).size() > 1


func object_of(node: Node) -> Node:
	if not _objects.has(node):
		_objects[node] = _find_object(node)
	return _objects[node]


func _find_object(node: Node) -> Node:
	while node is CSGShape3D and node.get_parent() is CSGShape3D:
		node = node.get_parent()
	var body: Node = null
	var above := node
	while above != null:
		if _is_whole(above):
			return above
		if body == null and is_body(above):
			body = above
		above = above.get_parent() if above != _source else null

	if body is not PhysicsBody3D:
		return _nearest_named(node)
	var meshes := _first_two(body, is_drawn, _drawn)
	if meshes.is_empty():
		return _object_of_bare(body)
	if meshes.size() == 1 and is_nameless(body) and not is_nameless(meshes[0]):
		return meshes[0]
	var is_one_of_many := meshes.size() > 1 and is_drawn(node) and is_static(body)
	return _nearest_named_below(node, body) if is_one_of_many else _nearest_named(body)


# What is destroyed, opened or dug away as a whole is one object, however many meshes it has.
# A node that holds several bodies is only a folder, whose children each inherit its metadata.
func _is_whole(node: Node) -> bool:
	var keys := Metadata.of(node)
	return (
		(keys.has("health") or Metadata.says_yes(keys, "door") or Metadata.says_yes(keys, "diggable"))
		and _first_two(node, is_body, _bodies).size() == 1
		and not _first_two(node, is_drawn, _drawn).is_empty()
	)


# A body that draws nothing stands for the mesh above it, or for the only one beside it.
func _object_of_bare(body: Node) -> Node:
	if body == _source:
		return body
	var parent := body.get_parent()
	if parent is MeshInstance3D:
		return object_of(parent)
	var meshes := _first_two(parent, is_drawn, _drawn)
	if meshes.size() == 1 and _first_two(parent, is_body, _bodies).size() == 1:
		return object_of(meshes[0])
	return _nearest_named(body)


# A nameless node takes its parent's name if the parent holds nothing else.
func _nearest_named(node: Node) -> Node:
	var named := node
	while is_nameless(named):
		var parent := named.get_parent()
		if named == _source or parent == _source or _first_two(parent, is_body, _bodies).size() > 1:
			return node
		if _first_two(parent, is_drawn, _drawn).size() > 1 and parent.get_child_count() > 1:
			return node
		named = parent
	return named


func _nearest_named_below(mesh: Node, body: Node) -> Node:
	var named := _nearest_named(mesh)
	return _nearest_named(body) if is_nameless(named) else named


# The first two nodes that pass the test, of this one and those under it. What a game has added to a
# saved scene, such as a bullet hole, does not count.
func _first_two(node: Node, passes: Callable, known: Dictionary[Node, Array]) -> Array[Node]:
	if known.has(node):
		return known[node]
	var found: Array[Node] = []
	if passes.call(node):
		found.append(node)
	var is_saved := node.owner != null or not node.scene_file_path.is_empty()
	for child in node.get_children():
		if found.size() >= 2:
			break
		if child.owner != null or not is_saved:
			found.append_array(_first_two(child, passes, known))
	known[node] = found.slice(0, 2)
	return known[node]
