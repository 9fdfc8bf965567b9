extends CharacterBody2D
## An ordinary body. Its ThrongAgent2D puts it in the crowd.

const SPEED := 80.0
## Pixels a second for each pixel by which the crowd overlaps it.
const GIVE := 30.0

@onready var agent: ThrongAgent2D = $Agent
@onready var sprite: Sprite2D = $Sprite


func _physics_process(_delta: float) -> void:
	var way := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	velocity = way * SPEED + agent.get_push() * GIVE
	move_and_slide()
	if way.x != 0.0:
		sprite.flip_h = way.x < 0.0


func _on_hit(_damage: float, _attacker: int) -> void:
	create_tween().tween_property(sprite, "modulate", Color.WHITE, 0.2).from(Color.RED)
