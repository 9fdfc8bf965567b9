extends "../case.gd"

const LEFT := Vector2(-300, 0)
const RIGHT := Vector2(300, 0)


func ghost(properties := {}) -> ThrongKind:
	return with(kind({collides = 0}), properties)


func behavior(states: Array[ThrongState]) -> ThrongBehavior:
	return with(ThrongBehavior.new(), {states = states, reaction = 0})


## The ways that agents go along x, after a while.
func ways(agents: Array) -> Array:
	world.step(5)
	return Array(world.read(agents).velocities).map(func(velocity: Vector2) -> int: return int(signf(velocity.x)))


func test_a_new_goal_turns_all_who_go_by_it() -> void:
	world.set_wall_grid(Rect2i(0, 0, 1, 1), 16, [0])
	world.goal = node_at(LEFT)
	var seeker := ghost({steering = ThrongSteering.seek()})
	var hunt: ThrongState = with(ThrongState.new(), {name = "hunt", movement = ThrongState.MOVEMENT_STEER})
	hunt.steering = ThrongSteering.seek()
	var hunter := ghost({behavior = behavior([with(ThrongState.new(), {name = "rest"}), hunt])})
	var agents := []
	for each: ThrongKind in [seeker, ghost({steering = ThrongSteering.field()}), hunter, ghost(), ghost()]:
		agents.append(world.spawn(each, Vector2(0, agents.size() * 20)))
	world.set_state(hunter, "hunt")
	world.steer(agents[3], ThrongSteering.seek())
	world.steer(agents[4], ThrongSteering.flee())
	same(ways(agents), [-1, -1, -1, -1, 1])
	world.goal = null
	same(ways(agents), [0, 0, 0, 0, 0])
	world.goal = node_at(RIGHT)
	agents.append(world.spawn(seeker, Vector2(0, -20)))
	same(ways(agents), [1, 1, 1, 1, -1, 1])
	same(world.get_states(hunter), PackedStringArray(["hunt"]))


func test_a_new_goal_leaves_other_orders_alone() -> void:
	var first := node_at(LEFT)
	world.goal = first
	var rest: ThrongState = with(ThrongState.new(), {name = "rest", movement = ThrongState.MOVEMENT_STAND})
	var states := behavior([rest, with(ThrongState.new(), {name = "go"})])
	var soldier := ghost({steering = ThrongSteering.seek(), behavior = states})
	var agents := Array(world.spawn_many(soldier, [Vector2.ZERO, Vector2(0, 20), Vector2(0, 40)]))
	agents.append(world.spawn(ghost({steering = ThrongSteering.seek(first)}), Vector2(0, 60)))
	world.steer(agents[1], ThrongSteering.seek(LEFT))
	world.steer(agents[2], ThrongSteering.seek(first))
	same(ways(agents), [0, 0, 0, -1])
	world.goal = node_at(RIGHT)
	world.set_state(soldier, "go")
	same(ways(agents), [1, -1, -1, -1])


func test_the_goal_outlives_its_agent() -> void:
	world.set_wall_grid(Rect2i(0, 0, 1, 1), 16, [0])
	world.goal = node_at(LEFT)
	var player := join(world.goal, {kind = mortal(1, {layers = PLAYER})})
	var agents := []
	for order: ThrongSteering in [ThrongSteering.seek(), ThrongSteering.field(), ThrongSteering.seek(world.goal)]:
		agents.append(world.spawn(ghost({steering = order}), Vector2(0, agents.size() * 20)))
	world.damage(world.goal, 1)
	world.goal.position = RIGHT
	same([ways(agents), player.get_handle()], [[1, 1, 1], 0])
	player.join()
	world.goal.position = LEFT
	same(ways(agents), [-1, -1, -1])


func test_the_way_to_the_goal_outlives_the_walls() -> void:
	world.set_wall_grid(Rect2i(1, -1, 1, 2), 32, [1, 1])
	world.goal = node_at(RIGHT)
	var walker := ghost({steering = ThrongSteering.field()})
	var first := world.spawn(walker, Vector2.ZERO)
	world.remove_walls()
	world.step(60)
	check(Rect2(32, -32, 32, 64).has_point(world.position_of(first)), "it to walk where the wall stood")
	world.set_wall_grid(Rect2i(1, -1, 1, 2), 32, [1, 1])
	var second := world.spawn(walker, Vector2.ZERO)
	world.step(180)
	check(world.position_of(second).x > 80, "a later one to go round the new walls")


func test_the_goals_region_ends_with_its_size() -> void:
	with(world, {goal = node_at(Vector2.ZERO), active_size = Vector2(100, 100)})
	var tree := world.spawn(kind({offscreen = ThrongKind.OFFSCREEN_SLEEP}), Vector2(1000, 0))
	world.step(2)
	same(world.read(tree).is_awake[0], 0)
	world.active_size = Vector2.ZERO
	world.step()
	same(world.read(tree).is_awake[0], 1)
	check(world.set_active_regions([Rect2(0, 0, 9, 9)]), "the game's own region to be taken")
	world.step(3)
	same(world.read(tree).is_awake[0], 0)
