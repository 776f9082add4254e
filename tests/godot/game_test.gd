extends "suite.gd"
# What a game does with a region and its agents.

const Enemy := preload("enemy.gd")

const BARRIER := Vector3(4, 1.1, 0.5)
const SPEED := 5.0
const MOST_FRAMES := 900

var threat: Node3D
var heard := PackedStringArray()


func add_agent(feet: Vector3) -> CoverAgent3D:
	var agent: CoverAgent3D = add(CoverAgent3D.new(), "", Vector3.ZERO, add(Node3D.new(), "", feet))
	agent.threats = [threat]
	for event: String in ["cover_reached", "target_reached", "compromised"]:
		agent.connect(event, func() -> void: heard.append(event))
	agent.door_reached.connect(func(door: Node) -> void: heard.append(door.name))
	agent.link_reached.connect(func(link: Dictionary) -> void: heard.append(str(link["kind"])))
	return agent


# The threat looks along +Z at a barrier on the origin.
func start_duel() -> CoverAgent3D:
	heard.clear()
	add_floor()
	add_box("Barrier", BARRIER).set_meta(&"health", 100)
	threat = add(Node3D.new(), "Threat", Vector3(0, 0, -12))
	await bake()
	return add_agent(Vector3(5, 0, 6))


# A wall along X parts the floor, and its only gap is on the origin.
func add_wall_with_gap(width: float) -> void:
	heard.clear()
	add_floor()
	threat = add(Node3D.new(), "Threat", Vector3(0, 0, -12))
	var walls := add(Node3D.new(), "Walls")
	for side: int in [-1, 1]:
		add_box("", Vector3(18, 3, 0.4), Vector3(side * (9 + width / 2), 0, 0), walls)


func feet_of(agent: CoverAgent3D) -> Vector3:
	return (agent.get_parent() as Node3D).global_position


func walk(agent: CoverAgent3D) -> void:
	var parent: Node3D = agent.get_parent()
	for frame in MOST_FRAMES:
		await physics_frame
		parent.global_position = parent.global_position.move_toward(agent.get_next_path_position(), SPEED / 60)
		if agent.is_navigation_finished():
			return
	check(false, "the agent arrives")


func wait(seconds: float) -> void:
	await create_timer(seconds, true, true).timeout


func is_ray_clear(from: Vector3, to: Vector3) -> bool:
	return root.world_3d.direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(from, to, 1)).is_empty()


func check_hidden_with_shot(agent: CoverAgent3D) -> void:
	var eye := threat.global_position + Vector3.UP * 1.6
	check(agent.is_in_cover() and agent.stance.hidden and agent.stance.has_shot(), "the agent is in cover, with a shot")
	var head := Vector3(feet_of(agent).x, scene.position.y + 0.8, feet_of(agent).z)
	check(not is_ray_clear(eye, head), "the threat does not see it")
	check(is_ray_clear(agent.stance.muzzle, eye), "its shot is clear")


func test_the_manuals_enemy_takes_cover_and_moves_when_it_is_flanked() -> void:
	await start_duel()
	var enemy := Enemy.new()
	enemy.collision_layer = 2
	enemy.player = threat
	var agent := CoverAgent3D.new()
	enemy.add_child(agent, true)
	agent.name = "CoverAgent3D"
	add(enemy, "Enemy", Vector3(5, 1.01, 6))  # Its origin is at its middle, as a new capsule's is.
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.3
	add_shape(capsule, enemy)
	await wait(3)
	check_hidden_with_shot(agent)
	threat.position.z = 12
	await wait(3)
	check_hidden_with_shot(agent)
	check(enemy.position.z < 0, "it has gone round the barrier")


func test_an_agent_signals_arrival_once_and_then_its_exposure_once() -> void:
	var agent := await start_duel()
	check(agent.find_cover() and not agent.is_in_cover(), "it sets off")
	await walk(agent)
	check_hidden_with_shot(agent)
	check_equal([agent.stance.object, agent.stance.shot], ["Barrier", CoverStance.Shot.POP_UP], "its cover")
	check(agent.find_cover() and agent.is_in_cover(), "it stays put")
	threat.position.z = 12
	await wait(1)
	check_equal(heard, PackedStringArray(["cover_reached", "compromised"]), "what it said")


func test_cover_moves_and_turns_with_its_level() -> void:
	var agent := await start_duel()
	scene.transform = Transform3D(Basis(Vector3.UP, 2), Vector3(100, 7, -50))
	await wait(0.1)
	agent.find_cover()
	await walk(agent)
	check_hidden_with_shot(agent)
	check(agent.stance.facing.dot(feet_of(agent).direction_to(threat.global_position)) > 0.9, "it faces the threat")


func test_claims_are_kept_apart_and_given_back() -> void:
	var first := await start_duel()
	var second := add_agent(feet_of(first))
	first.find_cover()
	var best := first.stance.point
	second.find_cover()
	check(second.stance.position.distance_to(first.stance.position) >= 0.6, "two agents stand apart")
	second.release_cover()
	first.get_parent().free()
	second.find_cover()
	check_equal(second.stance.point, best, "the point of an agent that has gone")


func test_a_squad_gets_as_much_cover_as_there_is() -> void:
	var squad: Array[CoverAgent3D] = [await start_duel()]
	for member in 11:
		squad.append(add_agent(Vector3(member - 5, 0, 8)))
	var covered := region.assign_squad(squad)
	var held := {}
	for agent in squad:
		if agent.stance != null:
			held[agent.stance.point] = agent.stance.position.z > 0
	check(covered >= 3 and covered < squad.size(), "4 m hide some of twelve, and not %d" % covered)
	check(held.size() == covered and false not in held.values(), "each has a point of its own on the far side")


func test_tactics_tags_and_wants_steer_the_search() -> void:
	add_box("Near", BARRIER, Vector3(0, 0, -6))
	add_box("Far", BARRIER, Vector3(0, 0, 9)).set_meta(&"tags", "rear")
	add_box("Side", BARRIER, Vector3(10, 0, -12)).rotation.y = PI / 2
	var agent := await start_duel()
	(agent.get_parent() as Node3D).position = Vector3(0, 0, 1)
	agent.defended = scene.get_node("Far")
	var objects := []
	for tactic: CoverAgent3D.Tactic in CoverAgent3D.Tactic.values():
		agent.release_cover()
		agent.find_cover(tactic)
		objects.append(agent.stance.object)
	check_equal(objects, ["Barrier", "Far", "Near", "Side", "Far"], "the cover of each tactic")

	agent.release_cover()
	agent.tags = ["rear"]
	check(agent.find_cover() and agent.stance.object == "Far", "a tag is needed")
	agent.tags = ["no such tag"]
	check(
		not agent.find_cover() and agent.status == "none-suitable" and agent.stance != null, "a failure keeps the claim"
	)
	agent.tags = []
	agent.wants = {"rate": func(pick: Dictionary) -> float: return 1 if pick["object"] == "Near" else -1}
	check(agent.find_cover() and agent.stance.object == "Near", "the game's own criterion rejects the rest")


func test_a_destroyed_object_hides_nobody() -> void:
	var agent := await start_duel()
	var barrier := scene.get_node("Barrier")
	var through: Array[Vector3] = [Vector3(0, 0.5, -3), Vector3(0, 0.5, 3)]
	region.object_destroyed.connect(func(object: Node) -> void: heard.append(object.name))
	agent.find_cover()
	check_equal(region.damage(barrier, 60), 40.0, "the health left")
	check_equal(region.test_sight(through[0], through[1]), CoverRegion3D.Sight.BLOCKED, "sight")
	region.damage(barrier, 60)
	region.damage(barrier, 60)
	check_equal(heard, PackedStringArray(["Barrier", "compromised"]), "what was said")
	check(agent.stance == null and not agent.find_cover(), "the agent has no cover")
	var saved := region.save_damage()
	region.repair(barrier)
	check(agent.find_cover(), "a repair brings it back")
	check(
		region.load_damage(saved) and agent.stance == null and not region.load_damage([1]),
		"a saved game takes it again",
	)
	check_equal(region.test_sight(through[0], through[1]), CoverRegion3D.Sight.CLEAR, "sight")
	check_equal(region.damage(root, 5), INF, "the health of what was not baked")


func test_a_door_is_announced_opened_and_locked() -> void:
	add_wall_with_gap(1.4)
	var door := add_box("Hatch", Vector3(1.4, 2.2, 0.1), Vector3.ZERO, scene.get_node("Walls"), AnimatableBody3D.new())
	await bake()
	check_equal(
		region.test_sight(Vector3(0, 1, -3), Vector3(0, 1, 3)), CoverRegion3D.Sight.BLOCKED, "sight through it shut"
	)
	var agent := add_agent(Vector3(4, 0, 4))
	check(agent.move_to(Vector3(4, 0, -4)), "a path goes through it")
	await walk(agent)
	region.set_door_open(door, true)
	check_equal(
		region.test_sight(Vector3(0, 1, -3), Vector3(0, 1, 3)), CoverRegion3D.Sight.CLEAR, "sight through it open"
	)
	agent.move_to(Vector3(4, 0, 4))
	await walk(agent)
	check_equal(heard, PackedStringArray(["Hatch", "target_reached", "target_reached"]), "what was said")
	region.set_door_locked(door, true)
	check(not agent.move_to(Vector3(4, 0, -4)), "no path goes through it locked")
	await walk(agent)
	region.set_door_locked(door, false)
	await wait(0.5)
	await walk(agent)
	check(feet_of(agent).distance_to(Vector3(4, 0, -4)) < 0.2, "the agent goes on once it is unlocked")


func test_links_are_announced_and_locked() -> void:
	add_wall_with_gap(3)
	add_box("Sill", Vector3(3, 1, 0.4))
	add_box("Tower", Vector3(6, 4, 6), Vector3(0, 0, -9))
	var ladder: NavigationLink3D = add(NavigationLink3D.new(), "Ladder", Vector3(0, 0, -6))
	ladder.start_position = Vector3(0, 0, 0.6)
	ladder.end_position = Vector3(0, 4, -0.6)
	ladder.bidirectional = false
	ladder.set_meta(&"kind", "ladder")
	region.bodies = [CoverBody.new()]
	region.bodies[0].vault = true
	await bake()
	var agent := add_agent(Vector3(0, 0, 4))
	var top := Vector3(0, 4, -9)
	region.set_link_locked(ladder, true)
	check(not agent.move_to(top), "no path takes a locked link")
	region.set_link_locked(ladder, false)
	# An order that comes in the middle of a link must not turn the agent back.
	agent.link_reached.connect(func(_link: Dictionary) -> void: agent.move_to(top))
	agent.move_to(top)
	await walk(agent)
	check_equal(heard, PackedStringArray(["vault", "ladder", "target_reached"]), "what was said")
	check(not agent.move_to(Vector3(0, 0, -3)), "the ladder goes one way")


func test_obstacles_block_hide_and_endanger() -> void:
	var agent := await start_duel()
	var truck: CoverObstacle3D = add(CoverObstacle3D.new(), "Truck", Vector3(30, 1, 8))
	truck.size = Vector3(6, 2, 2)
	truck.rotation.y = PI / 2
	(agent.get_parent() as Node3D).position = Vector3(-12, 0, 8)
	agent.move_to(Vector3(12, 0, 8))
	truck.position.x = 0
	await wait(0.5)
	var aside := Array(agent.get_current_navigation_path()).map(
		func(corner: Vector3) -> float: return absf(corner.z - 8)
	)
	check(aside.max() > 3.2, "the path goes round the truck that has driven across it")
	check_equal(
		region.test_sight(Vector3(-5, 1, 10.5), Vector3(5, 1, 10.5)), CoverRegion3D.Sight.BLOCKED, "sight past it"
	)
	truck.enabled = false
	await wait(0.1)
	check_equal(
		region.test_sight(Vector3(-5, 1, 10.5), Vector3(5, 1, 10.5)), CoverRegion3D.Sight.CLEAR, "sight without it"
	)

	agent.find_cover()
	await walk(agent)
	var grenade: CoverObstacle3D = add(CoverObstacle3D.new(), "Grenade", agent.stance.position)
	grenade.kind = CoverObstacle3D.Kind.DANGER
	grenade.radius = 1.5
	await wait(0.5)
	check_equal(heard[-1], "compromised", "the last signal")
	check(agent.find_cover() and agent.stance.position.distance_to(grenade.position) > 1.5, "it leaves the blast")


func test_a_game_can_keep_godots_navigation() -> void:
	add_box("Island", Vector3(8, 1, 8), Vector3(0, -1, 23))
	add_box("OnIsland", BARRIER, Vector3(0, 0, 23))
	var agent := await start_duel()
	var navigation: NavigationRegion3D = add(NavigationRegion3D.new(), "Navigation")
	var navmesh := NavigationMesh.new()
	navmesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	var geometry := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(navmesh, geometry, scene)
	NavigationServer3D.bake_from_source_geometry_data(navmesh, geometry)
	navigation.navigation_mesh = navmesh
	agent.navigation_agent = add(NavigationAgent3D.new(), "", Vector3.ZERO, agent.get_parent())
	agent.navigation_agent.path_height_offset = 0.5
	(agent.get_parent() as Node3D).position = Vector3(0, 0, 17)
	while not agent.find_cover():  # Godot builds its map on another thread.
		await physics_frame
	check_equal(agent.stance.object, "Barrier", "the cover that Godot has a path to")
	await walk(agent)
	check_hidden_with_shot(agent)
	check(agent.navigation_agent.get_current_navigation_path().size() > 1, "the path was Godot's")


func test_an_agent_asks_the_region_that_it_is_in() -> void:
	var agent := await start_duel()
	var other: CoverRegion3D = add(CoverRegion3D.new(), "Other", Vector3(200, 0, 0))
	other.cover = region.cover
	check("same file" in other._get_configuration_warnings()[0], "a copied region is warned of")
	var parent: Node3D = agent.get_parent()
	agent.find_cover()
	parent.position.x += 200
	threat.position.x += 200
	check(agent.find_cover() and agent.stance.position.x > 190, "it takes the other region's cover")
	check_equal(region.runtime.held(agent.get_instance_id()), 0, "its claim in the first")
	other.free()
	await wait(0.5)
	check(agent.stance == null and heard[-1] == "compromised", "it loses that with the region")


func test_threats_may_be_cameras_or_gone() -> void:
	var agent := await start_duel()
	var gone: Node3D = add(Node3D.new(), "Gone")
	agent.threats = [gone, add(Camera3D.new(), "Eye", Vector3(0, 1.6, -12))]
	gone.free()
	check(agent.find_cover() and agent.stance.has_shot(), "it has a shot")
	check_equal(agent.stance.target, 1, "the index of its target")
	var places := region.find_hiding_places(Vector3(4, 0, 0), [Vector3(0, 1.6, -12)], 6)
	check(
		places and places.all(func(place: CoverStance) -> bool: return place.position.z > 0),
		"he would be behind the barrier",
	)


func test_the_runtime_walks_slides_and_resumes() -> void:
	await start_duel()
	var runtime := region.runtime
	var start := runtime.slide(Vector3(0, 0, 1), 1, 0, 0, 0)
	var moved: Vector3 = runtime.slide(Vector3(0, 0, 1), 1, 0, 0, 1)["position"] - start["position"]
	check(moved.is_equal_approx(Vector3.LEFT), "left of a body that faces -Z is -X, and not %s" % moved)
	var id: int = points()[0]["id"]
	check(
		runtime.find_point(id)["object"] == "Barrier" and runtime.find_point(1).is_empty(), "a point is found by its id"
	)
	var wandered: Vector3 = runtime.random_reachable({"from": Vector3(5, 0, 5)}, 3, 7)["position"]
	check(wandered.distance_to(Vector3(5, 0, 5)) <= 3.1, "a random place is within reach")
	check(
		runtime.find_route({"from": Vector3(0, 0, 9), "max_steps": 1}, Vector3(0, 0, -9))["limited"],
		"a route meets its limit",
	)
	check(runtime.resume_route(0)["reached"], "it can go on")
	runtime.claim(7, {"id": id, "position": points()[0]["position"]})
	check_equal(
		runtime.release_void([{"center": Vector3.ZERO, "size": Vector3(9, 9, 9)}]), [7], "the claims under a box"
	)
	var smoke := {"from": Vector3(5, 0, 6), "threats": [{"eye": Vector3(0, 30, 0)}]}
	check_equal(runtime.choose_cover(smoke, {})["status"], "none-suitable", "cover from above")
	smoke["blocked"] = func(_from: Vector3, _to: Vector3) -> bool: return true
	check_equal(runtime.choose_cover(smoke, {})["status"], "found", "the same, in smoke")


func test_bad_input_is_named() -> void:
	var agent := await start_duel()
	agent.wants = {"need_shoot": true}
	agent.find_cover()
	check_error('"need_shoot" is no key of the wants')
	agent.wants = {"min_range": "far"}
	agent.find_cover()
	check_error('in "min_range" of the wants: a value of the type float')
	agent.wants = {"max_path": 8, "rate": func(_pick: Dictionary) -> float:
		region.runtime.release(1)
		check_error("may not call this method")
		return 1}
	check(agent.find_cover(), "a callable cannot disturb its own query")
	agent.wants = {}
	agent.body = "ogre"
	var is_found := agent.find_cover()
	check_error('no body that is named "ogre"')
	check(not is_found, "a body that was not baked gets no cover")
	CoverRuntime.new().find_tag("corner")
	check_error("no cover is loaded")
	var untyped: Object = region.runtime
	untyped.call(&"held", "one")
	check_error("a value of the type int")
