@tool
extends RefCounted
# Writes collision shapes as those of the glTF extension OMI_physics_shape, each once.

const Gltf := preload("gltf.gd")

const NONE := -1
const LEAST_UPWARD_SHARE_OF_FLOOR := 0.7

var _gltf: Gltf
var _written: Dictionary[Shape3D, int] = {}
var _mean_normals: Dictionary[Shape3D, Vector3] = {}


func _init(gltf: Gltf) -> void:
	_gltf = gltf


# Returns NONE for a shape that has no surface, such as a ray. `basis` is how it is placed.
func index_of(shape: Shape3D, basis: Basis) -> int:
	var concave := shape as ConcavePolygonShape3D
	if concave != null and concave.backface_collision:
		shape = _face_up(concave, basis)
	if not _written.has(shape):
		var entry := _describe(shape)
		_written[shape] = _gltf.shapes.size() if entry else NONE
		if entry:
			_gltf.shapes.append(entry)
	return _written[shape]


# Returns the part of an endless plane that lies under a box.
static func plane_under(plane: Plane, box: AABB) -> ConcavePolygonShape3D:
	var middle := plane.project(box.get_center())
	var is_level := plane.normal.cross(Vector3.UP).is_zero_approx()
	var across := Vector3.RIGHT if is_level else plane.normal.cross(Vector3.UP).normalized()
	var along := across.cross(plane.normal)
	across *= across.abs().dot(box.size) / 2
	along *= along.abs().dot(box.size) / 2
	var corners: Array[Vector3] = [-across - along, across - along, across + along, along - across]
	var faces := PackedVector3Array()
	for corner: int in [0, 1, 2, 0, 2, 3]:
		faces.append(middle + corners[corner])
	var sheet := ConcavePolygonShape3D.new()
	sheet.set_faces(faces)
	return sheet


func _describe(shape: Shape3D) -> Dictionary:
	if shape is BoxShape3D:
		var size := (shape as BoxShape3D).size
		return _entry("box", {"size": [size.x, size.y, size.z]})
	if shape is SphereShape3D:
		return _entry("sphere", {"radius": (shape as SphereShape3D).radius})
	if shape is CapsuleShape3D or shape is CylinderShape3D:
		var measures := {"radius": shape.get(&"radius"), "height": shape.get(&"height")}
		return _entry("capsule" if shape is CapsuleShape3D else "cylinder", measures)
	if shape is ConvexPolygonShape3D:
		return _convex((shape as ConvexPolygonShape3D).points)
	if shape is ConcavePolygonShape3D:
		var faces := (shape as ConcavePolygonShape3D).get_faces()
		return _of_mesh("trimesh", _gltf.triangles(faces)) if faces else {}
	if shape is HeightMapShape3D:
		var map := shape as HeightMapShape3D
		var primitive := {}
		_gltf.do_later(_triangulate.bind(map.map_data, map.map_width, map.map_depth, primitive))
		return _of_mesh("trimesh", primitive)
	return {}


# The program makes the hull of a mesh's corners, so any triangles that use every point will do.
func _convex(points: PackedVector3Array) -> Dictionary:
	if points.size() < 3:
		return {}
	var corners := PackedInt32Array()
	for first in points.size() - 2:
		corners.append_array([first, first + 1, first + 2])
	return _of_mesh("convex", _gltf.triangles(points, corners))


# Ground is walked on from its front. A sheet that also collides from behind may lie face down.
func _face_up(shape: ConcavePolygonShape3D, basis: Basis) -> Shape3D:
	if not _mean_normals.has(shape):
		_mean_normals[shape] = _mean_normal(shape.get_faces())
	var normal := _mean_normals[shape]
	if (basis * normal).normalized().y * normal.length() > -LEAST_UPWARD_SHARE_OF_FLOOR:
		return shape
	var faces := shape.get_faces()
	faces.reverse()
	var turned := ConcavePolygonShape3D.new()
	turned.set_faces(faces)
	return turned


# Its length is 1 for a flat sheet, and 0 for a closed solid.
static func _mean_normal(faces: PackedVector3Array) -> Vector3:
	var sum := Vector3.ZERO
	var area := 0.0
	for first in range(0, faces.size() - 2, 3):
		var normal := (faces[first + 2] - faces[first]).cross(faces[first + 1] - faces[first])
		sum += normal
		area += normal.length()
	return sum / area if area > 0 else sum


# Samples are a unit apart, round the origin. One that is not a number makes a hole.
func _triangulate(heights: PackedFloat32Array, width: int, depth: int, into: Dictionary) -> void:
	var vertices := PackedVector3Array()
	var corners := PackedInt32Array()
	for row in depth:
		for column in width:
			var here := vertices.size()
			var height := heights[here] if is_finite(heights[here]) else 0.0
			vertices.append(Vector3(column - (width - 1) / 2.0, height, row - (depth - 1) / 2.0))
			if row == 0 or column == 0 or not is_finite(heights[here - 1] + heights[here - width]):
				continue
			if is_finite(heights[here - width - 1]):
				corners.append_array([here - width - 1, here - width, here - 1])
			if is_finite(heights[here]):
				corners.append_array([here - width, here, here - 1])
	into.merge(_gltf.triangles(vertices, corners if corners else PackedInt32Array([0, 0, 0])))


func _of_mesh(type: String, primitive: Dictionary) -> Dictionary:
	return _entry(type, {"mesh": _gltf.add("meshes", {"primitives": [primitive]})})


static func _entry(type: String, measures: Dictionary) -> Dictionary:
	return {"type": type, type: measures}
