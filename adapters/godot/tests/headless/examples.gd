extends "../case.gd"


func test_the_demo_plays() -> void:
	var game: Node2D = load("res://main.tscn").instantiate()
	add_child(game)
	var horde: ThrongWorld2D = game.world
	same([horde._get_warnings().size(), game.agent._get_warnings().size()], [0, 0])
	Input.action_press("ui_right")
	await frames(30)
	Input.action_release("ui_right")
	check(horde.position_of(game.player).x > 30, "the player to move")
	for _wave in 6:
		game.send_wave()
		horde.step(120)
	check(game.kills > 20 and game.level > 1, "kills and levels, but found %d and %d" % [game.kills, game.level])
	horde.disarm(game.player, game.wand)
	horde.set_health(game.player, 1, 1)
	horde.spawn(game.SLIME, game.player.position)
	await frames(40)
	check("got you" in game.ending, "the game to end")


## The guide's first block is a whole script. Each later one is run as a method of it.
func test_the_guide_runs() -> void:
	var blocks := guide("gdscript")
	var script := GDScript.new()
	script.source_code = blocks[0]
	for place in range(1, blocks.size()):
		script.source_code += "\nfunc block_%d() -> void:\n%s" % [place, blocks[place].indent("\t")]
	same(script.reload(), OK)
	get_window().size = Vector2i(1280, 720)
	var game: Node2D = script.new()
	add_child(game)
	await frames(2)
	game.world.update_drawing()
	same(game.world.get_stats().drawn, 10000)
	for place in range(1, blocks.size()):
		game.call("block_%d" % place)
		game.world.step(2)
