extends "../case.gd"


func test_selections() -> void:
	var enemy := kind()
	var bat := kind({parent = enemy, layers = 4})
	var row := world.spawn_many(enemy, [Vector2(0, 0), Vector2(100, 0), Vector2(200, 0)])
	var flier := world.spawn(bat, Vector2(300, 0))
	var left := ThrongShape.circle(Vector2.ZERO, 150)
	same([world.count(everyone), world.count(enemy), world.count(bat), world.count(kind())], [4, 4, 1, 0])
	same(world.select(left), row.slice(0, 2))
	same(world.select(Rect2(250, 10, -100, -20)), row.slice(2))
	same(world.select(ThrongSelection.outside(left).layers(ENEMIES)), row.slice(2))
	same(world.select(ThrongSelection.inside([flier, row[0]]).kind(bat)), PackedInt64Array([flier]))
	same(world.despawn(left), 2)
	same([world.contains(row[0]), world.count(row)], [false, 1])
	same(world.get_kind(world.id_of(bat)), bat)


func test_progress() -> void:
	var idler := world.spawn(kind(), Vector2(0, 500))
	var walker := world.spawn(kind({steering = ThrongSteering.seek(Vector2(60, 0))}), Vector2.ZERO)
	var settled := everyone.progress(ThrongSelection.PROGRESS_SETTLED)
	same([world.progress_of(walker), world.count(settled)], [ThrongSelection.PROGRESS_GOING, 0])
	world.step(180)
	same(world.progress_of(idler), ThrongSelection.PROGRESS_IDLE)
	same(world.progress_of(walker), ThrongSelection.PROGRESS_SETTLED)
	same(world.select(settled), PackedInt64Array([walker]))
	refused("the progress is 9", func() -> void: world.count(everyone.progress(9)))
	refused("cannot ask for progress", func() -> void: world.pairs(settled))


func test_each_shape() -> void:
	world.spawn_many(kind({radius = 1}), [Vector2(50, 0), Vector2(0, 50), Vector2.ZERO])
	same(world.count(ThrongShape.ring(Vector2.ZERO, 20, 60)), 2)
	same(world.get_positions(ThrongShape.cone(Vector2(0, 5), Vector2.DOWN, 0.3, 60))[0], Vector2(0, 50))
	same(world.count(ThrongShape.capsule(Vector2(50, 0), Vector2(0, 50), 2)), 2)
	same(world.count(ThrongShape.turned_rect(Vector2(25, 25), Vector2(40, 2), Vector2(1, -1))), 2)
	same(world.count(ThrongShape.polygon([Vector2(40, -5), Vector2(60, -5), Vector2(50, 9)])), 1)


func test_steering() -> void:
	var walker := kind()
	var orders := {
		ThrongSteering.seek(Vector2(500, 0)): Vector2(60, 0),
		ThrongSteering.flee(Vector2(500, 0)): Vector2(-60, 0),
		ThrongSteering.keep_distance(Vector2(0, 50), 12): Vector2(0, 30),
		ThrongSteering.with_velocity(Vector2(0, -20)): Vector2(0, -20),
		ThrongSteering.path(world.add_path([Vector2.ZERO, Vector2(30, 0), Vector2(30, 90)])): Vector2(30, 30),
		ThrongSteering.idle(): Vector2.ZERO,
	}
	for order: ThrongSteering in orders:
		var agent := world.spawn(walker, Vector2.ZERO)
		world.steer(agent, order)
		world.step(60)
		var place := world.position_of(agent)
		check(place.distance_to(orders[order]) < 9, "%s, but found %s" % [orders[order], place])
		world.despawn(agent)


func test_edits_in_bulk() -> void:
	var pair := world.spawn_many(kind(), [Vector2.ZERO, Vector2(100, 0)])
	world.teleport_many(pair, [Vector2(0, 50), Vector2(100, 50)])
	world.set_velocities(pair, [Vector2(60, 0), Vector2(0, 60)])
	world.set_overrides(pair[1], {radius = 3, speed = 9.0})
	world.set_user_data(pair, -5)
	world.step()
	var agents := world.read(everyone)
	same(agents.positions, PackedVector2Array([Vector2(1, 50), Vector2(100, 51)]))
	same([agents.handles, agents.radii[1], agents.speeds[1], agents.user_data[0]], [pair, 3.0, 9.0, -5])


func test_queries() -> void:
	var other := kind({layers = 4})
	var row := world.spawn_many(kind(), [Vector2(30, 0), Vector2(60, 0)])
	var far := world.spawn(other, Vector2(70, 0))
	same([world.nearest(Vector2.ZERO, INF), world.nearest(Vector2.ZERO, 5)], [{"agent": row[0], "distance": 22.0}, {}])
	same([world.nearest(Vector2.ZERO, INF, other).agent, world.nearest(Vector2.ZERO, INF, 4).agent], [far, far])
	var both := {"agents": row, "distances": PackedFloat32Array([22, 52])}
	same(world.k_nearest(Vector2.ZERO, 2, INF), both)
	same(world.cast(Vector2.ZERO, Vector2(99, 0), 0), {"agent": row[0], "distance": 22.0})
	same(world.cast_all(Vector2.ZERO, Vector2(99, 0), 0, ENEMIES), both)
	same(world.pairs_between(ENEMIES, other), PackedInt64Array([row[1], far]))
	same([world.pairs(), world.pairs(ENEMIES).size()], [PackedInt64Array([row[1], far]), 0])
	var aim: ThrongAim = with(ThrongAim.within(100, ENEMIES), {priority = ThrongAim.PRIORITY_FARTHEST})
	var chosen := world.choose_targets(aim, [Vector2(900, 0), Vector2.ZERO])
	same([chosen.seekers, chosen.targets], [PackedInt64Array([1]), row.slice(1)])


func test_walls_and_fields() -> void:
	world.open_outside = false
	world.walls = tile_map(Rect2i(-5, -5, 10, 10), func(x: int, y: int) -> bool: return x == 0 and y < 4)
	same([world.is_solid(Vector2(16, -100)), world.is_solid(Vector2(-16, -100))], [true, false])
	same(world.cast_walls(Vector2(-100, 0), Vector2(100, 0)).distance, 100.0)
	var start := Vector2(-100, -100)
	var end := Vector2(100, -100)
	same([world.line_of_sight(start, end), world.line_of_sight(start, Vector2(-100, 100))], [false, true])
	check(world.would_cut_off([Vector2i(0, 4)], [start], [end]), "the door to matter")
	var field := world.add_field(end)
	check(world.field_direction(field, start).y > 0.5, "the way to lead down to the door")
	world.spawn(kind({speed = 200, steering = ThrongSteering.field(field), despawns_on_arrival = true}), start)
	world.step(240)
	same(world.count(everyone), 0)
	same([world.set_solid(Vector2i(0, 4), true), world.set_cost(Vector2i(1, 4), 2)], [true, true])
	world.finish_fields()
	same(world.field_remaining(field, start), INF)
	world.walls = null
	check(not world.is_solid(Vector2(16, -100)), "the walls to be gone")


func test_removing_the_walls_keeps_the_fields() -> void:
	world.walls = tile_map(Rect2i(0, 0, 2, 1), func(x: int, _y: int) -> bool: return x == 0)
	var field := world.add_field(Vector2(48, 16))
	world.remove_walls()
	same([world.is_solid(Vector2(16, 16)), world.walls], [false, null])
	same(world.field_direction(field, Vector2(-16, 16)), Vector2.RIGHT)


func test_custom_data_marks_walls_and_costs() -> void:
	var layer := tile_map(Rect2i(0, 0, 3, 1), func(x: int, _y: int) -> bool: return x == 1)
	layer.tile_set = layer.tile_set.duplicate(true)
	for data: Array in [[0, "solid", TYPE_BOOL], [1, "cost", TYPE_INT]]:
		layer.tile_set.add_custom_data_layer()
		layer.tile_set.set_custom_data_layer_name(data[0], data[1])
		layer.tile_set.set_custom_data_layer_type(data[0], data[2])
	layer.get_cell_tile_data(Vector2i(1, 0)).set_custom_data("cost", 5)
	with(world, {open_outside = false, walls = layer})
	same(roundi(world.field_remaining(world.add_field(Vector2(80, 16)), Vector2(16, 16))), 6 * 32)


func test_a_wall_grid_and_a_path_node() -> void:
	check(world.set_wall_grid(Rect2i(-1, 0, 2, 1), 10, [1, 0]), "the grid to be taken")
	same([world.is_solid(Vector2(-5, 5)), world.is_solid(Vector2(5, 5))], [true, false])
	var road: Path2D = with(Path2D.new(), {curve = Curve2D.new(), position = Vector2(0, 100)})
	add_child(road)
	road.curve.add_point(Vector2.ZERO)
	road.curve.add_point(Vector2(50, 0))
	var walker := world.spawn(kind({steering = ThrongSteering.path(world.add_path(road))}), road.position)
	world.step(90)
	check(world.position_of(walker).distance_to(Vector2(50, 100)) < 10, "it to reach the end")


func test_sleep_slices_and_columns() -> void:
	var tree := kind({offscreen = ThrongKind.OFFSCREEN_SLEEP})
	var growth := world.add_slice(tree, 2)
	check(world.add_column(&"age", 0.5), "the column to be added")
	with(world, {goal = node_at(Vector2.ZERO), active_size = Vector2(100, 100)})
	var trees := world.spawn_many(tree, [Vector2.ZERO, Vector2(1000, 0)])
	world.step()
	var turns: PackedInt64Array = world.get_turns(growth).agents
	world.step()
	same(turns + world.get_turns(growth).agents, trees.slice(0, 1))
	same(world.select(everyone.presence(ThrongSelection.PRESENCE_ASLEEP)), trees.slice(1))
	world.goal.position.x = 1000
	world.step()
	same(world.get_events().waking_agents, trees.slice(1))
	same(world.read(trees).is_awake, PackedByteArray([0, 1]))
	world.set_sleeping_allowed(false)
	world.step()
	same(world.read(trees).is_awake, PackedByteArray([1, 1]))
	world.set_values(&"age", trees.slice(1), [2.0])
	same(world.get_values(&"age", tree), PackedFloat32Array([0.5, 2.0]))
	world.set_value(&"age", tree, 3)
	same(world.get_values(&"age", trees[0]), PackedFloat32Array([3.0]))


func test_threads_are_changed_at_once() -> void:
	world.step()
	world.threads = 3
	world.step()
	same([world.get_stats().threads, world.get_steps()], [3, 2])
	refused("threads is -1", world.set_threads.bind(-1))
	same([world.threads, world.get_stats().threads], [3, 3])


func test_threads_change_nothing() -> void:
	var hashes := []
	for threads: int in [1, 2]:
		world.threads = threads
		world.reset()
		world.spawn_in(kind({steering = ThrongSteering.wander(30)}), 5000, ThrongShape.circle(Vector2.ZERO, 600))
		world.step(10)
		hashes.append(world.state_hash())
	same(hashes[0], hashes[1])
