extends Node2D
## A survivors game: outlast the waves and kill the demon. The arrow keys move, and Escape pauses.

const Upgrade := preload("upgrade.gd")
const Menu := preload("menu.gd")
const DEMON: ThrongKind = preload("data/demon.tres")
const SAVE := "user://run.save"

@export var upgrades: Array[Upgrade] = []

## All that the world does not hold. `ranks` goes by the upgrades' titles.
var run := {kills = 0, level = 1, experience = 0, ranks = {}}
var beginning: Array

@onready var world: ThrongWorld2D = $World
@onready var player: CharacterBody2D = $Player
@onready var agent: ThrongAgent2D = $Player/Agent
@onready var status: Label = $Hud/Status
@onready var menu: Menu = $Hud/Menu


func _ready() -> void:
	take(upgrades[0])
	beginning = state()
	# The menu pauses the game, and `_process` with it.
	menu.visibility_changed.connect(show_status)
	if FileAccess.file_exists(SAVE):
		offer("Throng survivors")


func _process(_delta: float) -> void:
	show_status()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		offer("Paused", {"Resume": menu.close, "Save": save})
	elif event.is_action_pressed("ui_focus_next"):
		world.debug_draw ^= ThrongWorld2D.DEBUG_BODIES | ThrongWorld2D.DEBUG_FIELDS


func show_status() -> void:
	var seconds := floori(world.get_steps() / float(world.steps_per_second))
	var figures := [ceili(agent.get_health()), run.level, run.kills, world.get_stats().agents - 1, seconds]
	status.text = "Health %d    Level %d    Kills %d    Enemies %d    %d s" % figures


func offer(title: String, choices := {}) -> void:
	if FileAccess.file_exists(SAVE):
		choices["Continue from the save"] = continue_saved
	choices["New game"] = go_to.bind(beginning)
	menu.ask(title, choices)


func level_up() -> void:
	run.experience -= run.level * run.level * 3
	run.level += 1
	var deck := upgrades.duplicate()
	deck.shuffle()
	var choices := {}
	for upgrade: Upgrade in deck.slice(0, 3):
		var gain := upgrade.text if upgrade.title in run.ranks else "a new weapon"
		choices["%s: %s" % [upgrade.title, gain]] = take.bind(upgrade)
	menu.ask("Level %d" % run.level, choices)


func take(upgrade: Upgrade) -> void:
	if upgrade.title in run.ranks:
		upgrade.improve()
	else:
		world.arm(player, upgrade.weapon)
	run.ranks[upgrade.title] = run.ranks.get(upgrade.title, 0) + 1


func state() -> Array:
	return [world.save_state(), run.duplicate(true)]


## This also puts the player back, and gives each weapon the values that it had.
func go_to(saved: Variant) -> void:
	if saved is Array and world.load_state(saved[0]):
		run = saved[1].duplicate(true)
	else:
		offer("The save is damaged")


func save() -> void:
	var file := FileAccess.open(SAVE, FileAccess.WRITE)
	if file:
		file.store_buffer(var_to_bytes(state()))
	else:
		offer("The game could not be saved", {"Resume": menu.close})


func continue_saved() -> void:
	go_to(bytes_to_var(FileAccess.get_file_as_bytes(SAVE)))


func _on_stepped(events: ThrongEvents) -> void:
	run.kills += events.death_agents.size() - events.death_agents.count(agent.get_handle())
	if agent.get_health() <= 0.0:
		offer("The horde got you")
	elif world.id_of(DEMON) in events.death_kinds:
		offer("The demon is dead. You win!")
	elif run.experience >= run.level * run.level * 3:
		level_up()


func _on_collected(_pickup: ThrongPickup, value: int) -> void:
	run.experience += value
