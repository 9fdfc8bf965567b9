extends "../fight.gd"
## The living follow an edit, and restart nothing else.


func test_the_living_follow_but_for_their_own_values() -> void:
	var bat := mortal(10, {collides = 0, steering = ThrongSteering.seek(Vector2(900, 0))})
	var bats := world.spawn_many(bat, [Vector2.ZERO, Vector2.ZERO])
	world.set_overrides(bats[1], {radius = 30})
	world.set_health(bats[1], 50, 50)
	world.steer(bats[1], ThrongSteering.seek(Vector2(0, 900)))
	world.damage(bats[0], 5)
	with(bat, {radius = 4, speed = 120})
	bat.steering.target = Vector2(-900, 0)
	bat.vitals.health = 20
	world.step(10)
	var found := world.read(bats)
	same([found.radii, found.health], [PackedFloat32Array([4, 30]), PackedFloat32Array([10, 50])])
	same([found.velocities[0].round(), found.velocities[1].round()], [Vector2(-120, 0), Vector2(0, 120)])


func test_parts_that_are_set_to_nothing() -> void:
	var guard := mortal(5, {layers = PLAYER, behavior = ThrongBehavior.new(), look = look(Color.RED)})
	guard.behavior.states = [state("march", {movement = ThrongState.MOVEMENT_STEER})]
	guard.behavior.states[0].steering = ThrongSteering.with_velocity(Vector2(60, 0))
	guard.weapons = [sword(1)]
	var agent := world.spawn(guard, Vector2(9, 9))
	world.spawn(kind(), Vector2(9, 50))
	same([hits(2), world.read(agent).velocities[0].round()], [[1.0, 1.0], Vector2(60, 0)])
	with(guard, {vitals = null, behavior = null, look = null})
	guard.weapons = []
	same([hits(9), world.get_states(agent)[0], world.read(agent).velocities[0]], [[], "", Vector2.ZERO])
	world.damage(agent, 99)
	world.update_drawing()
	same([world.contains(agent), world.get_stats().drawn], [true, 0])


func test_a_kinds_parent() -> void:
	var child := kind({layers = PLAYER})
	var agent := world.spawn(child, Vector2.ZERO)
	world.spawn(kind(), Vector2(50, 0))
	var parent := mortal(7)
	parent.weapons = [sword(3)]
	child.parent = parent
	same([world.count(parent), world.read(agent).health[0], hits()], [1, 7.0, [3.0]])
	check(world.load_state(world.save_state()), "a parent that came after its child to load")
	parent.parent = child
	child.parent = null
	same([world.count(parent), hits()], [0, []])
	world.spawn(parent, Vector2(500, 0))
	same(world.count(child), 2)


func test_a_kinds_rule_of_sleep() -> void:
	var tree := kind()
	var agent := world.spawn(tree, Vector2(1000, 0))
	world.set_active_regions([Rect2(0, 0, 9, 9)])
	for rule: Array in [[ThrongKind.OFFSCREEN_SLEEP, 0], [ThrongKind.OFFSCREEN_STAY, 1], [ThrongKind.OFFSCREEN_SLOW, 0]]:
		tree.offscreen = rule[0]
		world.step()
		same(world.read(agent).is_awake[0], rule[1])
	tree.offscreen = ThrongKind.OFFSCREEN_DESPAWN
	world.step()
	same(world.count(tree), 0)


func test_cooldowns_and_states_go_on() -> void:
	var knight := kind({layers = PLAYER, behavior = ThrongBehavior.new()})
	knight.weapons = [sword(1, 1.0), sword(8, 1.0)]
	knight.behavior.states = [state("rest"), state("wait")]
	knight.behavior.states[1].transitions = [with(ThrongTransition.new(), {to = "rest", after = 1.0})]
	var agent := world.spawn(knight, Vector2.ZERO)
	world.disarm(agent, knight.weapons[1])
	world.spawn(kind(), Vector2(50, 0))
	world.set_state(agent, "wait")
	same(hits(30), [1.0])
	knight.radius = 9
	knight.weapons[0].strike.amount = 2
	knight.weapons.append(sword(4, 9.0))
	knight.behavior.states.push_front(state("new"))
	same([hits(25), world.get_states(agent)[0]], [[4.0], "wait"])
	same([hits(10), world.get_states(agent)[0]], [[2.0], "rest"])


func test_an_aura_that_grows_does_not_hit_anew() -> void:
	var area: ThrongArea = with(ThrongArea.new(), {anchor = ThrongArea.ANCHOR_OWNER, lifetime = INF, rehit = 9})
	with(area, {shape = ThrongShape.circle(Vector2.ZERO, 50), damage = ThrongDamage.of(1)})
	var aura := sword(0, INF)
	with(aura, {strike = null, area = area, pointing = ThrongWeapon.POINTING_FACING})
	world.arm(world.spawn(kind({layers = PLAYER}), Vector2.ZERO), aura)
	world.spawn_many(kind(), [Vector2(40, 0), Vector2(90, 0)])
	same(hits(3), [1.0])
	area.damage.amount = 2
	var later := []
	for _step in 10:
		area.shape.radius += 5
		later += hits()
	same([later, world.get_stats().areas], [[2.0], 1])


func test_a_nodes_magnet() -> void:
	var agent := join(node_at(Vector2.ZERO), {kind = kind(), magnet = with(ThrongMagnet.new(), {range = 10})})
	var other := world.spawn(kind(), Vector2(0, 900))
	world.set_magnet(other, agent.magnet)
	var gem := ThrongPickup.new()
	world.drop_many(gem, [Vector2(60, 0), Vector2(60, 900), Vector2(200, 0)])
	for change: Array in [[10, 3], [80, 1]]:
		agent.magnet.range = change[0]
		world.step(60)
		same(world.get_stats().pickups, change[1])
	agent.magnet = null
	world.drop_at(gem, Vector2(30, 0))
	world.step(60)
	same(world.get_stats().pickups, 2)
	agent.magnet = with(ThrongMagnet.new(), {range = 300})
	world.step(90)
	same(world.get_stats().pickups, 0)


func test_a_nodes_kind() -> void:
	var body := node_at(Vector2.ZERO)
	var man := mortal(10, {layers = PLAYER})
	var agent := join(body, {kind = man})
	var handle := agent.get_handle()
	world.arm(agent, sword(1))
	world.damage(agent, 5)
	world.spawn(kind(), Vector2(0, 50))
	world.step()
	agent.kind = mortal(40, {layers = PLAYER, radius = 12, steering = ThrongSteering.with_velocity(Vector2(60, 0))})
	same([agent.get_handle(), agent.get_health(), world.read(agent).radii[0]], [handle, 20.0, 12.0])
	same([world.count(man), world.count(agent.kind), hits(2), body.position.round()], [0, 1, [1.0, 1.0], Vector2(2, 0)])
	agent.kind.steering = null
	world.step()
	body.position = Vector2(-30, 0)
	world.step()
	same(world.position_of(agent), Vector2(-30, 0))
	agent.kind = null
	agent.obstacle_radius = 25
	same([world.count(everyone), world.read(agent).radii[0]], [1, 25.0])
