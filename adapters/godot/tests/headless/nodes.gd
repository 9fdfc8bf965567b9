extends "../case.gd"


func test_a_body_takes_hits_collects_and_is_pushed() -> void:
	world.position = Vector2(1000, 0)
	var body: CharacterBody2D = with(CharacterBody2D.new(), {position = Vector2(1010, 0)})
	add_child(body)
	var agent := join(body, {kind = mortal(6, {layers = PLAYER}), magnet = ThrongMagnet.new()})
	var heard := []
	agent.hit.connect(func(damage: float, attacker: int) -> void: heard.append([damage, attacker]))
	agent.collected.connect(func(pickup: ThrongPickup, value: int) -> void: heard.append([pickup, value]))
	agent.died.connect(heard.append)
	var biter := world.spawn(kind({contact = load("res://data/bite.tres"), mass = INF}), Vector2.ZERO)
	var gem := ThrongPickup.new()
	world.drop_at(gem, Vector2(30, 0), 3)
	check(agent.get_push().x > 0, "a push to the right")
	same(world.node_of(agent.get_handle()), body)
	world.step(40)
	same(heard, [[4.0, biter], [gem, 3], [4.0, biter], biter])
	same([agent.get_handle(), body.position], [0, Vector2(1010, 0)])


func test_any_node_is_a_goal_that_nothing_finds() -> void:
	world.goal = node_at(Vector2(100, 0))
	var chaser := world.spawn(kind({steering = ThrongSteering.new()}), Vector2.ZERO)
	world.goal.position = Vector2(0, 100)
	world.step(120)
	check(world.position_of(chaser).distance_to(world.goal.position) < 10, "it to follow the goal")
	same([world.count(everyone), world.nearest(world.goal.position, INF).agent], [1, chaser])
	world.goal.free()
	world.step()
	same(world.goal, null)
	world.goal = node_at(Vector2(-60, 100))
	world.step(120)
	check(world.position_of(chaser).distance_to(world.goal.position) < 10, "it to turn to the new goal")


func test_an_obstacle_pushes_and_is_not_hit() -> void:
	var rock := node_at(Vector2.ZERO)
	join(rock, {obstacle_radius = 30})
	var agent := world.spawn(kind({collides = 0}), Vector2(10, 0))
	world.launch(ThrongProjectile.new(), Vector2(0, -50), Vector2.DOWN)
	world.step(60)
	check(world.position_of(agent).x > 36, "it to be pushed out")
	same(world.get_stats().projectiles, 1)
	rock.free()
	same(world.get_stats().agents, 1)


func test_a_steered_agent_moves_its_node() -> void:
	var boss := node_at(Vector2.ZERO)
	var agent := join(boss, {kind = kind({steering = ThrongSteering.seek(Vector2(50, 0))})})
	agent.arrived.connect(boss.hide)
	world.step(60)
	check(boss.position.x > 40 and not boss.visible, "it to arrive")
	remove_child(boss)
	same(world.count(everyone), 0)
	add_child(boss)
	same(world.get_positions(everyone), PackedVector2Array([boss.position]))


func test_it_follows_scaled_time_and_pause() -> void:
	world.spawn(kind(), Vector2.ZERO)
	world.running = true
	for pace: Array in [[1.0, 1.0, 12], [0.5, 1.0, 6], [8.0, 1.0, 96], [1.0, 0.25, 3]]:
		Engine.time_scale = pace[0]
		world.speed = pace[1]
		var steps := await steps_in_12_frames()
		check(absi(steps - pace[2]) <= 1, "%s, but found %d steps" % [pace, steps])
	get_tree().paused = true
	same(await steps_in_12_frames(), 0)
	get_tree().paused = false
	world.running = false
	same(await steps_in_12_frames(), 0)


func steps_in_12_frames() -> int:
	await frames(2)
	var before := world.get_steps()
	await frames(12)
	return world.get_steps() - before


func test_a_handler_that_pauses_ends_the_frames_steps() -> void:
	world.spawn(kind(), Vector2.ZERO)
	with(world, {running = true, speed = 8})
	world.stepped.connect(func(_events: ThrongEvents) -> void: get_tree().paused = true)
	await frames(3)
	get_tree().paused = false
	same(world.get_steps(), 1)


func test_monitors_come_and_go() -> void:
	world.spawn_in(kind(), 5, Rect2(0, 0, 99, 99))
	same(Performance.get_custom_monitor("Throng Horde/Agents"), 5)
	world.free()
	same(Performance.get_custom_monitor_names().size(), 0)


func test_configuration_warnings() -> void:
	var agent := join(node_at(Vector2.ZERO), {kind = kind()})
	same([world._get_warnings().size(), agent._get_warnings().size()], [0, 0])
	world.reset()
	agent.kind.radius = -1
	refused("radius is -1", world.count.bind(everyone), false)
	y_sort_enabled = false
	check("radius is -1" in agent._get_warnings()[0] and "Y Sort" in agent._get_warnings()[1], "the agent's warnings")
	world.walls = tile_map(Rect2i(0, 0, 1, 1), func(_x: int, _y: int) -> bool: return true)
	world.walls.tile_set = null
	world.steps_per_second = 0
	check("tile set" in world._get_warnings()[0], "a warning of the map")
	same(world._get_warnings().size(), 2)


func test_drawing_is_culled_and_cut_into_bands() -> void:
	world.spawn_many(kind({look = look(Color.RED)}), [Vector2(9, 10), Vector2(9, 30), Vector2(9, 50), Vector2(-99, 0)])
	world.update_drawing()
	same([world.get_stats().drawn, world.get_stats().batches], [3, 1])
	node_at(Vector2(0, 20)).add_to_group(&"throng_sorted")
	node_at(Vector2(-999, 25)).add_to_group(&"throng_sorted")
	world.add_obstacle(node_at(Vector2(0, 40)), 1)
	world.update_drawing()
	same([world.get_stats().bands, world.get_stats().batches], [3, 3])


func test_burying_drops_the_hidden() -> void:
	world.burying = 2
	world.spawn_in(kind({look = look(Color.RED)}), 500, Rect2(20, 20, 20, 20))
	world.update_drawing()
	check(world.get_stats().visible == 500 and world.get_stats().drawn < 250, "most to be buried")


func test_the_inspector_has_menus_and_pickers() -> void:
	var hints := {}
	for property in ThrongKind.new().get_property_list() + world.get_property_list():
		if property.usage & PROPERTY_USAGE_EDITOR:
			hints[property.name] = [property.hint, property.hint_string]
	same(hints.offscreen, [PROPERTY_HINT_ENUM, "Stay:0,Sleep:1,Slow:2,Despawn:3,Recycle:4"])
	same(hints.look, [PROPERTY_HINT_RESOURCE_TYPE, "ThrongLook"])
	same(hints.walls, [PROPERTY_HINT_NODE_TYPE, "TileMapLayer"])
	same(hints.layers[0], PROPERTY_HINT_LAYERS_2D_PHYSICS)
