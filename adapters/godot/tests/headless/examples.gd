extends "../case.gd"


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
