extends "../seen.gd"
## Edits of looks, and a save's upgrades and styles, as they are drawn.

const Upgrader := preload("../upgrader.gd")
const Saver := preload("../upgrade_and_save.gd")
const MIDDLE := Vector2i(20, 20)


func test_books_and_an_aura_come_back_in_a_new_process() -> void:
	var game := Upgrader.new()
	add_child(game)
	check(game.world.load_state(Saver.in_another_process()), "it to load")
	same([game.books.shots, game.bag.aura.area.shape.radius, game.agent.magnet.range], [5, 24.0, 123.0])
	game.books.shots += 1
	game.world.step(2)
	same([game.world.get_stats().projectiles, game.world.get_stats().areas], [6, 1])
	var image := await picture()
	same(box_of(image, Color.BLUE, Rect2i(150, 150, 100, 100)), Rect2i(176, 176, 48, 48))
	same([box_of(image, Color.GREEN), box_of(image, Color.RED)], [Rect2i(44, 4, 32, 32), Rect2i(92, 12, 16, 16)])


func test_a_look_follows_its_edits_while_the_world_stands() -> void:
	var shown := look(Color.WHITE)
	var styled := world.spawn(kind(), Vector2(60, 20))
	world.spawn(kind({look = shown}), MIDDLE)
	world.set_style(styled, {look = shown})
	await picture()
	with(shown, {tint = Color.GREEN, scale = 2})
	same(box_of(await picture(), Color.GREEN), Rect2i(4, 4, 72, 32))
	with(shown, {tint = Color.WHITE, sheet = square(Color.BLUE)})
	shows(await picture(), MIDDLE, Color.BLUE)
	shown.sheet.set_image(square(Color.RED).get_image())
	shows(await picture(), MIDDLE, Color.RED)


func test_a_look_follows_its_sprite_frames() -> void:
	var shown := animated({default = [Color.RED]})
	var sprite_frames := shown.sprite_frames
	world.spawn(kind({look = shown}), MIDDLE)
	shows(await picture(), MIDDLE, Color.RED)
	sprite_frames.set_frame(&"default", 0, square(Color.GREEN))
	shows(await picture(), MIDDLE, Color.GREEN)
	sprite_frames.add_frame(&"default", square(Color.BLUE))
	world.step()
	for pace: Array in [[0.001, 1], [60.0, 2]]:
		sprite_frames.set_animation_speed(&"default", pace[0])
		var colors := {}
		for _step in 4:
			world.step()
			colors[(await picture()).get_pixelv(MIDDLE)] = true
		same(colors.size(), pace[1])
