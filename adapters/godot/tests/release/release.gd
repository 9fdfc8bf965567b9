extends "../seen.gd"
## What was made with version 0.1.0 still works. It runs in a project of `game`, which was that version's demo.
## Nothing in this folder is brought up to date: a later version only adds its save.

const SLIME: ThrongKind = preload("res://data/slime.tres")
const WAND: ThrongWeapon = preload("res://data/wand.tres")
const GUIDE := "res://tests/release/guide.md"


func test_its_demo_plays() -> void:
	var game: Node2D = load("res://main.tscn").instantiate()
	add_child(game)
	var horde: ThrongWorld2D = game.world
	same([horde._get_warnings().size(), game.agent._get_warnings().size()], [0, 0])
	Input.action_press("ui_right")
	await frames(12)
	Input.action_release("ui_right")
	check(horde.position_of(game.player).x > 10, "the player to move")
	for _wave in 6:
		game.send_wave()
		horde.step(120)
	check(game.kills > 20 and game.level > 1, "kills and levels, but found %d and %d" % [game.kills, game.level])
	await picture()
	check(horde.get_stats().drawn > 10, "the crowd to be drawn")
	same(warnings, [])


func test_its_guide_runs() -> void:
	var blocks := guide("gdscript", GUIDE)
	var script := GDScript.new()
	script.source_code = blocks[0]
	for place in range(1, blocks.size()):
		script.source_code += "\nfunc block_%d() -> void:\n%s" % [place, blocks[place].indent("\t")]
	same([script.reload(), blocks.size()], [OK, 6])
	var game: Node2D = script.new()
	add_child(game)
	await picture()
	same(game.world.get_stats().drawn, 10000)
	game.block_1()
	game.world.step()
	same([game.world.get_stats().projectiles + game.world.get_events().hit_victims.size(), warnings], [3, []])
	for place in range(2, blocks.size()):
		game.call("block_%d" % place)
		game.world.step(2)


func test_its_shader_draws() -> void:
	var frozen := kind({look = look(Color.RED, {material = shader(guide("glsl", GUIDE)[0])})})
	world.set_style(world.spawn_many(frozen, [Vector2(20, 20), Vector2(60, 20)])[1], {custom = 255})
	var image := await picture()
	shows(image, Vector2i(20, 20), Color.RED)
	shows(image, Vector2i(60, 20), Color(0.5, 0.75, 1.0))


## `THRONG_ADD_SAVE` names the file to write for a new version.
func test_a_save_of_every_version_opens() -> void:
	var player: Node2D = with(node_at(Vector2(30, 30)), {name = "Player"})
	world.set_wall_grid(Rect2i(0, 0, 1, 1), 16, [0])
	world.goal = player
	var agent := join(player, {kind = mortal(1000, {layers = PLAYER})})
	world.spawn_in(SLIME, 50, Rect2(0, 0, 60, 60))
	world.arm(world.goal, WAND)
	world.step(5)
	if OS.has_environment("THRONG_ADD_SAVE"):
		FileAccess.open(OS.get_environment("THRONG_ADD_SAVE"), FileAccess.WRITE).store_buffer(world.save_state())
	var newest := world.save_state().slice(7, 8).get_string_from_ascii().to_int()
	for version in range(1, newest + 1):
		world.reset()
		check(world.load_state(saved("version-%d" % version)), "it to load")
		same([world.get_steps(), world.count(SLIME) > 40, world.count(everyone)], [5, true, world.count(SLIME) + 1])
		var hits := []
		agent.hit.connect(func(damage: float, _attacker: int) -> void: hits.append(damage))
		world.step(60)
		check(hits.size() > 0, "the node to be linked to its agent again")
	check(newest > 0, "a version")


## That save has a knight whose sword was upgraded from 1 to 5, and a dummy of 100 that it has hit once.
func test_its_saves_find_resources_by_the_order_of_defining() -> void:
	refused("made in code", world.load_state.bind(saved("made-in-code")))
	var sword: ThrongWeapon = with(ThrongWeapon.new(), {aim = ThrongAim.within(99, ENEMIES), cooldown = 0})
	sword.strike = ThrongDamage.of(1)
	var dummy := mortal(100)
	for resource: Resource in [kind({layers = PLAYER}), dummy, sword]:
		world.define(resource)
	check(world.load_state(saved("made-in-code")), "it to load")
	world.step()
	same(world.read(dummy).health[0], 90.0)
	sword.strike.amount = 20
	world.define(sword)
	world.step()
	same(world.read(dummy).health[0], 70.0)


func saved(title: String) -> PackedByteArray:
	return FileAccess.get_file_as_bytes("res://tests/release/saves/%s.save" % title)
