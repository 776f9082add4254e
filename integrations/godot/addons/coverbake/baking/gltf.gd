@tool
extends RefCounted
# A binary glTF file, with only what a bake reads. Each `add` returns the index of what it added.

const FLOAT := 5126
const UNSIGNED_INT := 5125
const CHUNK_HEADER_BYTES := 8
const FILE_HEADER_BYTES := 12

var shapes: Array[Dictionary] = []
var save_error := OK

var _document := {}
var _binary := PackedByteArray()
var _slow_work: Array[Callable] = []


static func matrix(transform: Transform3D) -> Array:
	var x := transform.basis.x
	var y := transform.basis.y
	var z := transform.basis.z
	var at := transform.origin
	return [x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, at.x, at.y, at.z, 1]


func add(list_name: String, entry: Dictionary) -> int:
	var list: Array = _document.get_or_add(list_name, [])
	list.append(entry)
	return list.size() - 1


# Returns the node, so that it can be a parent in turn. The first node is the root.
func add_child(parent: Dictionary, node: Dictionary) -> Dictionary:
	var children: Array = parent.get_or_add("children", [])
	children.append(add("nodes", node))
	return node


func add_view(bytes: PackedByteArray) -> int:
	var view := {"buffer": 0, "byteOffset": _binary.size(), "byteLength": bytes.size()}
	_binary.append_array(bytes)
	_pad(_binary, 0)
	return add("bufferViews", view)


func add_floats(bytes: PackedByteArray, width: int) -> int:
	@warning_ignore("integer_division")
	var accessor := {"componentType": FLOAT, "type": "VEC%d" % width, "count": bytes.size() / (4 * width)}
	accessor["bufferView"] = add_view(bytes)
	return add("accessors", accessor)


# Returns a primitive. The indices run clockwise, as Godot's do. With none, each three vertices
# are a triangle.
func triangles(vertices: PackedVector3Array, clockwise := PackedInt32Array()) -> Dictionary:
	var indices := clockwise.duplicate() if clockwise else PackedInt32Array(range(vertices.size()))
	indices.resize(indices.size() - indices.size() % 3)
	indices.reverse()
	var accessor := {"componentType": UNSIGNED_INT, "type": "SCALAR", "count": indices.size()}
	accessor["bufferView"] = add_view(indices.to_byte_array())
	var attributes := {"POSITION": add_floats(vertices.to_byte_array(), 3)}
	return {"attributes": attributes, "indices": add("accessors", accessor)}


# Leaves work for `save`. It must touch no node and no server.
func do_later(work: Callable) -> void:
	_slow_work.append(work)


# Any thread may call this.
func save(path: String) -> void:
	for work in _slow_work:
		work.call()
	_slow_work.clear()
	_document["asset"] = {"version": "2.0", "generator": "coverbake for Godot"}
	_document["scenes"] = [{"nodes": [0]}]
	_document["extensions"] = {"OMI_physics_shape": {"shapes": shapes}}
	if _binary.is_empty():
		add_view([0])
	_document["buffers"] = [{"byteLength": _binary.size()}]
	var json := JSON.stringify(_document, "", false, true).to_utf8_buffer()
	_pad(json, ord(" "))

	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		save_error = FileAccess.get_open_error()
		return
	file.store_string("glTF")
	file.store_32(2)
	file.store_32(FILE_HEADER_BYTES + 2 * CHUNK_HEADER_BYTES + json.size() + _binary.size())
	if not (_store_chunk(file, "JSON", json) and _store_chunk(file, "BIN", _binary)):
		save_error = ERR_FILE_CANT_WRITE


static func _store_chunk(file: FileAccess, kind: String, bytes: PackedByteArray) -> bool:
	var label := kind.to_ascii_buffer()
	_pad(label, 0)
	return file.store_32(bytes.size()) and file.store_buffer(label) and file.store_buffer(bytes)


static func _pad(bytes: PackedByteArray, filler: int) -> void:
	while bytes.size() % 4 != 0:
		bytes.append(filler)
