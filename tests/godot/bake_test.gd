extends "suite.gd"
# What each kind of node stops, and what it is called.

const BARRIER := Vector3(4, 1.1, 0.5)
const WALL := Vector3(4, 3, 0.5)


# Says what is stopped on a level line along Z, through a place on the floor.
func stops(at: Vector3) -> String:
	var from := at + Vector3.BACK * 2.5
	var to := at + Vector3.FORWARD * 2.5
	var walk := region.runtime.walk_straight({"from": from}, to)
	var sight := region.test_sight(from + Vector3.UP * 0.7, to + Vector3.UP * 0.7)
	var stopped := PackedStringArray()
	if walk["status"] != "reached":
		stopped.append("bodies" if walk["status"] == "blocked" else str(walk["status"]))
	if sight != CoverRegion3D.Sight.CLEAR:
		stopped.append("sight")
	return " and ".join(stopped) if stopped else "nothing"


# Gives each of up to 24 things a place of its own.
static func slot(index: int) -> Vector3:
	return Vector3(index % 6 * 5.5 - 14, 0, floori(index / 6.0) * 8 - 12)


func check_slots(wanted: Array[String]) -> void:
	await bake()
	for index in wanted.size():
		check_equal(stops(slot(index)), wanted[index], "what slot %d stops" % index)


# Every point of the object must stand 0.4 m from a face of one of these boxes, and each must have some.
func check_points_ring(object: String, size: Vector3, boxes: Array[Transform3D]) -> void:
	var ringed := {}
	for point: Dictionary in points_behind(object):
		var ahead: Vector3 = point["position"] + point["facing"] * 0.45 + Vector3.UP * 0.5
		var index := boxes.find_custom(
			func(box: Transform3D) -> bool: return AABB(-size / 2, size).has_point(box.affine_inverse() * ahead)
		)
		check(index >= 0, "the point at %s faces a box" % point["position"])
		ringed[index] = true
	check_equal(ringed.size(), boxes.size(), "the number of boxes with points")


func test_collision_stops_bodies_and_what_is_drawn_stops_sight() -> void:
	add_floor()
	region.collision_mask = 1
	region.sight_mask = 1
	var walls: Array[CollisionObject3D] = []
	for index in 10:
		walls.append(add_box("Wall%d" % index, WALL, slot(index)))
	walls[1].visible = false
	walls[2].get_child(1).free()
	(walls[3].get_child(1) as CollisionShape3D).disabled = true
	walls[4].collision_layer = 2
	(walls[5].get_child(0) as MeshInstance3D).layers = 2
	(walls[6].get_child(0) as MeshInstance3D).cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
	(walls[7].get_child(0) as MeshInstance3D).visibility_range_begin = 50
	(walls[8].get_child(0) as MeshInstance3D).visibility_range_end = 50
	(walls[8].get_child(0) as MeshInstance3D).visibility_range_begin = 1
	walls[9].name = "Wall_Collision"
	add_mesh("Curtain", WALL, slot(10) + Vector3.UP)
	add_mesh("Rock", WALL, slot(11) + Vector3.UP).set_meta(&"blocks", true)
	await check_slots([
		"bodies and sight", "bodies", "sight", "sight", "sight", "bodies", "bodies", "bodies",
		"bodies and sight", "bodies and sight", "sight", "bodies and sight",
	])
	check(points_behind("Wall1").is_empty(), "an invisible wall gives no cover")


func test_a_level_whose_walls_have_no_collision_is_told_so() -> void:
	add_floor()
	add_mesh("Barrier", BARRIER, Vector3.UP * BARRIER.y / 2)
	await bake()
	check("only if it has collision" in "".join(region._get_configuration_warnings()), "the warning names the cause")


func test_what_moves_is_no_scenery() -> void:
	add_floor()
	add_box("Guard", WALL, slot(0), scene, CharacterBody3D.new())
	add_box("Barrel", WALL, slot(1), scene, RigidBody3D.new())
	add_box("Pickup", WALL, slot(2), scene, Area3D.new())
	add_box("Piston", WALL, slot(3), scene, AnimatableBody3D.new())
	add_box("Shield", WALL, slot(4), add(CharacterBody3D.new(), "Knight"))
	add_box("Wall", WALL, slot(5), add(Area3D.new(), "Room"))
	add_box("Wreck", WALL, slot(6), scene, RigidBody3D.new()).set_meta(&"ignore", false)
	add_box("Ghost", WALL, slot(7)).set_meta(&"ignore", true)
	var preview: SubViewport = add(SubViewport.new(), "Preview")
	preview.own_world_3d = true
	add_box("Elsewhere", WALL, slot(8), preview)
	await check_slots([
		"nothing", "nothing", "nothing", "nothing", "nothing",
		"bodies and sight", "bodies and sight", "nothing", "nothing",
	])


func test_every_shape_stops_bodies_where_physics_has_it() -> void:
	add_floor()
	var sphere := SphereShape3D.new()
	sphere.radius = 1.2
	var cube := box_mesh(Vector3(2, 2, 2))
	var shapes: Array[Shape3D] = [
		sphere, CapsuleShape3D.new(), CylinderShape3D.new(), cube.create_convex_shape(), cube.create_trimesh_shape()
	]
	for index in shapes.size():
		add_shape(shapes[index], add(StaticBody3D.new(), "", slot(index) + Vector3.UP))
	var polygon := CollisionPolygon3D.new()
	polygon.polygon = [Vector2(-2, 0), Vector2(2, 0), Vector2(2, 3), Vector2(0, 2), Vector2(-2, 3)]
	add(polygon, "", Vector3.ZERO, add(StaticBody3D.new(), "", slot(5)))
	add_shape(SeparationRayShape3D.new(), add(StaticBody3D.new(), "", slot(6) + Vector3.UP))
	await check_slots(["bodies", "bodies", "bodies", "bodies", "bodies", "bodies", "nothing"])
	for index in 6:
		var from := slot(index) + Vector3.BACK * 2.5
		var end: Vector3 = region.runtime.walk_straight({"from": from}, slot(index))["position"]
		var ray := PhysicsRayQueryParameters3D.create(from + Vector3.UP, slot(index) + Vector3.UP)
		var surface: Vector3 = root.world_3d.direct_space_state.intersect_ray(ray)["position"]
		check(
			absf(end.z - surface.z - 0.35) < 0.25, "a body stops a radius from shape %d: %s, %s" % [index, end, surface]
		)


func test_an_endless_plane_is_ground() -> void:
	add_shape(WorldBoundaryShape3D.new(), add(StaticBody3D.new(), "Ground", Vector3(0, 2, 0)))
	var box := add_box("Barrier", BARRIER, Vector3(30, 2, -40))
	await bake()
	check_points_ring("Barrier", BARRIER, [box.transform])


func test_a_floor_that_collides_from_behind_may_lie_face_down() -> void:
	var sheet := PlaneMesh.new()
	sheet.size = Vector2(20, 20)
	var shape := sheet.create_trimesh_shape()
	shape.backface_collision = true
	add_shape(shape, add(StaticBody3D.new(), "Ground")).rotation.x = PI
	var box := add_box("Barrier", BARRIER)
	await bake()
	check_points_ring("Barrier", BARRIER, [box.transform])


func test_a_height_map_is_where_physics_has_it_and_hides() -> void:
	var map := HeightMapShape3D.new()
	map.map_width = 21
	map.map_depth = 15
	var heights := PackedFloat32Array()
	for row in map.map_depth:
		for column in map.map_width:
			heights.append(0.2 * column + 0.1 * row + (3.0 if row == 4 else 0.0))
	heights[-1] = NAN
	map.map_data = heights
	var terrain: StaticBody3D = add(StaticBody3D.new(), "Terrain", Vector3(5, -1, 3))
	terrain.rotation.y = 0.5
	add_shape(map, terrain).scale = Vector3.ONE * 1.5
	await bake()
	for local: Vector3 in [Vector3(-9, 0, 3), Vector3(8, 0, 6), Vector3(2, 0, -9)]:
		var above := terrain.transform * local + Vector3.UP * 20
		var ray := PhysicsRayQueryParameters3D.create(above, above + Vector3.DOWN * 40)
		var surface: Vector3 = root.world_3d.direct_space_state.intersect_ray(ray)["position"]
		check(
			region.runtime.nearest_ground(surface, 1, 0).distance_to(surface) < 0.25, "there is ground at %s" % surface
		)
		check_equal(
			region.test_sight(above, surface + Vector3.UP * 0.02), CoverRegion3D.Sight.CLEAR, "sight to just above it"
		)
		check_equal(
			region.test_sight(above, surface + Vector3.DOWN * 0.02),
			CoverRegion3D.Sight.BLOCKED,
			"sight to just under it",
		)


func test_csg_is_its_combined_shape() -> void:
	add_floor()
	var boxes: Array[CSGBox3D] = []
	for index in 4:
		boxes.append(add(CSGBox3D.new(), "Wall%d" % index, slot(index) + Vector3.UP * 1.5))
		boxes[-1].size = WALL
		boxes[-1].use_collision = index != 2
	var arch: CSGBox3D = add(CSGBox3D.new(), "Arch", Vector3.DOWN * 0.5, boxes[1])
	arch.size = Vector3(1.5, 2.4, 2)
	arch.operation = CSGShape3D.OPERATION_SUBTRACTION
	arch.set_meta(&"health", 5)
	boxes[3].visible = false
	await check_slots(["bodies and sight", "nothing", "sight", "bodies"])
	check_points_ring("Wall0", WALL, [boxes[0].transform])
	check("'Wall1/Arch' is merged" in "".join(region._get_configuration_warnings()), "lost metadata is warned of")


func test_a_moved_grid_map_keeps_its_cells_in_place() -> void:
	add_floor()
	var offset := Transform3D(Basis.IDENTITY, Vector3(0.5, BARRIER.y / 2, 0.25))
	var library := MeshLibrary.new()
	library.create_item(3)
	library.set_item_mesh(3, box_mesh(BARRIER))
	library.set_item_mesh_transform(3, offset)
	library.set_item_shapes(3, [box_shape(BARRIER), offset])
	var grid: GridMap = add(GridMap.new(), "Grid", Vector3(3, 0, -2), add(Node3D.new(), "Town", Vector3(-1, 0, 1)))
	grid.rotation.y = 0.4
	grid.mesh_library = library
	grid.cell_size = Vector3(4, 2, 4)
	grid.cell_center_y = false
	var turn := Basis(Vector3.UP, PI / 2)
	grid.set_cell_item(Vector3i(1, 0, 1), 3)
	grid.set_cell_item(Vector3i(-2, 0, -1), 3, grid.get_orthogonal_index_from_basis(turn))
	await bake()
	check_points_ring("Town/Grid", BARRIER, [
		grid.global_transform * Transform3D(Basis.IDENTITY, Vector3(6, 0, 6)) * offset,
		grid.global_transform * Transform3D(turn, Vector3(-6, 0, -2)) * offset,
	])


func test_a_moved_multimesh_keeps_its_instances_in_place_and_shared() -> void:
	add_floor()
	var multimesh := MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_colors = true
	multimesh.mesh = box_mesh(BARRIER)
	multimesh.instance_count = 4
	multimesh.buffer = [
		1, 0, 0, 6, 0, 1, 0, 0.55, 0, 0, 1, 0, 1, 1, 1, 1,
		0, 0, 1, -6, 0, 1, 0, 0.55, -1, 0, 0, 3, 1, 1, 1, 1,
		0, 0, 0, 0, 0, 0, 0, 0.55, 0, 0, 0, 8, 1, 1, 1, 1,
		1, 0, 0, 0, 0, 1, 0, 0.55, 0, 0, 1, -8, 1, 1, 1, 1,
	]
	multimesh.visible_instance_count = 3
	var node: MultiMeshInstance3D = add(MultiMeshInstance3D.new(), "Barriers", Vector3(2, 0, 1))
	node.rotation.y = -0.3
	node.multimesh = multimesh
	await bake()
	check_points_ring("Barriers", BARRIER, [
		node.transform.translated_local(Vector3(6, 0.55, 0)),
		node.transform * Transform3D(Basis(Vector3.UP, PI / 2), Vector3(-6, 0.55, 3)),
	])
	var written := FileAccess.get_file_as_bytes(region._baker._work_file("scene.glb"))
	var document: Dictionary = JSON.parse_string(written.slice(20, 20 + written.decode_u32(12)).get_string_from_utf8())
	check_equal(len(document["meshes"]), 2, "the number of meshes, with the floor's")


func test_a_blockout_with_no_collision_stands_in_for_it() -> void:
	add_mesh("Floor", Vector3(20, 1, 20), Vector3.DOWN / 2)
	var mirrored := add_mesh("Barrier", BARRIER, Vector3.UP * BARRIER.y / 2)
	mirrored.scale.x = -1
	await bake()
	check_points_ring("Barrier", BARRIER, [mirrored.transform])


func test_materials_decide_what_is_seen_through() -> void:
	add_floor()
	var holes := Image.create_empty(64, 64, false, Image.FORMAT_RGBA8)
	holes.fill_rect(Rect2i(0, 32, 64, 32), Color.WHITE)
	var materials: Array[Material] = []
	for index in 4:
		var material := StandardMaterial3D.new()
		material.albedo_color.a = 0.2 if index < 2 else 1.0
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA if index > 0 else BaseMaterial3D.TRANSPARENCY_DISABLED
		material.albedo_texture = ImageTexture.create_from_image(holes) if index >= 2 else null
		material.uv1_offset.y = 0.5 if index == 3 else 0.0
		materials.append(material)
	for line: String in ["// ALPHA = 0.5;\n", "ALPHA = COLOR.a;", "ALPHA = UV.x;"]:
		var material := ShaderMaterial.new()
		material.shader = Shader.new()
		material.shader.code = "shader_type spatial; void fragment() { %s }" % line
		materials.append(material)
	for index in materials.size():
		var pane: MeshInstance3D = add_box("Panel%d" % index, Vector3(4, 3, 0.05), slot(index)).get_child(0)
		var quad := QuadMesh.new()
		quad.size = Vector2(4, 3)
		pane.mesh = quad
		pane.set_surface_override_material(0, materials[index])
	scene.get_node("Panel6").set_meta(&"hides", true)
	await check_slots(
		["bodies and sight", "bodies", "bodies and sight", "bodies", "bodies and sight", "bodies", "bodies and sight"]
	)
	var warnings := region._get_configuration_warnings()
	check(warnings.size() == 1 and "Panel5" in warnings[0], "only the doubtful shader is warned of: %s" % warnings)


func test_objects_are_known_by_their_paths() -> void:
	add_floor()
	var props := add(Node3D.new(), "Props")
	var crate := add_box("Crate", BARRIER, slot(0), props)
	var imported := add_mesh("Imported", BARRIER, slot(1) + Vector3.UP * 0.55, props)
	var its_body: StaticBody3D = add(StaticBody3D.new(), "", Vector3.ZERO, imported)
	add_shape(box_shape(BARRIER), its_body)
	its_body.set_meta(&"health", 30)
	var town := add(StaticBody3D.new(), "Town")
	var chest := add(StaticBody3D.new(), "Chest")
	chest.set_meta(&"health", 20)
	for index in range(2, 6):
		var body := town if index < 4 else chest
		add_mesh("Part%d" % index, BARRIER, slot(index) + Vector3.UP * 0.55, body)
		add_shape(box_shape(BARRIER), body, slot(index) + Vector3.UP * 0.55)
	var prefab := add(Node3D.new(), "Küste $(x) `木箱`", slot(6))
	var nameless := add_box("", BARRIER, Vector3.ZERO, prefab)
	crate.set_meta(&"health", 10)
	prefab.set_meta(&"extras", {"health": 40})
	await bake()

	var objects := {}
	for point: Dictionary in points():
		objects[point["object"]] = point["health"]
	check_equal(objects, {
		"Props/Crate": 10.0, "Props/Imported": 30.0, "Town/Part2": INF,
		"Town/Part3": INF, "Chest": 20.0, "Küste $(x) `木箱`": 40.0,
	}, "each object's health")
	check_equal(region._get_configuration_warnings(), PackedStringArray(), "the warnings")
	crate.add_child(MeshInstance3D.new())  # A bullet hole.
	var hit: Array[Node] = [crate, its_body, town, chest, nameless]
	check_equal(hit.map(region.damage.bind(1)), [9.0, 29.0, INF, 19.0, 39.0], "the health left where a ray hits")


func test_metadata_zones_seeds_and_a_config_reach_the_bake() -> void:
	add_floor()
	var nest := add(Node3D.new(), "Nest")
	nest.set_meta(&"tags", PackedStringArray(["sniper", "north"]))
	add_box("Bags", BARRIER, slot(0), nest).set_meta(&"surface", "sandbag")
	add_box("Forbidden", BARRIER, slot(1))
	add_box("Favoured", BARRIER, slot(2))
	add_box("Ruled", BARRIER, slot(3), nest)
	add_box("Marked", BARRIER, slot(4))
	add_box("Mistyped", BARRIER, slot(5)).set_meta(&"health", "lots")
	add_box("Roof", Vector3(10, 3, 10), slot(20))
	add_box("Chimney", BARRIER, slot(20) + Vector3.UP * 3)
	var zones: Array[CoverZone3D] = [add(CoverZone3D.new(), "", slot(1)), add(CoverZone3D.new(), "", slot(2))]
	for zone in zones:
		zone.size = Vector3(3, 2, 5.2)
		zone.rotation.y = PI / 2
	zones[0].forbid = true
	zones[1].favour = 0.5
	add_shape(box_shape(Vector3(5.2, 2, 3)), add(Area3D.new(), "CB_Forbid", slot(4)))
	add(CoverSeed3D.new(), "", Vector3(0, 0, -5))
	region.config = "res://baked/rules.json"
	FileAccess.open(region.config, FileAccess.WRITE).store_string(
		'{"rules": [{"object": "Nest/Rul*", "surface": "metal"}]}'
	)
	await bake()

	check_equal(points_behind("Nest/Bags")[0]["surface"], "sandbag", "the surface by metadata")
	check(
		points_behind("Nest/Bags")[0]["tags"] & region.runtime.find_tag("sniper") != 0, "a child has its parent's tag"
	)
	check_equal(points_behind("Nest/Ruled")[0]["surface"], "metal", "the surface by a rule")
	check_equal(points_behind("Favoured")[0]["favour"], 0.5, "the zone's favour")
	for object: String in ["Forbidden", "Marked", "Chimney"]:
		check_equal(points_behind(object), [], "the cover of " + object)
	var warnings := region._get_configuration_warnings()
	check(
		warnings.size() == 1 and "Mistyped" in warnings[0] and "lots" in warnings[0],
		"the bad value is warned of: %s" % warnings,
	)


func test_bounds_and_bodies() -> void:
	add_floor()
	add_box("Low", BARRIER, slot(0))
	add_box("High", WALL, slot(1))
	add_box("Outside", BARRIER, slot(23))
	region.bounds = AABB(Vector3(-18, -1, -18), Vector3(16, 5, 16))
	region.bodies = [CoverBody.new(), null, CoverBody.new()]
	check(not await region.bake() and "Two bodies" in region._baker.summary, "two bodies of one name are refused")
	region.bodies[2].name = "-- ogre"
	region.bodies[2].height = 3.2
	await bake()
	check(points_behind("Low") and points_behind("Outside").is_empty(), "only what is within bounds has cover")
	var for_ogres := region.runtime.points_within(Vector3.ZERO, 100, region.runtime.find_body("-- ogre"))
	check(
		for_ogres and for_ogres.all(func(point: Dictionary) -> bool: return point["object"] == "High"),
		"an ogre needs the high wall",
	)


func test_a_rebake_redoes_only_what_changed() -> void:
	add_box("Floor", Vector3(70, 1, 30), Vector3.DOWN)
	var crate := add_box("Crate", BARRIER, Vector3(28, 0, 9))
	await bake()
	await bake()
	check(" 0 of " in region._baker.summary, "nothing is rebuilt: " + region._baker.summary)
	crate.position.x += 1
	await bake()
	check(" 1 of " in region._baker.summary, "one tile is rebuilt: " + region._baker.summary)
	check_points_ring("Crate", BARRIER, [crate.transform])


func test_a_cancelled_or_failed_bake_keeps_the_cover() -> void:
	add_floor()
	add_box("Crate", BARRIER)
	await bake()
	var before := region.cover.bytes
	var plain := add_box("Plain", Vector3(3000, 1, 3000), Vector3.DOWN * 5)
	region.bake_progressed.connect(func(stage: String, _share: float) -> void:
		if stage == "cover":
			region.cancel_bake())
	check(not await region.bake() and not region.is_baking(), "the bake stops at its first tile")
	check_equal(region._baker.summary, "Cancelled.", "its outcome")

	plain.free()
	region.corrections = '{"pionts": []}'
	check(not await region.bake(), "a wrong config fails")
	check("pionts" in region._get_configuration_warnings()[0], "the warning names the key")
	check_equal(FileAccess.get_file_as_bytes(region.cover.resource_path), before, "the file")
	check(region.has_cover(), "the region still has its cover")


func test_an_unsaved_scene_and_a_damaged_file_are_explained() -> void:
	check("Press Bake" in region._get_configuration_warnings()[0], "a new region asks for a bake")
	scene.scene_file_path = ""
	check(not await region.bake() and "Save the scene" in region._get_configuration_warnings()[0], "it asks for a save")
	var data := CoverData.new()
	data.bytes = "not a baked file".to_utf8_buffer()
	region.cover = data
	check_error("cannot be loaded")
	check(not region.has_cover(), "it has no cover")
