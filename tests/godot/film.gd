extends SceneTree
# Plays the seeded fight whose number is given, for Godot's movie writer.

const Autopilot := preload("autopilot.gd")
const Demo := preload("res://addons/coverbake/demo/demo.gd")


func _initialize() -> void:
	var packed: PackedScene = load("res://addons/coverbake/demo/demo.tscn")
	var demo: Demo = packed.instantiate()
	Autopilot.new(demo, OS.get_cmdline_user_args()[0].to_int())
	demo.get_node("Keys").free()
	root.msaa_3d = Viewport.MSAA_4X
	root.add_child(demo)
