extends Node
# Plays the demo in place of a person. It wanders, and fires at soldiers or at the crates they use.

const Demo := preload("res://addons/coverbake/demo/demo.gd")

const YARD := Rect2(-11, 3, 22, 6)
const METRES_OF_SPREAD := 0.5

var _demo: Demo
var _random := RandomNumberGenerator.new()
var _goal := Vector3.ZERO
var _miss := Vector3.ZERO
var _seconds_to_change := 0.0
var _wants_to_fire := false
var _target: Node3D


func _init(demo: Demo, fight: int) -> void:
	_demo = demo
	_random.seed = fight
	demo.random.seed = fight
	demo.get_node("Camera3D").set_script(null)
	demo.add_child(self)


func _physics_process(delta: float) -> void:
	var player := _demo.player
	_seconds_to_change -= delta
	if _seconds_to_change <= 0:
		_seconds_to_change = _random.randf_range(1, 3)
		var place := YARD.position + YARD.size * Vector2(_random.randf(), _random.randf())
		_goal = Vector3(place.x, 0, place.y) if _random.randf() < 0.5 else player.position
		_wants_to_fire = _random.randf() < 0.6
		_miss = Vector3(_random.randfn(), 0, _random.randfn()) * METRES_OF_SPREAD
		_choose_target()
	player.heading = player.position.direction_to(_goal) if player.position.distance_to(_goal) > 0.3 else Vector3.ZERO
	player.is_firing = _wants_to_fire and is_instance_valid(_target)
	if is_instance_valid(_target):
		var offset := Vector3.UP * 1.3 + _miss if _target is CharacterBody3D else Vector3.UP * 0.3
		player.aim = _target.global_position + offset


func _choose_target() -> void:
	_target = null
	for soldier in _demo.squad:
		var cover := _demo.region.get_object(soldier.agent.stance.object) if soldier.agent.is_in_cover() else null
		if cover != null and cover.has_meta(&"health"):
			_target = cover as Node3D
			return
		if cover != null and (_target == null or _random.randf() < 0.5):
			_target = soldier
