extends "../case.gd"
## Ordinary things that must do the obvious, or say why not.


func test_orbiting_books_come_back_after_a_bomb() -> void:
	var books: ThrongWeapon = with(ThrongWeapon.new(), {cooldown = INF, shots = 3})
	books.pointing = ThrongWeapon.POINTING_FACING
	books.projectile = with(ThrongProjectile.new(), {orbit = 40, lifetime = INF})
	world.arm(world.spawn(kind(), Vector2.ZERO), books)
	world.launch(ThrongProjectile.new(), Vector2(500, 0), Vector2.UP)
	world.step()
	same(world.remove_projectiles(), 4)
	world.step(2)
	same(world.get_stats().projectiles, 3)


## A player with a whip, who has walked left and is then crowded from below.
func crowded_player() -> ThrongAgent2D:
	var whip: ThrongWeapon = with(ThrongWeapon.new(), {cooldown = 0, pointing = ThrongWeapon.POINTING_FACING})
	whip.area = with(ThrongArea.new(), {anchor = ThrongArea.ANCHOR_FACING})
	var agent := join(node_at(Vector2.ZERO), {kind = kind({layers = PLAYER})})
	world.arm(agent, whip)
	walk(agent, Vector2(-80, 0), 3)
	world.spawn(kind({mass = INF, steering = ThrongSteering.with_velocity(Vector2(0, -30))}), Vector2(-4, 14))
	return agent


## Moves it as the guide says, and returns the way that its last attack pointed.
func walk(agent: ThrongAgent2D, velocity: Vector2, steps: int) -> Vector2:
	for _step in steps:
		agent.get_parent().position += (velocity + agent.get_push() * 30) / 60
		world.step()
	return world.get_events().attack_directions[0].round()


func test_a_whip_keeps_its_side_while_its_owner_is_pushed() -> void:
	var agent := crowded_player()
	same(walk(agent, Vector2.ZERO, 20), Vector2.LEFT)
	check(world.position_of(agent).y < -5, "him to be pushed up")
	check(world.load_state(world.save_state()), "it to load")
	same(walk(agent, Vector2(80, 0), 20), Vector2.RIGHT)


func test_a_facing_that_the_game_set_outlasts_a_push() -> void:
	var agent := crowded_player()
	walk(agent, Vector2.ZERO, 5)
	world.face(agent, Vector2.DOWN)
	walk(agent, Vector2.ZERO, 5)
	same(walk(agent, Vector2(80, 0), 20), Vector2.DOWN)


func test_a_field_leads_each_by_a_way_that_it_fits() -> void:
	world.set_wall_grid(Rect2i(5, -4, 1, 9), 16, [1, 1, 1, 1, 0, 1, 1, 1, 1])
	world.goal = node_at(Vector2(200, 8))
	var ogre := kind({radius = 20, collides = 0, steering = ThrongSteering.field()})
	var grown := kind({radius = 4, collides = 0, steering = ThrongSteering.field()})
	var agents := []
	for each: ThrongKind in [ogre, grown, kind({radius = 20, collides = 0}), kind({radius = 4, collides = 0})]:
		agents.append(world.spawn(each, Vector2(0, 8)))
	grown.radius = 20
	world.steer(agents.slice(2), ThrongSteering.field())
	world.step(120)
	check(world.position_of(agents[3]).distance_to(Vector2(120, 8)) < 8, "the small one to take the gap")
	world.step(240)
	for place in world.get_positions(agents):
		check(place.x > 150, "each to get round, but found one at %s" % place)


func warned(words: Array) -> void:
	world.step(20)
	same(warnings.size(), words.size())
	for place in mini(words.size(), warnings.size()):
		check(words[place] in warnings[place] and "/root/Test/Horde" in warnings[place], warnings[place])
	warnings.clear()


func test_a_new_contact_is_warned_of_once() -> void:
	var agent := join(node_at(Vector2.ZERO), {kind = kind({contact = ThrongContact.new(), resource_name = "Bat"})})
	var warning := "In the ThrongContact of the ThrongKind Bat, victims has no layer, so it hurts no one."
	same(Array(agent._get_warnings()), [warning])
	warned(["victims has no layer"])
	agent.kind.radius = 3
	warned([])
	agent.kind.contact.victims = PLAYER
	warned(["no damage"])
	agent.kind.contact.damage = ThrongDamage.of(1)
	warned([])
	same(agent._get_warnings().size(), 0)


func test_a_rule_of_sleep_with_no_region_is_warned_of_once() -> void:
	var agent := join(node_at(Vector2.ZERO), {kind = kind({offscreen = ThrongKind.OFFSCREEN_RECYCLE})})
	check("active_size" in agent._get_warnings()[0], "the editor's warning")
	warned(["active_size"])
	warned([])
	world.reset()
	world.step()
	with(world, {goal = node_at(Vector2.ZERO), active_size = Vector2(99, 99)})
	warned([])
	same(agent._get_warnings().size(), 0)


func test_a_handle_is_stale_in_the_next_world() -> void:
	var handles := []
	for key: int in [0, 0, 7, 7]:
		world.free()
		world = with(ThrongWorld2D.new(), {name = "Horde", handle_key = key})
		add_child(world)
		handles.append(world.spawn(kind(), Vector2.ZERO))
		if handles.size() == 2:
			refused("stale", world.despawn.bind(handles[0]))
			world.reset()
			world.spawn(kind(), Vector2.ZERO)
			refused("stale", world.despawn.bind(handles[1]))
	same(handles[2], handles[3])


func test_an_object_of_the_wrong_class_is_named() -> void:
	var weapon: Variant = ThrongWeapon.new()
	refused("is a ThrongWeapon, but must be a ThrongKind", world.spawn.bind(weapon, Vector2.ZERO))
	refused("is a ThrongWeapon, but must be a ThrongKind", world.count.bind(everyone.kind(weapon)))
	refused("is a Node2D, but must be a ThrongWeapon", world.arm.bind(everyone, node_at(Vector2.ZERO)))
	refused("is a ThrongWeapon, but must be a Node2D", world.add_agent.bind(weapon, kind()))
	var agent := join(node_at(Vector2.ZERO), {kind = kind()})
	agent.set(&"kind", weapon)
	agent.kind.set(&"parent", weapon)
	var printed := errors.duplicate()
	errors.clear()
	var is_clear := func(error: String) -> bool: return error.ends_with("ThrongWeapon, but must be a ThrongKind")
	same(printed.map(is_clear), [true, true])
	same([agent.kind.parent, world.count(agent.kind)], [null, 1])


func test_a_throng_agent_stands_for_its_agent() -> void:
	var agent := join(node_at(Vector2(99, 0)), {kind = mortal(5)})
	same([world.damage(agent, 1), world.count([agent]), agent.get_health()], [1, 1, 4.0])
	var chaser := world.spawn(kind({steering = ThrongSteering.seek(agent)}), Vector2.ZERO)
	world.step(5)
	check(world.position_of(chaser).x > 0, "it to serve as a target")


func test_selections_by_status() -> void:
	var row := world.spawn_many(kind(), [Vector2.ZERO, Vector2(50, 0), Vector2(100, 0)])
	world.apply_effect(row.slice(0, 2), ThrongEffect.of(ThrongEffect.KIND_SLOW, 0.5, 9))
	world.apply_effect(row[1], ThrongEffect.of(ThrongEffect.KIND_STUN, 0, 9))
	var slowed := everyone.with(ThrongEffect.STATUSES_SLOW)
	same([world.select(slowed), world.count(slowed)], [row.slice(0, 2), 2])
	same(world.select(slowed.without(ThrongEffect.STATUSES_STUN)), row.slice(0, 1))
	same(world.select(ThrongSelection.inside(Rect2(40, -9, 99, 18)).without(-1)), row.slice(2))
	refused("cannot ask for progress or statuses", world.nearest.bind(Vector2.ZERO, 99, slowed))
