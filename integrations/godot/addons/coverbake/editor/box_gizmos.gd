@tool
extends EditorNode3DGizmoPlugin
# Outlines a region's bounds, a zone and an obstacle. Each face of a box has a handle.

const COLOUR := Color("ffd166")
const CIRCLE_SEGMENTS := 32
const FACES := 6
const SMALLEST_METRES := 0.01
const METRES_ALONG_DRAG := 4000.0


func _init() -> void:
	create_material("outline", COLOUR)
	create_handle_material("handles")


func _get_gizmo_name() -> String:
	return "Cover Volumes"


func _has_gizmo(node: Node3D) -> bool:
	return node is CoverRegion3D or node is CoverZone3D or node is CoverObstacle3D


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	var node := gizmo.get_node_3d()
	var obstacle := node as CoverObstacle3D
	var ends := PackedVector3Array()
	if obstacle != null and obstacle.kind != CoverObstacle3D.Kind.BOX:
		var is_capsule := obstacle.kind == CoverObstacle3D.Kind.CAPSULE
		ends = _capsule(obstacle.radius, maxf(obstacle.height / 2 - obstacle.radius, 0) if is_capsule else 0.0)
	elif _box_of(node).has_volume():
		var box := _box_of(node)
		ends = _edges(box)
		var handles := PackedVector3Array()
		for face in FACES:
			handles.append(box.get_center() + _outward(face) * box.size / 2)
		gizmo.add_handles(handles, get_material("handles", gizmo), [])
	if ends:
		gizmo.add_lines(ends, get_material("outline", gizmo))
		gizmo.add_collision_segments(ends)


func _get_handle_name(gizmo: EditorNode3DGizmo, _face: int, _secondary: bool) -> String:
	return _property_of(gizmo.get_node_3d()).capitalize()


func _get_handle_value(gizmo: EditorNode3DGizmo, _face: int, _secondary: bool) -> Variant:
	return gizmo.get_node_3d().get(_property_of(gizmo.get_node_3d()))


func _set_handle(gizmo: EditorNode3DGizmo, face: int, _secondary: bool, camera: Camera3D, cursor: Vector2) -> void:
	var node := gizmo.get_node_3d()
	var box := _box_of(node)
	var to_local := node.global_transform.affine_inverse()
	var eye := camera.project_ray_origin(cursor)
	var far := eye + camera.project_ray_normal(cursor) * METRES_ALONG_DRAG
	var rail := _outward(face) * METRES_ALONG_DRAG
	var middle := box.get_center()
	var dragged := Geometry3D.get_closest_points_between_segments(
		middle - rail, middle + rail, to_local * eye, to_local * far
	)[0]

	# A centred box grows at both faces, and bounds only at the one that is dragged.
	var axis := _outward(face).abs().max_axis_index()
	var growth := (dragged - middle).dot(_outward(face)) - box.size[axis] / 2
	var size := box.size
	size[axis] = maxf(size[axis] + (growth if node is CoverRegion3D else 2 * growth), SMALLEST_METRES)
	if node is CoverRegion3D:
		node.set(&"bounds", AABB(box.position + _outward(face).minf(0) * (size - box.size), size))
	else:
		node.set(&"size", size)


func _commit_handle(gizmo: EditorNode3DGizmo, _face: int, _secondary: bool, restore: Variant, cancel: bool) -> void:
	var node := gizmo.get_node_3d()
	var property := _property_of(node)
	if cancel:
		node.set(property, restore)
		return
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Resize " + node.name)
	history.add_do_property(node, property, node.get(property))
	history.add_undo_property(node, property, restore)
	history.commit_action()


static func _property_of(node: Node3D) -> String:
	return "bounds" if node is CoverRegion3D else "size"


static func _box_of(node: Node3D) -> AABB:
	if node is CoverRegion3D:
		return (node as CoverRegion3D).bounds
	var size: Vector3 = node.get(&"size")
	return AABB(-size / 2, size)


static func _outward(face: int) -> Vector3:
	var direction := Vector3.ZERO
	direction[face % 3] = 1 if face < 3 else -1
	return direction


# Two corners share an edge if their numbers differ in one bit.
static func _edges(box: AABB) -> PackedVector3Array:
	var ends := PackedVector3Array()
	for corner in 8:
		for bit: int in [1, 2, 4]:
			if corner & bit == 0:
				ends.append_array([box.get_endpoint(corner), box.get_endpoint(corner | bit)])
	return ends


# Draws a ring about each axis, with its upper and its lower half moved apart.
static func _capsule(radius: float, half_shaft: float) -> PackedVector3Array:
	var ends := PackedVector3Array()
	for axis in 3:
		for end in 2 * CIRCLE_SEGMENTS:
			var step := ceili(end / 2.0) % CIRCLE_SEGMENTS
			var spoke := _outward((axis + 1) % 3).rotated(_outward(axis), TAU * (step + 0.5) / CIRCLE_SEGMENTS)
			ends.append(spoke * radius + Vector3.UP * signf(snappedf(spoke.y, 0.001)) * half_shaft)
	return ends
