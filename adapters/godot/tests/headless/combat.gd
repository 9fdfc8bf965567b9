extends "../case.gd"


func test_one_signal_a_step_carries_the_events() -> void:
	var told: Array[ThrongEvents] = []
	world.stepped.connect(told.append)
	var frail := mortal(5)
	var victim := world.spawn(frail, Vector2(20, 0))
	var bolt := with(ThrongProjectile.new(), {speed = 6000, damage = ThrongDamage.of(4)})
	world.launch(bolt, Vector2.ZERO, Vector2.RIGHT, {power = 2, data = 77})
	world.step(3)
	same([told.size(), told[1].hit_victims.size()], [3, 0])
	var first := told[0]
	same([first.hit_victims[0], first.hit_damage[0], first.hit_data[0], first.hit_fatal[0]], [victim, 8.0, 77, 1])
	same([first.hit_sources[0], first.ending_causes[0]], [ThrongEvents.SOURCE_PROJECTILE, ThrongEvents.END_HIT])
	same([first.death_sources[0], first.ending_kinds[0]], [ThrongEvents.SOURCE_PROJECTILE, world.id_of(bolt)])
	check(first.hit_times[0] > 0 and first.hit_times[0] < 0.2, "it to land early in the step")
	same([first.death_kinds[0], first.death_positions[0]], [world.id_of(frail), Vector2(20, 0)])


func test_a_weapon_is_upgraded_by_defining_it_again() -> void:
	var aim := ThrongAim.within(99, ENEMIES)
	var sword: ThrongWeapon = with(ThrongWeapon.new(), {aim = aim, strike = ThrongDamage.of(1), cooldown = 0})
	var knight := kind({layers = PLAYER})
	knight.weapons = [sword, null]
	world.spawn(knight, Vector2.ZERO)
	var dummy := world.spawn(mortal(100), Vector2(50, 0))
	world.step()
	sword.strike.amount = 10
	world.define(sword)
	world.step()
	same(world.get_events().attack_weapons[0], world.id_of(sword))
	same(world.get_events().attack_directions[0], Vector2.RIGHT)
	world.disarm(knight, sword)
	world.step()
	same(world.read(dummy).health[0], 89.0)


func test_areas_and_effects() -> void:
	var row := world.spawn_many(mortal(100), [Vector2.ZERO, Vector2(200, 0)])
	var frost := ThrongDamage.of(10)
	frost.effects = [ThrongEffect.of(ThrongEffect.KIND_SLOW, 0.5, 9)]
	var cloud := world.cast_area(with(ThrongArea.new(), {damage = frost, lifetime = INF}), Vector2.ZERO)
	world.step()
	same(world.read(row).statuses, PackedInt64Array([ThrongEffect.STATUSES_SLOW, 0]))
	world.place_area(cloud, Vector2(200, 0), Vector2.RIGHT)
	world.step()
	check(world.remove_area(cloud), "the area to last")
	world.cure(row[0])
	world.heal(row[0], 4)
	world.apply_effect(row[0], ThrongEffect.of(ThrongEffect.KIND_STUN, 0, 1))
	same(world.read(row).statuses, PackedInt64Array([ThrongEffect.STATUSES_STUN, ThrongEffect.STATUSES_SLOW]))
	same(world.read(row).health, PackedFloat32Array([94, 90]))


func test_projectiles_in_bulk() -> void:
	world.launch_many(ThrongProjectile.new(), [Vector2.ZERO, Vector2(0, 99)], [Vector2.RIGHT, Vector2.DOWN])
	world.step()
	same(world.remove_projectiles(ThrongShape.circle(Vector2.ZERO, 20)), 1)
	same(world.get_projectiles().velocities, PackedVector2Array([Vector2(0, 300)]))
	var last: int = world.get_projectiles().projectiles[0]
	same([world.remove_projectile(last), world.remove_projectile(last)], [true, false])


func test_an_ending_names_its_owner() -> void:
	var archer := world.spawn(kind(), Vector2.ZERO)
	world.launch(with(ThrongProjectile.new(), {lifetime = 0.01}), Vector2.ZERO, Vector2.UP, {owner = archer})
	world.step()
	same(world.get_events().ending_owners, PackedInt64Array([archer]))


func test_overflow_is_counted() -> void:
	world.max_agents = 1
	var plain := kind()
	world.spawn(plain, Vector2.ZERO)
	same(world.spawn(plain, Vector2.ZERO), 0)
	same([errors.size(), world.get_stats().refused_spawns, world.get_stats().dropped_events], [1, 1, 0])
	errors.assign(errors.filter(func(error: String) -> bool: return "/root/Test/Horde: spawn" not in error))


func test_states() -> void:
	var skeleton: ThrongKind = load("res://data/skeleton.tres")
	world.set_wall_grid(Rect2i(0, 0, 1, 1), 16, [0])
	world.goal = node_at(Vector2(140, 0))
	world.add_agent(world.goal, kind({layers = PLAYER}))
	world.spawn(skeleton, Vector2.ZERO)
	var entered := []
	world.stepped.connect(func(events: ThrongEvents) -> void: entered.append_array(events.state_change_to))
	world.step(230)
	same(entered, [1, 2, 0])
	world.set_state(skeleton, "crouch")
	world.define(skeleton)
	same(world.get_states(skeleton), PackedStringArray(["crouch"]))


func test_the_dead_split_and_drop_loot() -> void:
	var gem := ThrongPickup.new()
	var small := mortal(1)
	var large := mortal(1)
	with(large.vitals, {splits_into = small, pieces = 3, loot = gem, loot_value = 4})
	world.spawn(large, Vector2(500, 0))
	var collector := world.spawn(kind({layers = PLAYER}), Vector2.ZERO)
	world.damage(large, 5, {owner = collector})
	world.step()
	same([world.get_events().death_killers[0], world.count(small)], [collector, 3])
	var values := []
	world.stepped.connect(func(events: ThrongEvents) -> void: values.append_array(events.collection_values))
	check(world.drop_at(gem, Vector2(100, 0), 9), "it to be dropped")
	same(world.drop_many(gem, [Vector2(200, 0), Vector2(300, 0)]), 2)
	world.set_magnet(collector, ThrongMagnet.new())
	same(world.attract_all(collector), 1)
	world.step(90)
	same(values, [9, 1, 1, 4])
