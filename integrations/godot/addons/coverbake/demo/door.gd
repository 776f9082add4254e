extends AnimatableBody3D
# Slides into its wall. The bake takes it for a door because it can move, and fills a doorway.

signal opened

const SLIDE := Vector3(1.5, 0, 0)
const SECONDS := 0.35

var _is_shut := true


func open() -> void:
	if _is_shut:
		_is_shut = false
		var slide := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
		slide.tween_property(self, ^"position", position + basis * SLIDE, SECONDS)
		slide.tween_callback(opened.emit)
