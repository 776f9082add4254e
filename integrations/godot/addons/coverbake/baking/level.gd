@tool
extends RefCounted
# Lays out a scene's meshes and shapes as the nodes of a glTF file.
#
# Each object is a node that holds its pieces, so that the program pairs a shape only with the
# meshes of its own object. Above it are bare nodes with its ancestors' names, for rules to match.

const Gltf := preload("gltf.gd")
const Objects := preload("../objects.gd")

var gltf := Gltf.new()
var objects: Objects
var has_collision := false
var has_meshes := false

var _source: Node
var _to_region: Transform3D
var _root := {}
var _groups: Dictionary[Node, Dictionary] = {}
var _holders: Dictionary[Node, Dictionary] = {}


func _init(source: Node, to_region: Transform3D) -> void:
	_source = source
	_to_region = to_region
	objects = Objects.new(source)
	gltf.add("nodes", _root)


# Returns the glTF node that holds the pieces of this node's object.
func holder_of(node: Node) -> Dictionary:
	var object := objects.object_of(node)
	if not _holders.has(object):
		_holders[object] = new_holder(node)
	return _holders[object]


# Returns another, for pieces that are to be paired only with each other.
func new_holder(node: Node) -> Dictionary:
	var object := objects.object_of(node)
	var entry := {"name": String(object.name), "extras": {"known_as": objects.path_of(node)}}
	return gltf.add_child(_group_above(object), entry)


func add_mesh(holder: Dictionary, name: String, mesh: int, at: Transform3D, keys: Dictionary) -> void:
	if mesh >= 0:
		has_meshes = true
		_add_piece(holder, {"name": name, "mesh": mesh, "extras": keys}, at)


func add_shape(holder: Dictionary, shape: int, at: Transform3D, keys: Dictionary) -> void:
	if shape >= 0:
		has_collision = true
		var collider := {"OMI_physics_body": {"collider": {"shape": shape}}}
		_add_piece(holder, {"name": holder["name"], "extensions": collider, "extras": keys}, at)


# The program decides whether what moves is a door, a platform or no scenery.
func mark_as_moving(holder: Dictionary) -> void:
	holder["extensions"] = {"OMI_physics_body": {"motion": {"type": "kinematic"}}}


# Adds one of the program's own markers, such as CB_Seed. `mesh` is its box, if it has one.
func add_marker(name: String, mesh: int, at: Transform3D, keys: Dictionary) -> void:
	var entry := {"name": name, "extras": keys}
	if mesh >= 0:
		entry["mesh"] = mesh
	_add_piece(_root, entry, at)


# A scene with no collision at all is a blockout, whose meshes must stand in for it.
func finish() -> void:
	_root["extras"] = {"collides": not has_collision}


func _add_piece(parent: Dictionary, entry: Dictionary, at: Transform3D) -> void:
	# Games hide an instance by scaling it to nothing.
	if at.is_finite() and at.basis != Basis.from_scale(Vector3.ZERO):
		entry["matrix"] = Gltf.matrix(_to_region * at)
		gltf.add_child(parent, entry)


# The root's own name is left out, since it names the level and says nothing of what is in it.
func _group_above(node: Node) -> Dictionary:
	var parent := node.get_parent()
	if node == _source or parent == _source:
		return _root
	if not _groups.has(parent):
		_groups[parent] = gltf.add_child(_group_above(parent), {"name": String(parent.name)})
	return _groups[parent]
