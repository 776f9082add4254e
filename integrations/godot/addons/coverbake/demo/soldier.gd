extends CharacterBody3D
# Runs to the cover that its agent has, hides there, and comes out to fire. `demo.gd` gives orders.

signal fired(muzzle: Vector3, at: Vector3)
signal died

const Door := preload("door.gd")
const Figure := preload("figure.gd")
const Gun := preload("gun.gd")
const Player := preload("player.gd")

const SPEED := 4.5
const TURNS_PER_SECOND := 2.0
const VAULT_SECONDS := 0.55
const VAULT_HEIGHT := 1.1
const LEAST_SECONDS_HIDING := 0.6
const MOST_SECONDS_HIDING := 1.6
const SHOTS_IN_BURST := 3
const SECONDS_BETWEEN_SHOTS := 0.22
const METRES_OF_SPREAD := 0.35
const DAMAGE := 6.0
const TRACER := Color(1, 0.85, 0.3)

var player: Player
var random: RandomNumberGenerator
var health := 100.0
var is_vaulting := false

var _shots_left := 0
var _seconds_to_wait := 0.0

@onready var agent: CoverAgent3D = $CoverAgent3D
@onready var figure: Figure = $Figure
@onready var _obstacle: CoverObstacle3D = $CoverObstacle3D


func _ready() -> void:
	figure.hit_box.collision_layer = Gun.SOLDIERS
	agent.compromised.connect(agent.find_cover)
	agent.cover_reached.connect(_hide)
	agent.link_reached.connect(_vault)
	agent.door_reached.connect(func(door: Door) -> void: door.open())


func _physics_process(delta: float) -> void:
	if is_vaulting:
		return
	var run := agent.get_desired_velocity(SPEED)
	if is_vaulting:  # The agent has just reached a link.
		return
	velocity = run + Vector3.UP * velocity.y + get_gravity() * delta
	move_and_slide()

	# The others walk round a soldier who has settled, and do not fire through him.
	_obstacle.enabled = agent.is_in_cover()
	_seconds_to_wait -= delta
	if agent.is_in_cover():
		_turn_to(agent.stance.facing, delta)
		_fight_from_cover()
	elif agent.is_navigation_finished():
		_turn_to(player.global_position - global_position, delta)
		_fight_in_the_open()
	elif not _is_shuffling():
		_turn_to(run, delta)
		figure.gun_goal = Vector3.UP * 1.25
		figure.aim = Vector3.INF


func hurt(amount: float) -> void:
	figure.flash()
	_hide()
	health -= amount
	if health <= 0:
		set_physics_process(false)
		agent.release_cover()
		_obstacle.enabled = false
		figure.hit_box.collision_layer = 0
		died.emit()
		var fall := create_tween()
		fall.tween_property(figure, ^"rotation:x", PI / 2, 0.3)
		fall.tween_callback(queue_free).set_delay(2)


# A soldier stays down for a step along his own cover.
func _is_shuffling() -> bool:
	return agent.stance != null and agent.stance.position.distance_to(global_position) < 1


func _hide() -> void:
	figure.crouch()
	_shots_left = 0
	_seconds_to_wait = random.randf_range(LEAST_SECONDS_HIDING, MOST_SECONDS_HIDING)


func _fight_from_cover() -> void:
	if _seconds_to_wait > 0:
		return
	# The player may have moved since the agent last looked.
	agent.check_cover()
	if not agent.is_in_cover() or not agent.stance.has_shot():
		_hide()
		return
	if _shots_left == 0:
		_shots_left = SHOTS_IN_BURST
	figure.gun_goal = figure.to_local(agent.stance.muzzle)
	figure.aim = _eye_of_player()
	if figure.muzzle().distance_to(agent.stance.muzzle) < 0.02:
		_fire()
		_shots_left -= 1
		if _shots_left == 0:
			_hide()


func _fight_in_the_open() -> void:
	figure.gun_goal = Figure.STANDING_MUZZLE
	figure.aim = _eye_of_player()
	var ray := PhysicsRayQueryParameters3D.create(figure.muzzle(), figure.aim, Gun.SCENERY)
	if _seconds_to_wait <= 0 and get_world_3d().direct_space_state.intersect_ray(ray).is_empty():
		_fire()


func _fire() -> void:
	_seconds_to_wait = SECONDS_BETWEEN_SHOTS
	fired.emit(figure.muzzle(), figure.aim)
	var miss := Vector3(random.randfn(), random.randfn() / 2, random.randfn()) * METRES_OF_SPREAD
	if Gun.fire(self, figure.muzzle(), figure.aim + miss, Gun.PLAYER, TRACER) == player.figure.hit_box:
		player.hurt(DAMAGE)


func _eye_of_player() -> Vector3:
	return player.global_position + Vector3.UP * agent.threat_eye_height


func _turn_to(direction: Vector3, delta: float) -> void:
	var yaw := atan2(-direction.x, -direction.z)
	figure.rotation.y = rotate_toward(figure.rotation.y, yaw, TAU * TURNS_PER_SECOND * delta)


func _vault(link: Dictionary) -> void:
	var entry := global_position
	var exit: Vector3 = link["link_exit_position"]
	is_vaulting = true
	figure.rotation.y = atan2(entry.x - exit.x, entry.z - exit.z)
	figure.crouch()
	var leap := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	leap.tween_method(_leap.bind(entry, exit), 0.0, 1.0, VAULT_SECONDS)
	leap.tween_callback(func() -> void: is_vaulting = false)


func _leap(share: float, entry: Vector3, exit: Vector3) -> void:
	global_position = entry.lerp(exit, smoothstep(0, 1, share)) + Vector3.UP * VAULT_HEIGHT * 4 * share * (1 - share)
