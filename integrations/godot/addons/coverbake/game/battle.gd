@tool
extends RefCounted
# What the agents of one region share: the runtime, the doors and the obstacles.

var runtime := CoverRuntime.new()
var is_loaded := false
var load_error := ""

var open_doors: Array[String] = []
var locked_doors: Array[String] = []
var locked_links: Array[Dictionary] = []

var _obstacles := {}
var _obstacles_frame := -1


# Returns the transform without its tilt and its scale. Cover is baked in such a space.
static func upright(transform: Transform3D) -> Transform3D:
	return Transform3D(Basis(Vector3.UP, yaw_of(transform.basis)), transform.origin)


static func yaw_of(basis: Basis) -> float:
	return atan2(-basis.x.z, basis.x.x)


# Returns the upright box that holds a box which may be tilted, as the runtime takes one.
static func upright_box(transform: Transform3D, size: Vector3) -> Dictionary:
	var basis := transform.basis
	# The yaw comes from an edge that lies nearly level, which in a box on its side is not X.
	var is_x_level := absf(basis.x.normalized().y) <= absf(basis.z.normalized().y)
	var yaw := yaw_of(basis) if is_x_level else atan2(basis.z.x, basis.z.z)
	var tilt := Transform3D(Basis(Vector3.UP, -yaw) * basis, Vector3.ZERO)
	var held := tilt * AABB(-size / 2, size)
	return {"center": transform.origin, "size": held.size, "yaw": rad_to_deg(yaw)}


func load_bytes(bytes: PackedByteArray) -> void:
	var error := runtime.load(bytes)
	is_loaded = error.is_empty()
	load_error = "" if bytes.is_empty() else error


# Returns a new situation that holds the doors and the obstacles. It is empty if there are none.
func situation(region: Node3D) -> Dictionary:
	var all := _obstacles_now(region).duplicate()
	if open_doors:
		all["open_doors"] = open_doors
	if locked_doors:
		all["locked_doors"] = locked_doors
	if locked_links:
		all["locked_links"] = locked_links
	return all


func may_close_paths(region: Node3D) -> bool:
	return _obstacles_now(region) or locked_doors or locked_links


func _obstacles_now(region: Node3D) -> Dictionary:
	if _obstacles_frame != Engine.get_physics_frames():
		_obstacles_frame = Engine.get_physics_frames()
		_obstacles = _gather_obstacles(region)
	return _obstacles


func _gather_obstacles(region: Node3D) -> Dictionary:
	var lists := {}
	var to_region := upright(region.global_transform).inverse()
	for obstacle: CoverObstacle3D in region.get_tree().get_nodes_in_group(CoverObstacle3D._GROUP):
		if not obstacle.enabled or obstacle.get_world_3d() != region.get_world_3d():
			continue
		var placed := to_region * obstacle.global_transform
		var radius := obstacle.radius * placed.basis.x.length()
		match obstacle.kind:
			CoverObstacle3D.Kind.BOX:
				_add(lists, "boxes", upright_box(placed, obstacle.size))
			CoverObstacle3D.Kind.CAPSULE:
				var half := Vector3.UP * maxf(obstacle.height / 2 - obstacle.radius, 0)
				_add(lists, "capsules", {"a": placed * -half, "b": placed * half, "radius": radius})
			CoverObstacle3D.Kind.DANGER:
				_add(lists, "dangers", {"center": placed.origin, "radius": radius})
	return lists


static func _add(lists: Dictionary, key: String, item: Dictionary) -> void:
	var list: Array = lists.get_or_add(key, [])
	list.append(item)
