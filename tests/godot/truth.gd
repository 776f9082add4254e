extends SceneTree
# Judges a scene's baked points by Godot's physics rays alone. The tests and their measures are those
# of docs/quality.md, for the default human. Collision has no material, so that is not tested.
#
#     godot --headless --script truth.gd -- res://level.tscn res://level.cover

const LEAST_TRUE_SHARE := 0.99
const EVERYWHERE := 200_000.0

# These are in metres.
const GROUND_SLACK := 0.15
const ROOM := 0.25
const SHOULDER := 0.22
const COVER_REACH := 1.0
const HEIGHT_SLACK := 0.12
const HEIGHT_CAP := 2.0
const CLEAR_AHEAD := 2.0
const CLIMB := 0.5

var _space: PhysicsDirectSpaceState3D


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var packed: PackedScene = load(arguments[0])
	var scene := packed.instantiate()
	_keep_scenery(scene)
	root.add_child(scene)
	for frame in 5:
		await physics_frame
	_space = root.world_3d.direct_space_state

	var runtime := CoverRuntime.new()
	runtime.load(FileAccess.get_file_as_bytes(arguments[1]))
	var points := runtime.points_within(Vector3.ZERO, EVERYWHERE, 0)
	var true_count := 0
	for point: Dictionary in points:
		var fault := _fault_of(point)
		if fault:
			print("false: %s at %s, behind %s" % [fault, point["position"], point["object"]])
		else:
			true_count += 1
	var share := float(true_count) / maxi(points.size(), 1)
	print("%s: %d of %d points are true (%.2f%%)" % [arguments[0], true_count, points.size(), 100 * share])
	quit(0 if share >= LEAST_TRUE_SHARE else 1)


static func _keep_scenery(node: Node) -> void:
	node.set_script(null)
	if node is PhysicsBody3D and node is not StaticBody3D:
		(node as PhysicsBody3D).collision_layer = 0
	for child in node.get_children():
		_keep_scenery(child)


func _fault_of(point: Dictionary) -> String:
	var feet: Vector3 = point["position"]
	var facing: Vector3 = point["facing"]
	var height: float = point["height"]
	var muzzles: Dictionary = point["muzzles"]
	if not _has_ground(feet, GROUND_SLACK):
		return "no ground"
	if not _has_room(feet):
		return "no room"
	if _shelter(feet, facing, 0.2, 0.85) <= 0.5:
		return "no shelter"
	if point["type"] == CoverStance.Type.HIGH and _shelter(feet, facing, 1, 1.65) <= 0.5:
		return "not high"
	if point["type"] == CoverStance.Type.LOW and _shelter(feet, facing, 1, 1.65) == 1:
		return "not low"
	if _shelter(feet, facing, height - HEIGHT_SLACK, height - HEIGHT_SLACK) == 0:
		return "lower than it says"
	if height + HEIGHT_SLACK < HEIGHT_CAP and _shelter(feet, facing, height + HEIGHT_SLACK, height + HEIGHT_SLACK) == 1:
		return "higher than it says"
	for muzzle: Vector3 in muzzles.values():
		if _is_blocked(Vector3(feet.x, muzzle.y, feet.z), muzzle) or _is_blocked(muzzle, muzzle + facing * CLEAR_AHEAD):
			return "a blocked muzzle"
		if not _has_ground(Vector3(muzzle.x, feet.y, muzzle.z), CLIMB + GROUND_SLACK):
			return "a lean over nothing"
	return ""


func _has_ground(feet: Vector3, slack: float) -> bool:
	return _is_blocked(feet + Vector3.UP * slack, feet + Vector3.DOWN * slack)


# A ray that starts inside a convex shape is blocked too.
func _has_room(feet: Vector3) -> bool:
	for up: float in [0.65, 1.15, 1.65]:
		for step in 12:
			var axis := feet + Vector3.UP * up
			if _is_blocked(axis, axis + Vector3.RIGHT.rotated(Vector3.UP, TAU * step / 12) * ROOM):
				return false
	return not _is_blocked(feet + Vector3.UP * CLIMB, feet + Vector3.UP * 1.7)


# Returns the share of a grid of 5 by 6 rays that is blocked.
func _shelter(feet: Vector3, facing: Vector3, bottom: float, top: float) -> float:
	var blocked := 0
	for row in 6:
		for column in 5:
			var aside := Vector3.UP.cross(facing) * lerpf(-SHOULDER, SHOULDER, column / 4.0)
			var from := feet + aside + Vector3.UP * lerpf(bottom, top, row / 5.0)
			blocked += int(_is_blocked(from, from + facing * COVER_REACH))
	return blocked / 30.0


func _is_blocked(from: Vector3, to: Vector3) -> bool:
	var ray := PhysicsRayQueryParameters3D.create(from, to)
	ray.hit_from_inside = true
	return not from.is_equal_approx(to) and not _space.intersect_ray(ray).is_empty()
