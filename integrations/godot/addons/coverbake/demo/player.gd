extends CharacterBody3D
# Walks, crouches and fires as it is told. `controls.gd` tells it what the keys and the mouse say.

signal hit_something(collider: Node)
signal died

const Figure := preload("figure.gd")
const Gun := preload("gun.gd")

const SPEED := 4.0
const SECONDS_BETWEEN_SHOTS := 0.2
const FULL_HEALTH := 100.0
const HEALTH_PER_SECOND := 5.0
const TRACER := Color(0.6, 0.9, 1)

var heading := Vector3.ZERO
var aim := Vector3.FORWARD
var is_firing := false
var is_crouching := false
var health := FULL_HEALTH

var _seconds_to_shot := 0.0

@onready var figure: Figure = $Figure


func _ready() -> void:
	figure.hit_box.collision_layer = Gun.PLAYER


func _physics_process(delta: float) -> void:
	health = minf(health + HEALTH_PER_SECOND * delta, FULL_HEALTH)
	var fall := Vector3.UP * velocity.y + get_gravity() * delta
	velocity = heading * (SPEED / 2 if is_crouching else SPEED) + fall
	move_and_slide()
	figure.global_rotation.y = atan2(global_position.x - aim.x, global_position.z - aim.z)
	figure.gun_goal = Figure.STANDING_MUZZLE
	figure.aim = aim
	if is_crouching and not is_firing:
		figure.crouch()

	_seconds_to_shot -= delta
	if is_firing and figure.is_posed() and _seconds_to_shot <= 0:
		_seconds_to_shot = SECONDS_BETWEEN_SHOTS
		var collider := Gun.fire(self, figure.muzzle(), aim, Gun.SOLDIERS, TRACER)
		if collider != null:
			hit_something.emit(collider)


func hurt(amount: float) -> void:
	figure.flash()
	health -= amount
	if health <= 0:
		died.emit()
