extends "../seen.gd"
## The crowd among Godot's own ways of drawing.


## Goes down the screen at 200 pixels a second of physics time.
class Walker:
	extends Sprite2D

	func _physics_process(delta: float) -> void:
		position.y += 200 * delta


func _exit_tree() -> void:
	get_tree().physics_interpolation = false
	Engine.physics_ticks_per_second = 60
	get_viewport().snap_2d_transforms_to_pixel = false
	get_viewport().canvas_transform = Transform2D.IDENTITY


## As many frames to a tick as 144 to 60.
func interpolate() -> void:
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 25


func next_picture() -> Image:
	await RenderingServer.frame_post_draw
	return get_viewport().get_texture().get_image()


func test_an_interpolated_node_is_sorted_where_it_is_drawn() -> void:
	interpolate()
	var walker: Walker = with(Walker.new(), {texture = square(Color.BLUE, Vector2i(64, 40)), position = Vector2(40, 20)})
	add_child(walker)
	walker.add_to_group(&"throng_sorted")
	walker.reset_physics_interpolation()
	var post := kind({look = look(Color.RED, {sheet = square(Color.RED, Vector2i(1, 300))})})
	for place in 40:
		world.spawn(post, Vector2(20.5 + place, 30 + 2 * place))
	await frames(5)
	for _frame in 12:
		var image := await next_picture()
		var y := box_of(image, Color.BLUE, Rect2i(10, 0, 1, 200)).get_center().y
		var hidden := box_of(image, Color.BLUE, Rect2i(20, y, 40, 1)).size.x
		check(absi(30 + 2 * hidden - 1 - y) <= 1, "the posts above %d to be behind it, but found %d" % [y, hidden])


func test_a_driven_node_glides() -> void:
	interpolate()
	var boss: Sprite2D = with(Sprite2D.new(), {texture = square(Color.BLUE), position = Vector2(20, 20)})
	add_child(boss)
	var agent := world.add_agent(boss, kind({steering = ThrongSteering.with_velocity(Vector2(300, 0))}))
	world.running = true
	await frames(4)
	var last := box_of(await next_picture(), Color.BLUE, Rect2i(0, 20, 200, 1)).get_center().x
	for _frame in 8:
		var x := box_of(await next_picture(), Color.BLUE, Rect2i(0, 20, 200, 1)).get_center().x
		check(x - last in [4, 5, 6] and absf(x - boss.position.x) < 1, "a glide to %s, but found %d" % [boss.position, x])
		last = x
	world.despawn(agent)
	await frames(2)
	same(boss.physics_interpolation_mode, PHYSICS_INTERPOLATION_MODE_INHERIT)


func test_with_snapping_the_still_stand_still() -> void:
	get_viewport().snap_2d_transforms_to_pixel = true
	get_viewport().canvas_transform = Transform2D(0, Vector2(1.5, 1.5), 0, Vector2(0.3, 0.3))
	world.spawn(kind({look = look(Color.RED)}), Vector2(20.3, 30.6))
	var twin: Sprite2D = with(Sprite2D.new(), {texture = square(Color.BLUE), position = Vector2(60.3, 30.6)})
	add_child(twin)
	node_at(Vector2(0, 50)).add_to_group(&"throng_sorted")
	var mover := node_at(Vector2.ZERO)
	mover.add_to_group(&"throng_sorted")
	for _frame in 8:
		mover.position.y += 0.7
		var image := await next_picture()
		var box := box_of(image, Color.BLUE)
		same(box_of(image, Color.RED), Rect2i(box.position - Vector2i(60, 0), box.size))


func test_with_snapping_a_sprite_sorts_between_nodes_a_pixel_apart() -> void:
	get_viewport().snap_2d_transforms_to_pixel = true
	for place: Vector2 in [Vector2(12, 20), Vector2(28, 21)]:
		var prop: Sprite2D = with(Sprite2D.new(), {texture = square(Color.BLUE), position = place})
		add_child(prop)
		prop.add_to_group(&"throng_sorted")
	world.spawn(kind({look = look(Color.RED)}), Vector2(20, 20.4))
	var image := await picture()
	shows(image, Vector2i(16, 20), Color.RED)
	shows(image, Vector2i(24, 20), Color.BLUE)


func test_a_second_viewport_shows_its_part() -> void:
	world.spawn_many(kind({look = look(Color.RED)}), [Vector2(20, 20), Vector2(5020, 3020)])
	await picture()
	var second: SubViewport = with(SubViewport.new(), {size = Vector2i(128, 96), world_2d = get_world_2d()})
	second.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(second)
	second.canvas_transform = Transform2D(0, Vector2(-5000, -3000))
	same(box_of(await picture(), Color.RED), Rect2i(12, 12, 16, 16))
	same(box_of(second.get_texture().get_image(), Color.RED), Rect2i(12, 12, 16, 16))
	second.free()
	await picture()
	same(world.get_stats().drawn, 1)


func light_at(place: Vector2) -> void:
	add_child(with(PointLight2D.new(), {texture = square(Color.WHITE, Vector2i(20, 20)), position = place}))


func test_each_of_many_lights_falls_on_the_crowd() -> void:
	add_child(with(CanvasModulate.new(), {color = Color.BLACK}))
	var enemy := kind({look = look(Color.RED)})
	for columns: int in [6, 24]:
		var places := range(24).map(func(place: int) -> Vector2:
			return Vector2(20 + 40 * (place % columns), 40 * floori(float(place) / columns) + 10 * columns))
		places.map(light_at)
		world.spawn_many(enemy, places)
		var image := await picture()
		for place: Vector2 in places:
			shows(image, place, Color.RED)


func test_many_lights_leave_the_order_as_it_is() -> void:
	for color: Color in [Color.RED, Color.GREEN, Color.BLUE]:
		world.spawn_in(kind({look = look(color)}), 300, Rect2(0, 0, 800, 60))
	var before := (await picture()).get_data()
	for place in 40:
		light_at(Vector2(20 * place, 30))
		get_child(-1).energy = 0
	check((await picture()).get_data() == before, "the same picture")


func test_a_far_prop_that_comes_near_is_sorted() -> void:
	world.spawn(kind({look = look(Color.RED)}), Vector2(20, 20))
	for place in 600:
		node_at(Vector2(5000, place)).add_to_group(&"throng_sorted")
	await picture()
	get_child(-1).position.x = 20
	await next_picture()
	same(world.get_stats().bands, 2)
