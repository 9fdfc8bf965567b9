extends "../level.gd"
## The nodes for structures, gates and orders.

const BEYOND := Vector2(200, 0)


## A wall across the way from the origin to BEYOND.
func gate(properties := {}) -> ThrongStructure2D:
	var body := body_at(Vector2(100, -50), box(20, 200))
	body.name = "Gate"
	body.get_child(0).position.y = 50
	var structure: ThrongStructure2D = with(ThrongStructure2D.new(), {world = world, kind = mortal(50, {layers = 4})})
	body.add_child(with(structure, properties))
	return structure


func is_in_the_way(is_wanted: bool) -> void:
	world.step()
	await physics_frames()
	same([world.is_solid(Vector2(100, 0)), solid_to_godot(Vector2(100, 0))], [is_wanted, is_wanted])


func test_a_body_is_a_structure_until_it_falls() -> void:
	world.find_walls = false
	var wall := gate()
	var heard := []
	wall.hit.connect(func(damage: float, _attacker: int) -> void: heard.append(damage))
	wall.died.connect(func(_killer: int) -> void: heard.append("died"))
	await is_in_the_way(true)
	same([wall._get_warnings().size(), wall.get_parent().position], [0, Vector2(100, -50)])
	var arrow: ThrongProjectile = with(ThrongProjectile.new(), {damage = ThrongDamage.of(30), layers = 4})
	for _shot in 2:
		world.launch(arrow, Vector2(50, 80), Vector2.RIGHT)
		world.step(30)
	same([heard.front(), heard.back(), wall.get_handle()], [30.0, "died", 0])
	await is_in_the_way(false)
	check(wall.rebuild() != 0 and wall.get_health() == 50, "it to stand again")
	await is_in_the_way(true)


func test_a_gate_opens_to_all_and_keeps_its_health() -> void:
	var door := gate()
	world.damage(door.get_handle(), 10)
	door.open = true
	await is_in_the_way(false)
	check(gets_there(Vector2.ZERO, BEYOND, ThrongSteering.seek()), "a way through")
	world.damage(door.get_parent(), 10)
	door.open = false
	await is_in_the_way(true)
	door.get_parent().position.y += 30
	world.step()
	same([door.get_health(), world.position_of(door.get_handle()).round()], [30.0, Vector2(100, 30)])
	door.free()
	await is_in_the_way(true)
	same(world.count(everyone), 0)


func test_a_horde_breaks_through() -> void:
	var door := gate()
	for corner: Vector2 in [Vector2(100, -110), Vector2(100, 110)]:
		body_at(corner + Vector2(90, 0), box(200, 20))
	body_at(Vector2(300, 0), box(20, 240))
	var axe: ThrongWeapon = with(ThrongWeapon.new(), {aim = ThrongAim.within(12, 4), strike = ThrongDamage.of(25)})
	var steering := ThrongSteering.field(world.add_field(BEYOND, 0, {breaks = 4}))
	var raider := world.spawn(kind({radius = 5, speed = 200, steering = steering}), Vector2.ZERO)
	world.arm(raider, axe)
	world.step(300)
	check(door.get_handle() == 0 and world.position_of(raider).x > 180, "it to get in")


func test_a_gate_is_as_it_was_saved() -> void:
	var door := gate()
	world.damage(door.get_handle(), 10)
	var shut := [world.save_state(), world.state_hash()]
	door.open = true
	var open := [world.save_state(), world.state_hash()]
	world.damage(door.get_handle(), 40)
	world.step()
	var fallen := world.save_state()
	for saved: Array in [shut, open, shut]:
		world.load_state(saved[0])
		same([door.open, door.get_health(), world.state_hash()], [saved == open, 40.0, saved[1]])
		await is_in_the_way(saved == shut)
	same(door.get_parent().position, Vector2(100, -50))
	world.load_state(fallen)
	await is_in_the_way(false)
	world.reset()
	same(door.get_health(), 50.0)


func test_a_structure_says_what_it_lacks() -> void:
	var lone := ThrongStructure2D.new()
	same(lone._get_warnings().size(), 3)
	lone.free()
	world.step()
	gate({kind = null})
	world.step(3)
	check(errors.size() == 1 and "Gate" in errors[0] and "the kind is null" in errors[0], "one error: %s" % [errors])
	errors.clear()


func test_a_marker_orders_agents_to_itself() -> void:
	var squad := world.spawn_in(kind({radius = 4, speed = 200}), 4, Rect2(0, 0, 30, 30))
	var post: ThrongOrder2D = with(ThrongOrder2D.new(), {world = world, position = BEYOND})
	post.order = ThrongOrder.attack_move(Vector2.ZERO)
	add_child(post)
	var heard := []
	post.finished.connect(func(order: int, agents: int) -> void: heard.append([order, agents]))
	world.order(world.spawn(kind(), Vector2(0, 200)), ThrongOrder.move_to(Vector2(0, 220)))
	var given := post.give(squad)
	world.step(200)
	same([heard, world.count(ThrongShape.circle(BEYOND, 20)), post.order.point], [[[given, 4]], 4, Vector2.ZERO])


func test_a_structure_follows_its_kind_and_stands_for_its_agent() -> void:
	var wall := gate()
	await is_in_the_way(true)
	world.damage(wall, 25)
	wall.kind.vitals.health = 100
	wall.kind.contact = ThrongContact.new()
	same([wall.get_health(), wall._get_warnings().size()], [50.0, 1])
	await is_in_the_way(true)
