extends "../headless/common_scene.gd"
## The main scene of an exported game, which can be given no script to run. It quits with 1 after any error.

const Errors := preload("../errors.gd")

var logger := Errors.new()


func _ready() -> void:
	OS.add_logger(logger)
	await frames(1)
	check(OS.has_feature("template") and OS.has_feature("release"), "an exported game")
	await play_the_demo()
	test_gives_the_hash_that_rust_does()
	var has_failed := not logger.messages.is_empty()
	print("%d passed, %d failed" % [int(not has_failed), int(has_failed)])
	OS.remove_logger(logger)
	get_tree().quit(int(has_failed))


func play_the_demo() -> void:
	var game: Node = load("res://main.tscn").instantiate()
	add_child(game)
	var horde: ThrongWorld2D = game.find_children("*", "ThrongWorld2D")[0]
	await frames(2)
	horde.spawn_in(load("res://data/slime.tres"), 100, ThrongShape.ring(horde.goal.position, 30, 80))
	await frames(10)
	var before := horde.state_hash()
	check(horde.load_state(horde.save_state()) and horde.state_hash() == before, "a save to open")

	game.process_mode = PROCESS_MODE_DISABLED
	var pictures := []
	for is_shown: bool in [false, true]:
		horde.visible = is_shown
		await RenderingServer.frame_post_draw
		await RenderingServer.frame_post_draw
		pictures.append(get_viewport().get_texture().get_image().get_data())
	check(horde.get_stats().drawn >= 50 and pictures[0] != pictures[1], "the crowd to be seen")
	game.free()
