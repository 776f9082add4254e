extends "suite.gd"
# Times 100 agents that each ask twice a second, in a field of 400 obstacles with two threats that
# prowl. The time is all that the agents take: their queries, paths, checks and steps. It leaves out
# the game's own movement.
#
#     godot --headless --fixed-fps 60 --script crowd.gd

const AGENTS := 100
const FRAMES := 30 * 60
const FRAMES_BETWEEN_QUERIES := 30
const SPEED := 4.0
const MOST_MEAN_MILLISECONDS := 1.0
const NANOSECONDS_IN_MICROSECOND := 1000


# Linux counts how long a thread has waited for a core. That is other programs' time, and not ours.
static func microseconds_waited() -> float:
	var counts := FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ)
	return counts.get_line().get_slice(" ", 1).to_float() / NANOSECONDS_IN_MICROSECOND if counts else 0.0


func test_a_hundred_agents_take_under_a_millisecond() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	add_box("Floor", Vector3(110, 1, 110), Vector3.DOWN)
	for cell in 400:
		var foot := Vector3(cell % 20, 0, floori(cell / 20.0)) * 5 - Vector3(47.5, 0, 47.5)
		var size := Vector3(random.randf_range(1, 3), 1.1 if random.randf() < 0.7 else 2.5, 0.6)
		add_box("", size, foot).rotation.y = random.randf() * TAU
	await bake()

	var threats: Array[Node3D] = [add(Node3D.new(), ""), add(Node3D.new(), "")]
	var agents: Array[CoverAgent3D] = []
	for index in AGENTS:
		var feet := Vector3(index % 10, 0, floori(index / 10.0)) * 10 - Vector3(45, 0, 45)
		agents.append(add(CoverAgent3D.new(), "", Vector3.ZERO, add(Node3D.new(), "", feet)))
		agents[-1].threats = threats
		agents[-1].compromised.connect(agents[-1].find_cover)
		agents[-1].set_physics_process(false)  # It is called below, so that its time counts.

	var milliseconds: Array[float] = []
	var velocities := PackedVector3Array()
	velocities.resize(AGENTS)
	var found := 0
	for frame in FRAMES:
		await physics_frame
		threats[0].position = Vector3(30, 0, 0).rotated(Vector3.UP, frame / 600.0)
		threats[1].position = threats[0].position + Vector3(3, 0, 4)
		var waited := microseconds_waited()
		var start := Time.get_ticks_usec()
		for index in AGENTS:
			var agent := agents[index]
			if (frame + index) % FRAMES_BETWEEN_QUERIES == 0:
				found += int(agent.find_cover())
			agent._physics_process(1.0 / 60)
			velocities[index] = agent.get_desired_velocity(SPEED)
		var elapsed := Time.get_ticks_usec() - start
		milliseconds.append(maxf(elapsed - (microseconds_waited() - waited), 0) / 1000)
		for index in AGENTS:
			(agents[index].get_parent() as Node3D).position += velocities[index] / 60

	var mean: float = milliseconds.reduce(func(sum: float, each: float) -> float: return sum + each) / FRAMES
	var queries := AGENTS * FRAMES / float(FRAMES_BETWEEN_QUERIES)
	milliseconds.sort()
	var figures := [AGENTS, mean, milliseconds[int(FRAMES * 0.99)], milliseconds[-1]]
	print("%d agents: %.2f ms a frame on average, %.2f at the 99th percentile, %.2f at worst" % figures)
	check(found > 0.95 * queries, "nearly every query finds cover")
	check(mean < MOST_MEAN_MILLISECONDS, "the mean is under a millisecond")
