extends SceneTree
# Plays seeded fights in the demo, and holds what the runtime promises against Godot's physics rays.
#
#     godot --headless --fixed-fps 60 --script fights.gd

const Autopilot := preload("autopilot.gd")
const Demo := preload("res://addons/coverbake/demo/demo.gd")
const Gun := preload("res://addons/coverbake/demo/gun.gd")
const Soldier := preload("res://addons/coverbake/demo/soldier.gd")

const FIGHTS := 12
const FRAMES_IN_FIGHT := 45 * 60
const LEAST_TRUE_SHARE := 0.99

# A soldier is stuck if it has somewhere to go, and stays within this reach for this long.
const STUCK_METRES := 0.25
const STUCK_FRAMES := 90

# A crouched body is hidden if the eye sees at most one of its middle and shoulders, at three heights.
const SAMPLE_HEIGHTS: PackedFloat32Array = [0.85, 0.6, 0.3]
const SAMPLE_OFFSETS: PackedFloat32Array = [-0.2, 0, 0.2]

const EVENTS: PackedStringArray = ["arrivals", "leans", "pop-ups", "flanks", "vaults", "doors", "crates lost", "kills"]

var _counts: Dictionary[String, int] = {}
var _demo: Demo
var _last_progress: Dictionary[Soldier, Array] = {}


func _initialize() -> void:
	for fight in FIGHTS:
		var packed: PackedScene = load("res://addons/coverbake/demo/demo.tscn")
		_demo = packed.instantiate()
		Autopilot.new(_demo, fight)
		_demo.soldier_added.connect(_watch)
		_demo.flank_ordered.connect(_count.bind("flanks").unbind(1))
		root.add_child(_demo)
		for frame in FRAMES_IN_FIGHT:
			await physics_frame
			for soldier: Soldier in _demo.squad.duplicate():
				_judge_cover(soldier)
				_judge_progress(soldier, frame)
		_demo.free()
		_last_progress.clear()
	quit(0 if _report() else 1)


func _count(what: String, happened := true) -> void:
	_counts[what] = _counts.get(what, 0) + int(happened)


func _watch(soldier: Soldier) -> void:
	soldier.agent.cover_reached.connect(_count.bind("arrivals"))
	soldier.agent.link_reached.connect(_count.bind("vaults").unbind(1))
	soldier.agent.door_reached.connect(_count.bind("doors").unbind(1))
	soldier.died.connect(_count.bind("kills"))
	soldier.fired.connect(_judge_shot.bind(soldier))
	# This must hear of the loss before the soldier does, who then takes other cover.
	soldier.agent.compromised.disconnect(soldier.agent.find_cover)
	soldier.agent.compromised.connect(func() -> void: _count("crates lost", soldier.agent.stance == null))
	soldier.agent.compromised.connect(soldier.agent.find_cover)


# The body is judged where the physics has put it, and as its figure is turned.
func _judge_cover(soldier: Soldier) -> void:
	if not soldier.agent.is_in_cover():
		return
	var eye := _demo.player.global_position + Vector3.UP * soldier.agent.threat_eye_height
	var stance := _stance_now(soldier)
	if stance.hidden:
		var seen := 0
		for up in SAMPLE_HEIGHTS:
			for aside in SAMPLE_OFFSETS:
				seen += int(_is_clear(eye, soldier.figure.to_global(Vector3(aside, up, 0))))
		_count("frames said hidden")
		_count("frames truly hidden", seen <= 1)
	if stance.has_shot():
		_count("shots promised")
		_count("promised shots clear", _is_clear(stance.muzzle, eye))


# This asks the runtime itself, so that the agent learns nothing sooner than it would in a game.
func _stance_now(soldier: Soldier) -> CoverStance:
	var situation := soldier.agent._situation(_demo.region)
	var pick := _demo.region.runtime.check_cover(situation, soldier.agent.stance.point, 0, true)
	return CoverStance.new(pick, _demo.region.get_cover_transform())


func _judge_shot(muzzle: Vector3, at: Vector3, soldier: Soldier) -> void:
	if soldier.agent.is_in_cover():
		_count("pop-ups" if soldier.agent.stance.shot == CoverStance.Shot.POP_UP else "leans")
		_count("shots fired")
		_count("fired shots clear", _is_clear(muzzle, at))


func _judge_progress(soldier: Soldier, frame: int) -> void:
	var last: Array = _last_progress.get(soldier, [Vector3.INF, frame])
	var place: Vector3 = last[0]
	var has_no_goal := soldier.agent.stance == null or soldier.agent.is_in_cover()
	var is_stuck: bool = frame - last[1] > STUCK_FRAMES
	if is_stuck:
		print("stuck at %s, on the way to %s" % [soldier.position, soldier.agent.get_current_navigation_path()])
	_count("stuck", is_stuck)
	if has_no_goal or is_stuck or place.distance_to(soldier.position) > STUCK_METRES:
		_last_progress[soldier] = [soldier.position, frame]


func _is_clear(from: Vector3, to: Vector3) -> bool:
	var ray := PhysicsRayQueryParameters3D.create(from, to, Gun.SCENERY)
	return root.world_3d.direct_space_state.intersect_ray(ray).is_empty()


func _report() -> bool:
	var passes := _counts["stuck"] == 0
	for pair: Array in [
		["frames truly hidden", "frames said hidden"],
		["promised shots clear", "shots promised"],
		["fired shots clear", "shots fired"],
	]:
		var share := float(_counts[pair[0]]) / _counts[pair[1]]
		print("%s: %d of %d (%.2f%%)" % [pair[0], _counts[pair[0]], _counts[pair[1]], 100 * share])
		passes = passes and share >= LEAST_TRUE_SHARE
	var events := PackedStringArray()
	for event in EVENTS:
		events.append("%d %s" % [_counts.get(event, 0), event])
		passes = passes and _counts.get(event, 0) > 0
	print("%d fights: %s; %d stuck" % [FIGHTS, ", ".join(events), _counts["stuck"]])
	return passes
