extends Node3D
# A character made of capsules, which crouches, leans and aims. It faces -Z, as Godot's nodes do.
# Its measures are those of the default human: crouched, it is 0.85 m tall and 0.4 m wide.

const STANDING_MUZZLE := Vector3(0, 1.45, 0)
const CROUCHED_SHOULDERS := 0.56
const HEAD_RADIUS := 0.13
const TORSO_RADIUS := 0.17
const LEG_RADIUS := 0.075
const GUN_LENGTH := 0.55
const METRES_PER_SECOND := 4.0  # Of the shoulders, from one pose to the next.
const RADIANS_PER_METRE := 5.0  # Of the legs' swing.

@export var colour := Color.WHITE

# Where the gun should be held, in the figure's own space.
var gun_goal := STANDING_MUZZLE
# The global position that the gun points at. With Vector3.INF it is held upright.
var aim := Vector3.INF
# What a bullet hits. It follows the torso.
var hit_box := Area3D.new()

var _shoulders := STANDING_MUZZLE
var _stride := 0.0
var _last_position := Vector3.ZERO
var _paint := StandardMaterial3D.new()
var _skin := StandardMaterial3D.new()
var _dark := StandardMaterial3D.new()
var _head := _add_part(HEAD_RADIUS, _skin)
var _torso := _add_part(TORSO_RADIUS, _paint)
var _gun := _add_part(0.04, _dark)
var _thighs: Array[MeshInstance3D] = [_add_part(LEG_RADIUS, _dark), _add_part(LEG_RADIUS, _dark)]
var _shins: Array[MeshInstance3D] = [_add_part(LEG_RADIUS, _dark), _add_part(LEG_RADIUS, _dark)]


func _init() -> void:
	_dark.albedo_color = Color(0.13, 0.14, 0.17)
	var shape := CollisionShape3D.new()
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.2
	capsule.height = 0.8
	shape.shape = capsule
	hit_box.add_child(shape)
	add_child(hit_box)


func _ready() -> void:
	_paint.albedo_color = colour
	_skin.albedo_color = colour.lightened(0.55)
	# The camera sees a figure through its cover, though the enemy does not.
	for material: StandardMaterial3D in [_paint, _skin, _dark]:
		material.stencil_mode = BaseMaterial3D.STENCIL_MODE_XRAY
		material.stencil_color = Color(colour, 0.3)


func _physics_process(delta: float) -> void:
	_shoulders = _shoulders.move_toward(gun_goal, METRES_PER_SECOND * delta)
	var walked := global_position.distance_to(_last_position)
	_last_position = global_position
	_stride = _stride + walked * RADIANS_PER_METRE if walked > delta / 2 else 0.0
	hit_box.position = _shoulders + Vector3.DOWN * 0.12


func _process(_delta: float) -> void:
	# In a lean the hips go most of the way, and the outer foot steps out under them.
	var rise := inverse_lerp(CROUCHED_SHOULDERS, STANDING_MUZZLE.y, _shoulders.y)
	var hips := Vector3(_shoulders.x * 0.6, lerpf(0.22, 0.92, rise), lerpf(0.14, 0, rise))
	_stretch(_torso, hips, _shoulders + Vector3.DOWN * 0.12)
	_stretch(_head, _shoulders + Vector3.UP * 0.16, _shoulders + Vector3.UP * 0.16)
	for leg in 2:
		var side := 2 * leg - 1
		var is_outer := side * _shoulders.x > 0
		var foot := Vector3(
			side * 0.11 + _shoulders.x * (0.8 if is_outer else 0.2), LEG_RADIUS, side * sin(_stride) * 0.35
		)
		var hip := hips + Vector3.RIGHT * side * 0.1
		var knee := (hip + foot) / 2 + Vector3.FORWARD * lerpf(0.28, 0.05, rise)
		_stretch(_thighs[leg], hip, knee)
		_stretch(_shins[leg], knee, foot)
	if aim.is_finite():
		_stretch(_gun, _shoulders, _shoulders.move_toward(to_local(aim), GUN_LENGTH))
	else:
		var butt := _shoulders + Vector3(0.12, -0.35, -0.2)
		_stretch(_gun, butt, butt + Vector3(-0.4, 1, 0).normalized() * GUN_LENGTH)


func crouch() -> void:
	gun_goal = Vector3.UP * CROUCHED_SHOULDERS
	aim = Vector3.INF


func is_posed() -> bool:
	return _shoulders == gun_goal


func muzzle() -> Vector3:
	return to_global(_shoulders)


func flash() -> void:
	create_tween().tween_property(_paint, ^"albedo_color", colour, 0.3).from(Color.WHITE)


func _add_part(radius: float, material: Material) -> MeshInstance3D:
	var capsule := CapsuleMesh.new()
	capsule.radius = radius
	capsule.height = 2 * radius
	capsule.radial_segments = 10
	capsule.rings = 2
	capsule.material = material
	var part := MeshInstance3D.new()
	part.mesh = capsule
	add_child(part)
	return part


func _stretch(part: MeshInstance3D, from: Vector3, to: Vector3) -> void:
	var capsule := part.mesh as CapsuleMesh
	capsule.height = snappedf(from.distance_to(to), 0.02) + 2 * capsule.radius
	part.position = (from + to) / 2
	part.quaternion = Quaternion(Vector3.UP, from.direction_to(to)) if from != to else Quaternion.IDENTITY
