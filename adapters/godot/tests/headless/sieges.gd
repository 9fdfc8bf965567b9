extends "../case.gd"
## Orders, obstacle shapes, structures and fog, on a map whose first cell is not at the origin.

const CELLS := Rect2i(-2, -2, 22, 22)
const FAR := Vector2(170, 30)


func town() -> void:
	var free := PackedByteArray()
	free.resize(CELLS.get_area())
	world.open_outside = false
	world.set_wall_grid(CELLS, 10, free)


func fenced_squad() -> PackedInt64Array:
	town()
	world.add_obstacle_shape([Vector2(95, -20), Vector2(105, -20), Vector2(105, 150), Vector2(95, 150)])
	return world.spawn_in(kind({radius = 4, speed = 120}), 4, Rect2(20, 20, 30, 30))


## The order of the next step that finishes one, and how many carried it out.
func finish() -> Array:
	for _step in 600:
		world.step()
		var events := world.get_events()
		if events.finished_order_orders:
			return [events.finished_order_orders[0], events.finished_order_agents[0]]
	return []


func test_a_squad_is_ordered_round_an_obstacle() -> void:
	var squad := fenced_squad()
	var path := Array(world.find_path(squad[0], FAR))
	check(path.any(func(point: Vector2) -> bool: return point.y > 150), "a way round, but found %s" % [path])
	same(world.cast_walls(Vector2(30, 30), FAR).obstacle, world.obstacle_shape_at(Vector2(100, 30)))

	var order := world.order(squad, with(ThrongOrder.move_to(FAR), {formation = ThrongOrder.FORMATION_LINE}))
	same(world.order_of(squad[0]), order)
	world.step(5)
	check(world.distance_left(squad[0]) > 200 and world.distance_left(squad[0]) < INF, "a long way left")
	same(finish(), [order, 4])
	same([world.count(ThrongShape.circle(FAR, 20)), world.order_of(squad[0])], [4, -1])

	check(world.order(squad, ThrongOrder.follow(squad[3])) > order, "an order with a target")
	world.despawn(squad[3])
	refused("no agent", world.order.bind(squad, ThrongOrder.attack(squad[3])))
	refused("the order is null", world.order.bind(squad, null))
	refused("NaN", world.order.bind(squad, ThrongOrder.patrol(Vector2(NAN, 0))))


func test_a_route_follows_the_goal() -> void:
	var squad := fenced_squad()
	world.goal = node_at(Vector2(30, 180))
	world.steer(squad, ThrongSteering.route_to())
	world.goal = node_at(FAR)
	world.step(300)
	same(world.count(ThrongShape.circle(FAR, 20)), 4)


func test_obstacle_shapes_need_no_map() -> void:
	var pond := world.add_obstacle_shape(ThrongShape.circle(Vector2.ZERO, 20), {stops_shots = false})
	check(world.move_obstacle_shape(pond, Vector2(100, 0), 0.5), "it to move")
	same([world.is_solid(Vector2(110, 0)), world.line_of_sight(Vector2.ZERO, Vector2(200, 0))], [true, true])
	var shapes := world.get_obstacle_shapes()
	same([shapes.ids[0], shapes.positions[0], shapes.angles[0]], [pond, Vector2(100, 0), 0.5])

	var walker := world.spawn(kind({radius = 4, speed = 120}), Vector2(50, 0))
	world.steer(walker, ThrongSteering.field(world.add_field(Vector2(140, 0))))
	world.step(120)
	check(world.position_of(walker).x > 130, "a field round it")
	same([world.remove_obstacle_shape(pond), world.remove_obstacle_shape(pond)], [true, false])
	refused("no option", world.add_obstacle_shape.bind(Rect2(0, 0, 9, 9), {turn = 1}))
	refused("polygon", world.add_obstacle_shape.bind([Vector2(0, 0), Vector2(9, 9), Vector2(9, 0), Vector2(0, 9)]))


func test_water_and_slow_ground() -> void:
	town()
	check(world.set_water(Vector2i(1, 0), true) and world.set_pace(Vector2i(2, 0), 0.5), "both to be taken")
	same([world.is_water(Vector2i(1, 0)), world.is_solid(Vector2(15, 5))], [true, true])
	same([world.get_pace(Vector2i(2, 0)), world.get_pace(Vector2i(0, 2))], [0.5, 1.0])
	refused("off the map", world.set_water.bind(Vector2i(-3, 0), true))


func test_a_structure_is_solid_until_it_opens_or_falls() -> void:
	town()
	var stone := mortal(50)
	var gate := world.build(stone, Rect2i(4, 5, 2, 6))
	same([world.get_footprint(gate), world.is_solid(Vector2(55, 105))], [Rect2i(4, 5, 2, 6), true])
	refused("wall", world.build.bind(stone, Rect2i(5, 5, 1, 1)))
	same([world.set_open(gate, true), world.is_open(gate), world.is_solid(Vector2(55, 105))], [1, true, false])

	var rock := world.add_obstacle_shape(ThrongShape.circle(Vector2(150, 150), 20))
	var tower := world.build_on(stone, rock)
	same(world.structure_on(rock), tower)
	world.damage(tower, 50)
	world.step()
	same([world.obstacle_shape_at(Vector2(150, 150)), world.structure_on(rock)], [-1, 0])


func test_a_field_may_lead_through_structures() -> void:
	town()
	world.build(mortal(50), Rect2i(10, -2, 1, 22))
	var fields := [world.add_field(FAR), world.add_field(FAR, 0, {breaks = ENEMIES, avoids_jams = true})]
	world.finish_fields()
	same(fields.map(func(field: int) -> bool: return world.field_remaining(field, Vector2.ZERO) < INF), [false, true])


func test_fog_hides_what_a_side_does_not_see() -> void:
	town()
	var eye := world.spawn(kind({layers = PLAYER, sight = 40}), Vector2(25, 35))
	world.spawn(kind({look = look(Color.RED)}), Vector2(175, 75))
	var fog := world.add_fog(PLAYER)
	var tiles := world.get_fog_tiles(fog)
	same([world.get_fog_cells(fog), tiles.size()], [CELLS, CELLS.get_area()])
	same([tiles[5 * 22 + 4], tiles[-1]], [ThrongWorld2D.FOG_VISIBLE, ThrongWorld2D.FOG_UNSEEN])
	get_window().size = Vector2i(1280, 720)
	for shown: int in [fog, -1]:
		world.set_fog(shown)
		world.update_drawing()
		same(world.get_stats().drawn, 0 if shown == fog else 1)

	world.teleport(eye, Vector2(125, 155))
	world.step()
	same(world.fog_at(fog, Vector2(25, 35)), ThrongWorld2D.FOG_EXPLORED)
	world.reset_fog(fog)
	same(world.fog_at(fog, Vector2(25, 35)), ThrongWorld2D.FOG_UNSEEN)
	refused("no fog 1", world.set_fog.bind(1))
	same(world.make_noise(Vector2(125, 115), 100, {layers = ENEMIES, linger = 1}), 1)


func test_a_siege_goes_on_from_a_save() -> void:
	var squad := fenced_squad()
	var wall := world.build(mortal(50, {sight = 30}), Rect2i(14, 10, 2, 2))
	var fog := world.add_fog(ENEMIES)
	var order := world.order(squad, ThrongOrder.move_to(FAR))
	world.step(20)
	var bytes := world.save_state()
	var ending := [finish(), world.state_hash(), world.get_fog_tiles(fog)]
	check(world.load_state(bytes), "it to load")
	same([world.order_of(squad[0]), world.get_footprint(wall)], [order, Rect2i(14, 10, 2, 2)])
	same([finish(), world.state_hash(), world.get_fog_tiles(fog)], ending)


func test_reading_the_walls_again_keeps_what_was_built() -> void:
	world.walls = tile_map(Rect2i(0, 0, 8, 8), func(x: int, _y: int) -> bool: return x == 7)
	var hut := world.build(mortal(50), Rect2i(2, 2, 1, 1))
	world.add_obstacle_shape(Rect2(130, 130, 20, 20))
	world.update_walls()
	world.step()
	same([world.contains(hut), world.is_solid(Vector2(80, 80)), world.is_solid(Vector2(140, 140))], [true, true, true])
