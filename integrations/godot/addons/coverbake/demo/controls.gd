extends Camera3D
# Follows the player from above, and passes on the keys and the mouse. It needs no input map.

const Gun := preload("gun.gd")
const Player := preload("player.gd")

const FOLLOWED_SHARE := 0.3
const CHEST := Vector3(0, 1.3, 0)
const HIGHEST_GROUND := 0.05

@export var player: Player

@onready var _offset := position - player.position * FOLLOWED_SHARE


func _physics_process(_delta: float) -> void:
	position = _offset + player.position * FOLLOWED_SHARE
	var right := _is_held(KEY_D, KEY_RIGHT) - _is_held(KEY_A, KEY_LEFT)
	var back := _is_held(KEY_S, KEY_DOWN) - _is_held(KEY_W, KEY_UP)
	player.heading = Vector3(right, 0, back).normalized()
	player.is_crouching = _is_held(KEY_C, KEY_SHIFT) > 0
	player.is_firing = Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)

	# The player aims at what is under the cursor, or over it at chest height if that is the ground.
	var cursor := get_viewport().get_mouse_position()
	var eye := project_ray_origin(cursor)
	var ray := PhysicsRayQueryParameters3D.create(
		eye, eye + project_ray_normal(cursor) * far, Gun.SCENERY | Gun.SOLDIERS
	)
	ray.collide_with_areas = true
	var surface: Vector3 = get_world_3d().direct_space_state.intersect_ray(ray).get("position", ray.to)
	var at_chest: Variant = Plane(Vector3.UP, CHEST).intersects_ray(eye, project_ray_normal(cursor))
	player.aim = at_chest if surface.y < HIGHEST_GROUND and at_chest != null else surface


static func _is_held(key: Key, other: Key) -> int:
	return int(Input.is_physical_key_pressed(key) or Input.is_physical_key_pressed(other))
