extends Node
# Plays the exported demo with the keys and the mouse, and watches the squad take cover.

const Demo := preload("res://addons/coverbake/demo/demo.gd")
const Soldier := preload("res://addons/coverbake/demo/soldier.gd")

const SECONDS := 12.0

var _arrivals := 0
var _shots := 0
var _hits := 0


func _ready() -> void:
	await get_tree().process_frame
	var demo := get_tree().current_scene as Demo
	var start := demo.player.position
	demo.soldier_added.connect(_watch)
	demo.player.hit_something.connect(func(_collider: Node) -> void: _hits += 1)
	var key := InputEventKey.new()
	key.physical_keycode = KEY_D
	key.pressed = true
	Input.parse_input_event(key)
	var button := InputEventMouseButton.new()
	button.button_index = MOUSE_BUTTON_LEFT
	button.pressed = true
	Input.parse_input_event(button)

	var walked := 0.0
	for second in SECONDS:
		await get_tree().create_timer(1).timeout
		walked = maxf(walked, demo.player.position.x - start.x)
	var passes := OS.has_feature("template") and _arrivals >= 3 and _shots > 0 and _hits > 0 and walked > 2
	print("The export %s: %d arrivals and %d shots by the squad; the player walked %.1f m and hit %d times" % [
		"passes" if passes else "fails", _arrivals, _shots, walked, _hits
	])
	get_tree().quit(0 if passes else 1)


func _watch(soldier: Soldier) -> void:
	soldier.agent.cover_reached.connect(func() -> void: _arrivals += 1)
	soldier.fired.connect(func(_muzzle: Vector3, _at: Vector3) -> void: _shots += 1)
