extends Node3D
# A bake must not start the game.


func _ready() -> void:
	get_tree().quit(1)
