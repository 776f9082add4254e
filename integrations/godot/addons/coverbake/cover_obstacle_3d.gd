@tool
@icon("icons/obstacle.svg")
class_name CoverObstacle3D
extends Node3D
## Something that moves, and that agents must allow for: a vehicle, a character or a grenade.
##
## Make it a child of the thing that it stands for. It needs no bake. An agent ignores a box or a
## capsule that it stands inside, so a character may carry one of its own.

enum Kind {
	BOX,  ## It blocks paths and shots, and hides what is behind it. It stays upright.
	CAPSULE,  ## It blocks paths and shots, and hides nobody. It is for a character.
	DANGER,  ## It is a sphere that agents keep out of, or leave by the shortest way.
}

const _GROUP := &"_cover_obstacles"

## What it is. Each kind is centred on the node.
@export var kind := Kind.BOX:
	set(value):
		kind = value
		notify_property_list_changed()
		update_gizmos()
## Whether agents allow for it.
@export var enabled := true
## The size of a box.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size := Vector3.ONE:
	set(value):
		size = value.abs()
		update_gizmos()
## The radius of a capsule or of a danger.
@export_range(0.01, 10, 0.01, "or_greater", "suffix:m") var radius := 0.3:
	set(value):
		radius = value
		update_gizmos()
## The whole height of a capsule.
@export_range(0.01, 5, 0.01, "or_greater", "suffix:m") var height := 1.8:
	set(value):
		height = value
		update_gizmos()


func _init() -> void:
	add_to_group(_GROUP)


func _validate_property(property: Dictionary) -> void:
	var used := {"size": kind == Kind.BOX, "radius": kind != Kind.BOX, "height": kind == Kind.CAPSULE}
	if not used.get(property["name"], true):
		property["usage"] = PROPERTY_USAGE_NO_EDITOR
