extends SceneTree
# Reads the file that bake.gd wrote for a scene with no region, and its export as a scene of markers.
# Then it plays the demo as it came.


func _initialize() -> void:
	await process_frame
	var region := CoverRegion3D.new()
	region.cover = load("res://level.cover")
	var points := region.runtime.points_within(Vector3.ZERO, 100, 0)
	region.free()
	var is_at_barrier := func(point: Dictionary) -> bool:
		var feet: Vector3 = point["position"]
		return point["object"] == "Barrier" and absf(feet.x - 10) < 2.1 and absf(feet.z - 3) < 0.6

	var exported: PackedScene = load("res://markers.tscn")
	root.add_child(exported.instantiate())
	var markers := get_nodes_in_group(&"cover_points")
	var has_marker := func(point: Dictionary) -> bool: return markers.any(_stands_for.bind(point))

	change_scene_to_file("res://addons/coverbake/demo/demo.tscn")
	await create_timer(8).timeout
	var agents := current_scene.find_children("*", "CoverAgent3D", true, false)
	var settled := agents.filter(func(agent: CoverAgent3D) -> bool: return agent.is_in_cover())
	var passes := points.size() >= 6 and points.all(is_at_barrier) and not settled.is_empty()
	passes = passes and markers.size() == points.size() and points.all(has_marker)
	var outcome := ["passes" if passes else "fails", points.size(), settled.size()]
	print("The new project %s: %d points, and %d soldiers in cover" % outcome)
	quit(0 if passes else 1)


static func _stands_for(marker: Marker3D, point: Dictionary) -> bool:
	var feet: Vector3 = point["position"]
	var facing: Vector3 = point["facing"]
	return marker.global_position.distance_to(feet) < 0.001 and facing.dot(-marker.global_basis.z) > 0.999
