extends RefCounted
# Fires a ray, and draws its tracer.

# These are physics layers, as bits.
const SCENERY := 1
const PLAYER := 2
const SOLDIERS := 4

const RANGE := 60.0
const TRACER_SECONDS := 0.2
const TRACER_WIDTH := 0.08


# Returns what was hit, of the scenery and the `targets`' hit boxes, or null.
static func fire(shooter: Node3D, muzzle: Vector3, toward: Vector3, targets: int, colour: Color) -> Node:
	var end := muzzle + muzzle.direction_to(toward) * RANGE
	var ray := PhysicsRayQueryParameters3D.create(muzzle, end, SCENERY | targets)
	ray.collide_with_areas = true
	var hit := shooter.get_world_3d().direct_space_state.intersect_ray(ray)
	end = hit.get("position", end)
	_draw_tracer(shooter.get_parent(), muzzle, end, colour)
	return hit.get("collider")


static func _draw_tracer(parent: Node, from: Vector3, to: Vector3, colour: Color) -> void:
	var glow := StandardMaterial3D.new()
	glow.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	glow.albedo_color = colour
	var streak := BoxMesh.new()
	streak.size = Vector3(TRACER_WIDTH, from.distance_to(to), TRACER_WIDTH)
	streak.material = glow
	var tracer := MeshInstance3D.new()
	tracer.mesh = streak
	tracer.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	parent.add_child(tracer)
	tracer.global_transform = Transform3D(Quaternion(Vector3.UP, from.direction_to(to)), (from + to) / 2)
	var fade := tracer.create_tween()
	fade.tween_property(tracer, ^"scale", Vector3(0.1, 1, 0.1), TRACER_SECONDS)
	fade.tween_callback(tracer.queue_free)
