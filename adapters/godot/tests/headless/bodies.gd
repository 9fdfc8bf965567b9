extends "../level.gd"
## Static bodies as walls, and props by the thousand.

const HOOK: Array[Vector2] = [
	Vector2(-30, -30), Vector2(30, -30), Vector2(30, 30), Vector2(10, 30), Vector2(10, -10), Vector2(-30, -10)
]


func test_every_shape_is_where_godot_has_it() -> void:
	world.transform = Transform2D(0.3, Vector2(20, -40))
	var capsule: CapsuleShape2D = with(CapsuleShape2D.new(), {radius = 12, height = 70})
	var wedge: Shape2D = with(ConvexPolygonShape2D.new(), {points = [Vector2(-30, 0), Vector2(30, -20), Vector2(0, 30)]})
	var outlines := [circle(25), box(60, 24), capsule, wedge, HOOK]
	var bends := [
		Transform2D.IDENTITY,
		Transform2D(0.7, Vector2(1.3, 1.3), 0, Vector2.ZERO),
		Transform2D(-0.4, Vector2(1.4, -0.7), 0.3, Vector2.ZERO)
	]
	for x in outlines.size():
		for y in bends.size():
			var body := body_at(Vector2.ZERO, outlines[x])
			body.transform = bends[y].translated(Vector2(x, y) * 110)
			with(body.get_child(0), {position = Vector2(4, -3), rotation = 0.2})
	await agrees_with_godot(Rect2(-55, -55, 550, 330))


func test_lines_and_hollow_polygons_stop_what_crosses_them() -> void:
	body_at(Vector2(0, 0), with(SegmentShape2D.new(), {a = Vector2(0, -20), b = Vector2(0, 20)}))
	body_at(Vector2(0, 100), with(ConcavePolygonShape2D.new(), {segments = [Vector2(0, -20), Vector2(0, 20)]}))
	body_at(Vector2(16, 200), SQUARE).get_child(0).build_mode = CollisionPolygon2D.BUILD_SEGMENTS
	body_at(Vector2(0, 300), WorldBoundaryShape2D.new())
	body_at(Vector2(0, 300), box(0, 0))
	for y: float in [0, 100, 200]:
		same(world.cast_walls(Vector2(-50, y), Vector2(50, y)).distance, 50.0)
	same(solid([Vector2(16, 200), Vector2(0, 300), Vector2(0, 400)]), [false, false, false])


func test_a_ring_drawn_in_one_line_is_a_wall() -> void:
	var outer := (SQUARE + [SQUARE[0]]).map(func(corner: Vector2) -> Vector2: return corner * 4)
	var inner := (SQUARE + [SQUARE[0]]).map(func(corner: Vector2) -> Vector2: return corner * 2)
	inner.reverse()
	body_at(Vector2.ZERO, outer + inner)
	for way: Vector2 in [Vector2.UP, Vector2.DOWN, Vector2.LEFT, Vector2.RIGHT]:
		same(world.cast_walls(Vector2.ZERO, way * 100).distance, 32.0)


func test_crowds_go_round_with_no_setup() -> void:
	var wall := body_at(Vector2(100, 0), box(10, 200))
	check(not gets_there(Vector2.ZERO, Vector2(200, 0), ThrongSteering.seek()), "the wall to stop a seeker")
	check(gets_there(Vector2.ZERO, Vector2(200, 0), ThrongSteering.field()), "a field round it")
	check(gets_there(Vector2.ZERO, Vector2(200, 0), ThrongSteering.route_to()), "a route round it")
	wall.free()
	check(gets_there(Vector2.ZERO, Vector2(200, 0), ThrongSteering.seek()), "it to be gone")


func test_a_field_needs_no_wall_to_begin_with() -> void:
	check(gets_there(Vector2.ZERO, Vector2(200, 0), ThrongSteering.field()), "a way over open ground")
	body_at(Vector2(100, 0), box(10, 200))
	check(gets_there(Vector2.ZERO, Vector2(200, 0), ThrongSteering.field()), "a way round a later wall")


func test_ways_go_round_what_is_beyond_the_map() -> void:
	world.set_wall_grid(Rect2i(-4, 0, 1, 1), 16, [1])
	body_at(Vector2(100, 0), box(10, 200))
	check(gets_there(Vector2.ZERO, Vector2(200, 0), ThrongSteering.field()), "a way round a body")
	world.add_obstacle_shape(Rect2(995, -100, 10, 200))
	check(gets_there(Vector2(900, 0), Vector2(1100, 0), ThrongSteering.field()), "a way round a shape")
	same(solid([Vector2(-56, 8), Vector2(-40, 8)]), [true, false])


func test_masks_choose_the_walls() -> void:
	body_at(Vector2(0, 0), circle(10))
	body_at(Vector2(100, 0), circle(10)).collision_layer = 2
	var elsewhere := SubViewport.new()
	add_child(elsewhere)
	body_at(Vector2(200, 0), circle(10), elsewhere)
	var places := [Vector2(0, 0), Vector2(100, 0), Vector2(200, 0)]
	same(solid(places), [true, true, false])
	world.shot_mask = 1
	same([solid(places), world.line_of_sight(Vector2(50, 0), Vector2(150, 0))], [[true, true, false], true])
	world.collision_mask = 2
	same(solid(places), [false, true, false])
	world.find_walls = false
	same(solid(places), [false, false, false])


func test_a_body_that_is_an_agent_or_a_disc_is_no_wall() -> void:
	var turret := body_at(Vector2(0, 0), circle(10))
	var tree := body_at(Vector2(100, 0), circle(10))
	var agent := join(body_at(Vector2(200, 0), circle(10)), {})
	same(world.position_of(world.add_agent(turret, kind())), Vector2.ZERO)
	world.add_obstacle(tree, 4)
	world.step()
	same(world.get_obstacle_shapes().ids.size(), 0)
	agent.free()
	check(world.is_solid(Vector2(200, 0)), "it to be a wall once it is no disc")


## Makes each edit of a door, and has `wait` let the world see it.
func edit_a_door(wait: Callable) -> void:
	var hinge := node_at(Vector2.ZERO)
	var door := body_at(Vector2.ZERO, box(20, 20), hinge)
	var shape: CollisionShape2D = door.get_child(0)
	var id := world.obstacle_shape_at(Vector2.ZERO)
	refused("change that node", world.remove_obstacle_shape.bind(id))
	for edit: Array in [
		[door, "position", Vector2(50, 0), Vector2(50, 0), true],
		[hinge, "rotation", PI / 2, Vector2(0, 50), true],
		[shape, "position", Vector2(50, 0), Vector2(0, 100), true],
		[shape.shape, "size", Vector2(60, 20), Vector2(0, 125), true],
		[shape, "disabled", true, Vector2(0, 100), false],
		[shape, "disabled", false, Vector2(0, 100), true],
		[shape, "shape", circle(5), Vector2(0, 108), false],
		[door, "process_mode", PROCESS_MODE_DISABLED, Vector2(0, 100), false],
		[door, "process_mode", PROCESS_MODE_INHERIT, Vector2(0, 100), true],
		[world, "position", Vector2(0, 30), Vector2(0, 70), true],
	]:
		await wait.call()
		same([edit[1], world.is_solid(edit[3])], [edit[1], not edit[4]])
		edit[0].set(edit[1], edit[2])
		await wait.call()
		same([edit[1], world.is_solid(edit[3])], [edit[1], edit[4]])
		if edit[0] == hinge:
			same(world.obstacle_shape_at(edit[3]), id)
	door.add_child(with(CollisionPolygon2D.new(), {polygon = SQUARE}))
	shape.free()
	await wait.call()
	same(solid([Vector2(0, 20), Vector2(0, 70)]), [true, false])
	door.queue_free()
	await frames(2)
	await wait.call()
	check(not world.is_solid(Vector2(0, 20)), "it to be gone")


func test_edits_in_a_small_scene_are_seen_by_the_next_step() -> void:
	await edit_a_door(world.step)


func forest(count: int, plant: Callable) -> Array:
	return range(count).map(func(n: int) -> Node2D: return plant.call(Vector2(3000 + n % 50 * 40, floori(n / 50.0) * 40)))


func test_edits_in_a_large_scene_are_seen_by_the_next_frame() -> void:
	forest(600, body_at.bind(circle(4)))
	await edit_a_door(
		func() -> void:
			await frames(2)
			world.step()
	)


func test_edits_that_godot_keeps_quiet_about_are_found() -> void:
	var trees := forest(300, body_at.bind(circle(4)))
	trees[200].hide()
	world.step()
	await frames(2)
	trees[100].collision_layer = 0
	trees[200].get_child(0).disabled = true
	world.step(5)
	same(solid([trees[100].position, trees[200].position, trees[0].position]), [false, false, true])


func test_thousands_of_trees_are_left_alone() -> void:
	get_window().size = Vector2i(1280, 720)
	var bodies := forest(1000, body_at.bind(circle(4)))
	var discs := forest(1000, node_at)
	var props := forest(3000, node_at)
	discs.map(join.bind({}))
	props.map(func(prop: Node2D) -> void: prop.add_to_group(&"throng_sorted"))
	world.step()
	await frames(2)
	world.step()
	var before: int = world.get_stats().nodes_read
	await frames(1)
	world.step()
	world.update_drawing()
	var read: int = world.get_stats().nodes_read - before
	check(read < 200, "few to be looked at, but found %d" % read)
	same([world.get_stats().bands, bodies[0].get_child_count(), props[0].get_child_count()], [1, 1, 0])

	props[1500].position = Vector2(100, 100)
	discs[500].position = Vector2(100, 200)
	discs[501].free()
	await frames(1)
	world.step()
	world.update_drawing()
	same([world.get_stats().bands, world.position_of(discs[500]), world.get_stats().agents], [3, Vector2(100, 200), 999])
	props[1500].remove_from_group(&"throng_sorted")
	world.update_drawing()
	same(world.get_stats().bands, 2)


func test_a_copy_of_a_watched_body_is_a_wall_too() -> void:
	var rock := body_at(Vector2.ZERO, circle(10))
	world.step()
	await frames(2)
	var copy: StaticBody2D = with(rock.duplicate(), {position = Vector2(100, 0)})
	add_child(copy)
	same([world.is_solid(Vector2(100, 0)), copy.get_child(0).get_child_count()], [true, 0])


func test_bodies_agree_with_the_scene_after_a_load() -> void:
	var rocks := [0, 100, 200].map(func(x: int) -> Node2D: return body_at(Vector2(x, 0), HOOK))
	world.add_obstacle_shape(Rect2(290, -30, 20, 20))
	world.spawn_in(kind({steering = ThrongSteering.seek(Vector2(150, -100))}), 20, Rect2(0, 50, 200, 50))
	world.step(10)
	var bytes := world.save_state()
	world.step(30)
	var later := world.state_hash()
	rocks[0].free()
	rocks[0] = body_at(Vector2.ZERO, HOOK)
	world.step()
	check(world.load_state(bytes), "it to load")
	world.step(30)
	same(world.state_hash(), later)

	rocks[1].free()
	rocks[2].position.x = 400
	world.load_state(bytes)
	same(solid(range(5).map(func(x: int) -> Vector2: return Vector2(x * 100, -20))), [true, false, false, true, true])
	world.reset()
	same(world.get_obstacle_shapes().ids.size(), 2)


func test_a_moving_body_is_rolled_back_and_replayed() -> void:
	var ram := body_at(Vector2.ZERO, box(20, 100))
	world.spawn_in(kind(), 20, Rect2(20, -30, 60, 60))
	var snapshot := ThrongSnapshot.new()
	world.snapshot(snapshot)
	var hashes := []
	for _run in 2:
		world.restore(snapshot)
		hashes.append(world.state_hash())
		for x in 30:
			ram.position.x = 2 * x
			world.step()
		hashes.append(world.state_hash())
	same([hashes.slice(0, 2), world.count(Rect2(0, -40, 60, 80))], [hashes.slice(2), 0])
