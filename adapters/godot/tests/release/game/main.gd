extends Node2D
## A small survivors game. The arrow keys move, the wand fires by itself, and gems make it stronger.

const SLIME: ThrongKind = preload("res://data/slime.tres")
const BAT: ThrongKind = preload("res://data/bat.tres")
const SKELETON: ThrongKind = preload("res://data/skeleton.tres")
const TREE: PackedScene = preload("res://tree.tscn")
const GRASS := Vector2i(2, 3)
const WALL := Vector2i(3, 3)
## Tiles from the middle of the arena to its edge.
const REACH := 48
const LAST_WAVE := 90

var wand: ThrongWeapon = preload("res://data/wand.tres").duplicate()
var wave := 0
var kills := 0
var level := 1
var experience := 0
var ending := ""

@onready var world: ThrongWorld2D = $World
@onready var ground: TileMapLayer = $Ground
@onready var player: CharacterBody2D = $Player
@onready var agent: ThrongAgent2D = $Player/Agent
@onready var status: Label = $Hud/Status


func _ready() -> void:
	build_arena()
	world.arm(player, wand)
	send_wave()


func _process(_delta: float) -> void:
	var enemies := world.count(SLIME) + world.count(BAT) + world.count(SKELETON)
	var counts := [ceili(agent.get_health()), level, wave, LAST_WAVE, kills, enemies, ending]
	status.text = "Health %d    Level %d    Wave %d of %d    Kills %d    Enemies %d\n%s" % counts


func _unhandled_input(event: InputEvent) -> void:
	if ending and event.is_action_pressed("ui_accept"):
		get_tree().reload_current_scene()
	elif event.is_action_pressed("ui_focus_next"):
		world.debug_draw ^= ThrongWorld2D.DEBUG_BODIES | ThrongWorld2D.DEBUG_FIELDS


func build_arena() -> void:
	for y in range(-REACH, REACH + 1):
		for x in range(-REACH, REACH + 1):
			var is_edge := maxi(absi(x), absi(y)) == REACH
			var is_ruin := posmod(y, 10) == 5 and posmod(x + y, 14) < 5
			ground.set_cell(Vector2i(x, y), 0, WALL if is_edge or is_ruin else GRASS)
	world.update_walls()

	var random := RandomNumberGenerator.new()
	random.seed = 1
	for _count in 200:
		var tree: Node2D = TREE.instantiate()
		var place := Vector2.from_angle(random.randf() * TAU) * random.randf_range(60, REACH * 16)
		tree.position = world.nearest_free(place, 12).round()
		add_child(tree)
		world.add_obstacle(tree, 4)


func send_wave() -> void:
	if wave == LAST_WAVE:
		end("You survived!")
		return
	wave += 1
	var out_of_sight := ThrongShape.ring(player.position, 260, 400)
	var health := maxf(10.0, wave * 1.5)
	world.set_health(world.spawn_in(SLIME, 10 + wave * 3, out_of_sight), health, health)
	world.spawn_in(SKELETON, wave >> 2, out_of_sight)
	if wave % 3 == 0:
		world.set_style(world.spawn_in(BAT, wave * 4, out_of_sight), {custom = wave * 40 % 256})


func end(message: String) -> void:
	ending = message + " Press Enter to play again."
	world.running = false
	player.set_physics_process(false)
	($Waves as Timer).stop()


func _on_stepped(events: ThrongEvents) -> void:
	kills += events.death_agents.size() - events.death_agents.count(agent.get_handle())


func _on_collected(_pickup: ThrongPickup, value: int) -> void:
	experience += value
	while experience >= level * level * 4:
		level += 1
		wand.cooldown *= 0.95
		wand.shots = 1 + (level >> 1)
		world.define(wand)


func _on_died(_killer: int) -> void:
	end("The horde got you.")
