extends CharacterBody3D

@export var player: Node3D
@onready var agent: CoverAgent3D = $CoverAgent3D

func _ready() -> void:
	agent.threats = [player]
	agent.compromised.connect(agent.find_cover)

func _physics_process(delta: float) -> void:
	if (Engine.get_physics_frames() + get_index()) % 30 == 0:  # Each has its own frame.
		agent.find_cover()
	var fall := Vector3.UP * velocity.y + get_gravity() * delta
	velocity = agent.get_desired_velocity(4.0) + fall
	move_and_slide()
