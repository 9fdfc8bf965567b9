extends "../seen.gd"
## These need a display. The demo's picture is left in the file that THRONG_SCREENSHOT names.


func test_frames_styles_and_materials() -> void:
	var sheet := square(Color.BLUE, Vector2i(4096, 16)).get_image()
	sheet.fill_rect(Rect2i(4080, 0, 8, 16), Color.GREEN)
	var last_frame := {sheet = ImageTexture.create_from_image(sheet), hframes = 256, first_frame = 255}
	world.spawn(kind({look = look(Color.RED, last_frame)}), Vector2(20, 20))
	var plain := kind({look = look(Color.WHITE)})
	world.set_style(world.spawn(plain, Vector2(60, 20)), {tint = Color.ORANGE, scale = 2})
	var shaded := kind({look = look(Color.RED, {material = shader(guide("glsl")[0])})})
	world.set_style(world.spawn_many(shaded, [Vector2(100, 20), Vector2(140, 20)])[1], {custom = 255})
	world.spawn(plain, Vector2(180, 20))
	world.spawn(kind({look = look(Color.CYAN, {blend = ThrongLook.BLEND_MULTIPLY})}), Vector2(180, 21))
	world.spawn(kind({look = look(Color.RED, {blend = ThrongLook.BLEND_ADD})}), Vector2(188, 22))
	var image := await picture()
	shows(image, Vector2i(13, 20), Color.GREEN)
	shows(image, Vector2i(27, 20), Color.BLUE)
	shows(image, Vector2i(74, 20), Color.ORANGE)
	shows(image, Vector2i(100, 20), Color.RED)
	shows(image, Vector2i(140, 20), Color(0.5, 0.75, 1))
	shows(image, Vector2i(175, 20), Color.CYAN)
	shows(image, Vector2i(185, 20), Color.WHITE)


func test_each_animation_keeps_its_name() -> void:
	var colors := {"default": Color.RED, "idle": Color.GREEN, "run": Color.BLUE, "walk": Color.YELLOW}
	var sprite_frames := SpriteFrames.new()
	for animation: String in colors:
		if not sprite_frames.has_animation(animation):
			sprite_frames.add_animation(animation)
		sprite_frames.add_frame(animation, square(colors[animation]))
	var actor := kind({look = with(ThrongLook.new(), {sprite_frames = sprite_frames})})
	var cast := world.spawn_many(actor, [Vector2(20, 20), Vector2(20, 60), Vector2(20, 100), Vector2(20, 140)])
	world.set_style(cast[0], {animation = "default"})
	world.set_style(cast[2], {animation = "run"})
	world.steer(cast[3], ThrongSteering.with_velocity(Vector2(60, 0)))
	world.step(3)
	var image := await picture()
	for place in 4:
		shows(image, Vector2i(20, 20 + place * 40), colors.values()[place])


func test_frames_between_steps_are_interpolated() -> void:
	var runner := kind({look = look(Color.RED), steering = ThrongSteering.with_velocity(Vector2(2400, 0))})
	world.spawn(runner, Vector2(20, 20))
	with(world, {speed = 0.25, running = true})
	await world.stepped
	var edges: Array[int] = []
	for _frame in 3:
		var image := await picture()
		edges.append(range(400).map(image.get_pixel.bind(20)).find(Color.RED))
	same([edges[1] - edges[0], edges[2] - edges[1]], [20, 20])


func test_debug_drawing() -> void:
	world.set_wall_grid(Rect2i(1, 1, 1, 1), 32, [1])
	world.debug_draw = ThrongWorld2D.DEBUG_WALLS
	var image := await picture()
	check(Color.ORANGE.to_html() in [image.get_pixel(48, 31).to_html(), image.get_pixel(48, 32).to_html()], "an outline")


func test_the_demo_has_enemies_before_and_behind_the_player() -> void:
	var game: Node2D = load("res://main.tscn").instantiate()
	add_child(game)
	var horde: ThrongWorld2D = game.world
	var slime: ThrongKind = load("res://data/slime.tres")
	game.run.level = 1000
	game.player.get_node("Camera").zoom = Vector2(3, 3)
	horde.running = false
	horde.set_health(game.player, 1000, 1000)
	horde.spawn_in(slime, 700, ThrongShape.ring(Vector2.ZERO, 12, 240))
	horde.spawn_in(load("res://data/skeleton.tres"), 40, ThrongShape.ring(Vector2.ZERO, 60, 240))
	horde.spawn_in(load("res://data/bat.tres"), 40, ThrongShape.ring(Vector2.ZERO, 200, 260))
	horde.step(150)
	# The wand may just have cleared the player's sides.
	horde.spawn_many(slime, [Vector2(-7, -6), Vector2(7, 6)])
	await frames(2)
	game.process_mode = PROCESS_MODE_DISABLED
	game.player.sprite.modulate = Color.WHITE
	var both := await picture()
	same(both.save_png(OS.get_environment("THRONG_SCREENSHOT")), OK)
	game.player.hide()
	var crowd := await picture()
	horde.hide()
	var neither := await picture()
	game.player.show()
	var player := await picture()

	var before := 0
	var behind := 0
	var middle := both.get_size() / 2
	for y in range(middle.y - 60, middle.y + 20):
		for x in range(middle.x - 40, middle.x + 40):
			var layers := [neither.get_pixel(x, y), crowd.get_pixel(x, y), player.get_pixel(x, y)]
			if layers[0] != layers[1] and layers[0] != layers[2] and layers[1] != layers[2]:
				before += int(both.get_pixel(x, y) == layers[1])
				behind += int(both.get_pixel(x, y) == layers[2])
	print("        enemies hide %d of the player's pixels, and the player %d of theirs" % [before, behind])
	check(before > 20 and behind > 20, "enemies on both sides of the player")
