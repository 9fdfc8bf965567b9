extends "../case.gd"
## Plays the demo by its keys and buttons.

const Game := preload("res://main.gd")
const SLIME: ThrongKind = preload("res://data/slime.tres")

var game: Game


func start() -> void:
	game = load("res://main.tscn").instantiate()
	game.name = "Game"
	add_child(game)


func _enter_tree() -> void:
	DirAccess.remove_absolute(Game.SAVE)
	start()


func _exit_tree() -> void:
	DirAccess.remove_absolute(Game.SAVE)
	get_tree().paused = false


func press(key: Key) -> void:
	for is_down: bool in [true, false]:
		get_viewport().push_input(with(InputEventKey.new(), {keycode = key, pressed = is_down}))


func choose(text: String) -> void:
	var texts := game.menu.buttons.get_children().map(func(button: Button) -> String: return button.text)
	check(game.menu.visible and text in texts, "a button '%s', but found %s" % [text, texts])
	for _button in texts.find(text):
		press(KEY_DOWN)
	press(KEY_ENTER)


func test_it_is_short_and_sound() -> void:
	var code := ""
	for file in DirAccess.get_files_at("res://"):
		code += FileAccess.get_file_as_string(file) if file.ends_with(".gd") else ""
		check(not file.ends_with(".tscn") or "GDScript" not in FileAccess.get_file_as_string(file), "no built-in script")
	check(code.count("\n") in range(100, 200), "under 200 lines, but found %d" % code.count("\n"))
	check("define" not in code, "no define")
	game.upgrades.slice(1).map(game.take)
	game.world.spawn(Game.DEMON, Vector2(0, 100))
	game.world.step(60)
	for node in game.find_children("*", "", true, false):
		same(node._get_warnings().size() if node.has_method("_get_warnings") else 0, 0)
	same(warnings, [])


func test_walls_and_rocks_are_in_the_way() -> void:
	var walls: TileMapLayer = game.get_node("Level/Walls")
	check(game.world.is_solid(walls.map_to_local(walls.get_used_cells()[300])), "a tile to be solid")
	check(game.world.is_solid(game.get_node("Level/Rocks/Rock1").position), "a rock to be solid")
	Input.action_press("ui_right")
	await frames(30)
	Input.action_release("ui_right")
	check(game.world.position_of(game.player).x > 30, "the player to move")


func test_the_waves_bring_kills_and_a_level() -> void:
	game.world.speed = 4
	for _frame in 600:
		if not game.menu.visible:
			await frames(1)
	same([game.menu.title.text, game.menu.buttons.get_child_count(), get_tree().paused], ["Level 2", 3, true])
	check(game.run.kills >= 3, "kills")
	check("Level 2 " in game.status.text, "the new level in '%s'" % game.status.text)
	press(KEY_ENTER)
	same([game.run.ranks.values().reduce(func(a: int, b: int) -> int: return a + b), get_tree().paused], [2, false])


func test_each_weapon_hurts_and_each_upgrade_makes_it_hurt_more() -> void:
	same(game.upgrades.size(), 5)
	for upgrade in game.upgrades:
		var dealt := []
		for rank: int in [1, 3]:
			game.world.disarm(game.player, game.upgrades[0].weapon)
			game.run.ranks.clear()
			for _rank in rank:
				game.take(upgrade)
			var dummy := mortal(1000, {radius = 4, mass = INF})
			game.world.spawn_in(dummy, 60, ThrongShape.ring(Vector2.ZERO, 15, 50))
			game.world.step(45)
			dealt.append(Array(game.world.read(dummy).health).reduce(func(a: float, b: float) -> float: return a - b, 6e4))
			game.go_to(game.beginning)
		check(0 < dealt[0] and dealt[0] < dealt[1], "%s to gain, but found %s" % [upgrade.title, dealt])


func test_pause_save_and_continue_in_a_new_scene() -> void:
	game.run.level = 9
	game.upgrades.map(game.take)
	game.world.spawn_in(SLIME, 40, ThrongShape.ring(Vector2.ZERO, 30, 120))
	game.player.position = Vector2(20, 10)
	await frames(40)
	press(KEY_ESCAPE)
	var paused := [game.world.state_hash(), game.run.duplicate(true), game.player.position]
	await frames(5)
	same(game.world.state_hash(), paused[0])
	press(KEY_ESCAPE)
	check(not get_tree().paused, "Escape to resume")
	press(KEY_ESCAPE)
	choose("Save")
	game.world.step(30)
	var later := game.world.state_hash()
	press(KEY_ESCAPE)
	choose("New game")
	same([game.upgrades[0].weapon.shots, game.run.kills, game.world.get_steps()], [1, 0, 0])

	game.free()
	start()
	choose("Continue from the save")
	same([game.world.state_hash(), game.run, game.player.position], paused)
	check(game.run.kills > 0 and game.upgrades[0].weapon.shots == 2, "the kills and the upgrade to be back")
	game.world.step(30)
	same(game.world.state_hash(), later)
	game.go_to(game.beginning)


func test_a_damaged_save_is_told_of() -> void:
	FileAccess.open(Game.SAVE, FileAccess.WRITE).store_buffer(var_to_bytes("nonsense"))
	press(KEY_ESCAPE)
	choose("Continue from the save")
	same([game.menu.visible, game.menu.title.text], [true, "The save is damaged"])


func test_the_demon_shoots_its_patterns_and_its_death_wins() -> void:
	game.run.level = 1000
	game.world.set_health(game.player, 1e4, 1e4)
	var demon := game.world.spawn(Game.DEMON, Vector2(0, -90))
	var attackers := []
	game.agent.hit.connect(func(_damage: float, attacker: int) -> void: attackers.append(attacker))
	var launched := {}
	for _step in 480:
		var before: int = game.world.get_stats().projectiles
		game.world.step()
		var state := game.world.get_states(demon)[0]
		launched[state] = maxi(launched.get(state, 0), game.world.get_stats().projectiles - before)
	check(launched.spiral >= 4 and launched.fans >= 5 and launched.flower >= 40, "volleys, but found %s" % launched)
	check(demon in attackers and game.world.position_of(demon).length() > 50, "its bullets to hit")
	game.world.damage(demon, 1e6)
	game.world.step()
	check("You win" in game.menu.title.text, "a win")


func test_death_ends_the_game() -> void:
	game.world.set_health(game.player, 1, 1)
	game.world.spawn(load("res://data/skeleton.tres"), game.player.position)
	await frames(10)
	same(game.menu.title.text, "The horde got you")
	check(game.status.text.begins_with("Health 0 "), "no health in '%s'" % game.status.text)
	choose("New game")
	await frames(2)
	same([game.agent.get_health(), game.menu.visible], [100.0, false])
