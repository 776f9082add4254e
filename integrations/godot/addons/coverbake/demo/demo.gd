extends Node3D
# A small shooter. It sends a squad out of the hut, gives it orders, and passes damage on.

signal soldier_added(soldier: Soldier)
signal flank_ordered(soldier: Soldier)

const Door := preload("door.gd")
const Player := preload("player.gd")
const Soldier := preload("soldier.gd")
const SOLDIER_SCENE := preload("soldier.tscn")

const SQUAD_SIZE := 4
const SECONDS_BETWEEN_ARRIVALS := 0.7
const SECONDS_TO_REINFORCE := 4.0
const SECONDS_BETWEEN_THOUGHTS := 0.5
const SECONDS_BETWEEN_MANOEUVRES := 3.0
const LEAST_METRES_FROM_PLAYER := 6.0
const BULLET_DAMAGE := 25.0

# Set its seed before the scene enters the tree, to get the same fight again.
var random := RandomNumberGenerator.new()
var squad: Array[Soldier] = []

var _seconds_to_arrival := 0.0
var _seconds_to_thought := 0.0
var _seconds_to_manoeuvre := SECONDS_BETWEEN_MANOEUVRES
var _score := 0

@onready var region: CoverRegion3D = $CoverRegion3D
@onready var player: Player = $Player
@onready var _door: Door = $Hut/Door
@onready var _start := player.position
@onready var _barracks: Node3D = $Hut/Barracks
@onready var _front: Node3D = $Front
@onready var _status: Label = $Status


func _ready() -> void:
	_door.opened.connect(region.set_door_open.bind(_door, true))
	region.object_destroyed.connect(_shatter)
	player.hit_something.connect(_damage)
	player.died.connect(_revive_player)


func _physics_process(delta: float) -> void:
	_status.text = "Health %d    Score %d" % [player.health, _score]
	_seconds_to_arrival -= delta
	_seconds_to_thought -= delta
	_seconds_to_manoeuvre -= delta
	if _seconds_to_arrival <= 0 and squad.size() < SQUAD_SIZE:
		_seconds_to_arrival = SECONDS_BETWEEN_ARRIVALS
		_add_soldier()
	if _seconds_to_thought <= 0:
		_seconds_to_thought = SECONDS_BETWEEN_THOUGHTS
		_think()
	if _seconds_to_manoeuvre <= 0:
		_seconds_to_manoeuvre = SECONDS_BETWEEN_MANOEUVRES
		_manoeuvre()


func _add_soldier() -> void:
	var soldier: Soldier = SOLDIER_SCENE.instantiate()
	soldier.player = player
	soldier.random = random
	soldier.position = _barracks.global_position
	add_child(soldier)
	squad.append(soldier)
	soldier.died.connect(_bury.bind(soldier))
	soldier_added.emit(soldier)
	soldier.agent.threats = [player]
	soldier.agent.wants = {"min_range": LEAST_METRES_FROM_PLAYER}
	soldier.agent.defended = _front
	soldier.agent.find_cover(CoverAgent3D.Tactic.DEFEND)


# Those who have stopped look for better cover together, and so keep out of each other's fire.
func _think() -> void:
	var agents: Array[CoverAgent3D] = []
	for soldier in squad:
		if soldier.agent.is_navigation_finished():
			agents.append(soldier.agent)
	region.assign_squad(agents)


# One soldier at a time goes round the player, while the others hold.
func _manoeuvre() -> void:
	var settled := squad.filter(func(soldier: Soldier) -> bool: return soldier.agent.is_in_cover())
	if settled.size() < 2:
		return
	var flanker: Soldier = settled[random.randi() % settled.size()]
	flanker.agent.release_cover()
	if flanker.agent.find_cover(CoverAgent3D.Tactic.FLANK):
		flank_ordered.emit(flanker)
	else:
		flanker.agent.find_cover()


func _damage(collider: Node) -> void:
	for soldier in squad:
		if collider == soldier.figure.hit_box:
			soldier.hurt(BULLET_DAMAGE)
			return
	if is_finite(region.damage(collider, BULLET_DAMAGE)):
		_splinter((collider as Node3D).global_position, 3)


func _shatter(crate: Node) -> void:
	(crate as StaticBody3D).collision_layer = 0
	_splinter((crate as Node3D).global_position, 14)
	crate.queue_free()


func _splinter(at: Vector3, count: int) -> void:
	var chip := BoxMesh.new()
	chip.size = Vector3(0.4, 0.06, 0.14)
	chip.material = preload("wood.tres")
	var burst := CPUParticles3D.new()
	burst.mesh = chip
	burst.amount = count
	burst.one_shot = true
	burst.explosiveness = 1
	burst.direction = Vector3.UP
	burst.initial_velocity_min = 3
	burst.initial_velocity_max = 5
	burst.particle_flag_align_y = true
	burst.position = at
	burst.finished.connect(burst.queue_free)
	add_child(burst)


func _bury(soldier: Soldier) -> void:
	squad.erase(soldier)
	_score += 1
	_seconds_to_arrival = SECONDS_TO_REINFORCE


func _revive_player() -> void:
	player.health = Player.FULL_HEALTH
	player.position = _start
	_score = 0
