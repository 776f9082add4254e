@tool
extends RefCounted
# Writes each mesh once for each set of materials that it is drawn with, so instances stay instances.

const Gltf := preload("gltf.gd")
const Materials := preload("materials.gd")

const NONE := -1

var materials: Materials

var _gltf: Gltf
var _written: Dictionary[Array, int] = {}


func _init(gltf: Gltf) -> void:
	_gltf = gltf
	materials = Materials.new(gltf)


# Returns the material that each surface is drawn with. `node` is null for a cell of a GridMap.
static func materials_of(mesh: Mesh, node: GeometryInstance3D) -> Array[Material]:
	var all: Array[Material] = []
	for surface in mesh.get_surface_count():
		if node is MeshInstance3D:
			all.append((node as MeshInstance3D).get_active_material(surface))
		elif node != null and node.material_override != null:
			all.append(node.material_override)
		else:
			all.append(mesh.surface_get_material(surface))
	return all


# Returns NONE for a mesh that has no triangles.
func index_of(mesh: Mesh, node: GeometryInstance3D) -> int:
	var drawn_with := materials_of(mesh, node)
	var fade := node.transparency if node != null else 0.0
	var key := [mesh, drawn_with, fade]
	if not _written.has(key):
		var primitives: Array[Dictionary] = []
		for surface in drawn_with.size():
			var primitive := _primitive(mesh, surface, drawn_with[surface])
			if primitive:
				primitive["material"] = materials.index_of(drawn_with[surface], fade)
				primitives.append(primitive)
		_written[key] = _gltf.add("meshes", {"primitives": primitives}) if primitives else NONE
	return _written[key]


func _primitive(mesh: Mesh, surface: int, material: Material) -> Dictionary:
	var kind := _kind_of(mesh, surface)
	if kind < Mesh.PRIMITIVE_TRIANGLES or Materials.is_billboard(material):
		return {}
	var arrays := mesh.surface_get_arrays(surface)
	if arrays.is_empty() or arrays[Mesh.ARRAY_VERTEX] is not PackedVector3Array:
		return {}
	var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	if vertices.size() < 3:
		return {}
	var indices := PackedInt32Array()
	if arrays[Mesh.ARRAY_INDEX] != null:
		indices = arrays[Mesh.ARRAY_INDEX]
	if kind == Mesh.PRIMITIVE_TRIANGLE_STRIP:
		indices = _unstrip(indices if indices else PackedInt32Array(range(vertices.size())))

	var primitive := _gltf.triangles(vertices, indices)
	var attributes: Dictionary = primitive["attributes"]
	if Materials.has_alpha_texture(material):
		var uvs := PackedVector2Array()
		if arrays[Mesh.ARRAY_TEX_UV] != null:
			uvs = arrays[Mesh.ARRAY_TEX_UV]
		uvs.resize(vertices.size())
		attributes["TEXCOORD_0"] = _gltf.add_floats(uvs.to_byte_array(), 2)
	if Materials.has_vertex_alpha(material) and arrays[Mesh.ARRAY_COLOR] != null:
		var colours: PackedColorArray = arrays[Mesh.ARRAY_COLOR]
		attributes["COLOR_0"] = _gltf.add_floats(colours.to_byte_array(), 4)
	return primitive


static func _kind_of(mesh: Mesh, surface: int) -> Mesh.PrimitiveType:
	if mesh is ArrayMesh:
		return (mesh as ArrayMesh).surface_get_primitive_type(surface)
	var stored := RenderingServer.mesh_get_surface(mesh.get_rid(), surface)
	return stored.get("primitive", Mesh.PRIMITIVE_POINTS)


static func _unstrip(strip: PackedInt32Array) -> PackedInt32Array:
	var corners := PackedInt32Array()
	for first in strip.size() - 2:
		var odd := first % 2
		corners.append_array([strip[first + odd], strip[first + 1 - odd], strip[first + 2]])
	return corners
