@tool
extends RefCounted
# Finds what the cursor is on. Places are in the region's space.

const MOST_PIXELS_FROM_POINT := 20.0
const MOST_METRES := 4000.0
const METRES_OFF_SURFACE := 0.05
# A point that lies this far behind what the cursor is on is out of sight.
const MOST_METRES_BEHIND := 2.0


# Returns Vector3.INF if the cursor is on nothing.
static func place_under(region: CoverRegion3D, camera: Camera3D, cursor: Vector2) -> Vector3:
	var eye := camera.project_ray_origin(cursor)
	var ahead := camera.project_ray_normal(cursor)
	var metres := _metres_to_baked(region, eye, ahead)
	if not is_finite(metres):  # The scene may not have been baked here.
		var ray := PhysicsRayQueryParameters3D.create(eye, eye + ahead * MOST_METRES, region.collision_mask)
		var hit := region.get_world_3d().direct_space_state.intersect_ray(ray)
		if hit.is_empty():
			return Vector3.INF
		var surface: Vector3 = hit["position"]
		metres = eye.distance_to(surface)
	return region.get_cover_transform().inverse() * (eye + ahead * (metres - METRES_OFF_SURFACE))


# Returns the runtime's point, or an empty dictionary.
static func point_under(region: CoverRegion3D, body: String, camera: Camera3D, cursor: Vector2) -> Dictionary:
	if not region.has_cover():
		return {}
	var to_global := region.get_cover_transform()
	var eye := camera.project_ray_origin(cursor)
	var reach := minf(
		_metres_to_baked(region, eye, camera.project_ray_normal(cursor)) + MOST_METRES_BEHIND, MOST_METRES
	)
	var nearest := {}
	var least := MOST_PIXELS_FROM_POINT * EditorInterface.get_editor_scale()
	var body_index := maxi(region.runtime.find_body(body), 0)
	for point: Dictionary in region.runtime.points_within(to_global.inverse() * eye, reach, body_index):
		var feet: Vector3 = to_global * point["position"]
		var pixels := INF if camera.is_position_behind(feet) else camera.unproject_position(feet).distance_to(cursor)
		if pixels < least:
			nearest = point
			least = pixels
	return nearest


# The baked file knows what is drawn, so a click passes through invisible walls as the eye does.
static func _metres_to_baked(region: CoverRegion3D, eye: Vector3, ahead: Vector3) -> float:
	var clear := 0.0
	var blocked := MOST_METRES
	if region.test_sight(eye, eye + ahead * blocked) != CoverRegion3D.Sight.BLOCKED:
		return INF
	while blocked - clear > METRES_OFF_SURFACE:
		var middle := (clear + blocked) / 2
		if region.test_sight(eye, eye + ahead * middle) == CoverRegion3D.Sight.BLOCKED:
			blocked = middle
		else:
			clear = middle
	return clear
