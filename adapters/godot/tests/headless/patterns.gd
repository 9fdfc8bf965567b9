extends "../case.gd"
## Patterns, flight, bursts, beams, selections of projectiles and grazes.

var boss := kind()


func bullet(properties := {}) -> ThrongProjectile:
	return with(with(ThrongProjectile.new(), {speed = 60, lifetime = 9, damage = ThrongDamage.of(1)}), properties)


## It goes off once, along +x.
func gun(pattern: ThrongPattern, projectile := bullet()) -> ThrongWeapon:
	var parts := {aim = ThrongAim.within(999, PLAYER), pointing = ThrongWeapon.POINTING_FACING, cooldown = 99}
	return with(ThrongWeapon.new(), parts.merged({pattern = pattern, projectile = projectile}))


func spiral() -> ThrongPattern:
	return with(ThrongPattern.circle(2), {turn = 0.25, wait = 0.1, endless = true})


func burst(on: int, pattern: ThrongPattern, projectile: ThrongProjectile) -> ThrongProjectileBurst:
	return with(ThrongProjectileBurst.new(), {on = on, pattern = with(pattern, {projectile = projectile})})


func fire(weapon: ThrongWeapon, place := Vector2.ZERO) -> int:
	var agent := world.spawn(boss, place)
	world.arm(agent, weapon)
	return agent


func test_a_spiral_turns_and_follows_its_edits() -> void:
	var weapon := gun(spiral())
	fire(weapon)
	world.step(15)
	var velocities: PackedVector2Array = world.get_projectiles().velocities
	same(velocities.size(), 6)
	for shot in 6:
		var wanted := Vector2.from_angle(0.25 * (shot >> 1) + PI * (shot & 1)) * 60
		check(velocities[shot].distance_to(wanted) < 0.01, "%s, but found %s" % [wanted, velocities[shot]])
	var inner := bullet({speed = 200})
	weapon.pattern.parts.append(with(ThrongPattern.fan(3, 0.1), {projectile = inner}))
	world.step(6)
	same([world.count_projectiles(inner), world.count_projectiles(weapon.projectile)], [6, 6])
	inner.speed = 30
	world.step(6)
	check(is_equal_approx(world.get_projectiles().velocities[-1].length(), 30), "the deep edit to hold")


func test_maneuvers_and_bursts() -> void:
	var spark := bullet()
	var shell := bullet({lifetime = 1})
	shell.maneuvers.append(with(ThrongManeuver.new(), {after = 0.5, angle = PI / 2}))
	shell.bursts.append(burst(ThrongProjectileBurst.ON_END, ThrongPattern.circle(5), spark))
	world.launch(shell, Vector2.ZERO, Vector2.RIGHT)
	world.step(62)
	same([world.count_projectiles(shell), world.count_projectiles(spark)], [0, 5])
	for place: Vector2 in world.get_projectiles().positions:
		check(place.distance_to(Vector2(30, 30)) < 4, "a spark where the shell ended, but found %s" % place)


func test_a_beam_warns_and_stops_at_a_wall() -> void:
	world.set_wall_grid(Rect2i(3, -1, 1, 2), 32, [1, 1])
	var victims := world.spawn_many(mortal(10), [Vector2(50, 0), Vector2(200, 0)])
	var ray: ThrongArea = with(ThrongArea.new(), {beam = ThrongBeam.new(), delay = 0.5, lifetime = 9})
	with(ray, {damage = ThrongDamage.of(1), rehit = INF})
	world.cast_area(ray, Vector2.ZERO)
	world.step(25)
	same(Array(world.read(victims).health), [10.0, 10.0])
	world.step(10)
	same(Array(world.read(victims).health), [9.0, 10.0])
	ray.beam.passes_walls = true
	world.step(2)
	same(Array(world.read(victims).health), [9.0, 9.0])


func test_a_beam_stays_in_play_as_it_grows() -> void:
	var victims := world.spawn_many(mortal(10, {layers = PLAYER}), [Vector2(50, 0), Vector2(500, 0)])
	var ray: ThrongArea = with(ThrongArea.new(), {beam = ThrongBeam.new(), lifetime = INF, rehit = INF})
	fire(with(gun(null, null), {cooldown = INF, area = with(ray, {damage = ThrongDamage.of(1)})}))
	world.step(3)
	ray.beam.length = 600
	world.step(3)
	same(Array(world.read(victims).health), [9.0, 9.0])


func test_circles_of_resources_are_refused() -> void:
	var pattern := ThrongPattern.new()
	pattern.parts.append(pattern)
	refused("holds itself", world.define.bind(gun(pattern)))
	pattern.parts.clear()
	var shell := bullet()
	shell.bursts.append(burst(ThrongProjectileBurst.ON_HIT, pattern, shell))
	refused("holds itself", world.launch.bind(shell, Vector2.ZERO, Vector2.RIGHT))
	pattern.projectile = bullet()
	world.launch(shell, Vector2.ZERO, Vector2.RIGHT)

	# An edit that closes a circle is one error, and the last good version plays on.
	pattern.projectile = shell
	pattern.parts.append(pattern)
	refused("holds itself", world.step.bind(3), false)
	same(world.count_projectiles(shell), 1)
	check(world.save_state().size() > 0, "a save")
	with(pattern, {projectile = bullet()}).parts.clear()


func test_deep_and_wide_patterns_are_refused() -> void:
	var deep := ThrongPattern.new()
	var wide := ThrongPattern.new()
	for level in 200:
		var inner := deep
		deep = ThrongPattern.new()
		deep.parts.append(inner)
		if level < 25:
			inner = wide
			wide = ThrongPattern.new()
			wide.parts.assign([inner, inner, inner])
	refused("too deep", world.define.bind(gun(deep)))
	refused("too many parts", world.define.bind(gun(wide)))
	refused("never waits", world.define.bind(gun(with(spiral(), {wait = 0}))))
	var dud := bullet()
	dud.bursts.append(ThrongProjectileBurst.new())
	refused("pattern is null", world.define.bind(dud))


func test_a_save_in_mid_pattern_resumes() -> void:
	var weapon := gun(with(spiral(), {scatter = 0.3}))
	weapon.projectile.bursts.append(burst(ThrongProjectileBurst.ON_TIMER, with(spiral(), {delay = 0.2}), bullet()))
	fire(weapon)
	world.step(20)
	var bytes := world.save_state()
	world.step(20)
	var later := world.state_hash()
	weapon.projectile.bursts[0].pattern.shots = 5
	world.step(5)
	world.load_state(bytes)
	same(weapon.projectile.bursts[0].pattern.shots, 2)
	world.step(20)
	same(world.state_hash(), later)


func test_filters_tell_projectiles_apart() -> void:
	# The twins are equal in every value.
	var twins := [bullet(), bullet()]
	var weapons := [gun(ThrongPattern.circle(3), twins[0]), gun(ThrongPattern.circle(4), twins[1])]
	var first := fire(weapons[0])
	fire(weapons[1], Vector2(500, 0))
	var attack := gun(ThrongPattern.circle(5), twins[0])
	var behavior: ThrongBehavior = with(ThrongBehavior.new(), {aim = ThrongAim.within(9999, PLAYER)})
	behavior.states.append(with(ThrongState.new(), {name = "shoot", attack = attack}))
	world.spawn(kind({behavior = behavior}), Vector2(0, 500))
	world.spawn(kind({layers = PLAYER}), Vector2(900, 900))
	world.launch(with(bullet(), {layers = ENEMIES}), Vector2(-500, 0), Vector2.LEFT)
	world.step(30)

	var all := ThrongProjectileFilter.all()
	var wanted := {
		all: 13, PLAYER: 12, ENEMIES: 1, twins[0]: 8, twins[1]: 4, weapons[0]: 3, attack: 5, bullet(): 0, gun(null): 0,
		Rect2(400, -100, 200, 200): 4, all.owner(first): 3, all.owner(0): 0, all.kind(twins[0]).weapon(attack): 5,
		ThrongProjectileFilter.hitting(ENEMIES).shape(ThrongShape.circle(Vector2.ZERO, 99)): 0,
	}
	for filter: Variant in wanted:
		same([filter, world.count_projectiles(filter)], [filter, wanted[filter]])
	same(Array(world.get_projectiles(weapons[0]).owners), [first, first, first])
	same([world.remove_projectiles(twins[0]), world.count_projectiles()], [8, 5])
	refused("shape", world.remove_projectiles.bind("all"))
	refused("weapon", world.remove_projectiles.bind(all.weapon(null)))
	refused("null", world.slow_projectiles.bind(null, 0.5, 1))
	refused("pace", world.slow_projectiles.bind(bullet(), 2, 1))
	refused("layer", world.reflect_projectiles.bind(all, 0, 0))


func test_projectiles_are_slowed_reflected_and_turned_into_pickups() -> void:
	boss = mortal(10)
	var shooter := fire(gun(ThrongPattern.fan(3, 0.01)))
	var hero := world.spawn(kind({layers = PLAYER}), Vector2(0, 300))
	world.step(30)
	var before: Vector2 = world.get_projectiles().positions[1]
	same(world.slow_projectiles(PLAYER, 0.5, 1), 3)
	world.step(60)
	check(absf(world.get_projectiles().positions[1].x - before.x - 30) < 1, "half the pace")
	same(world.reflect_projectiles(PLAYER, hero, ENEMIES), 3)
	world.step(70)
	same(world.read(shooter).health[0], 7.0)

	fire(gun(ThrongPattern.circle(6)), Vector2(-300, 0))
	world.step(30)
	same(world.turn_projectiles_into(PLAYER, ThrongPickup.new(), 2), 6)
	same([world.get_stats().projectiles, world.get_stats().pickups], [0, 6])


func test_a_graze_is_told_once() -> void:
	var agent := join(node_at(Vector2(40, 20)), {kind = kind({layers = PLAYER, radius = 4})})
	var heard := []
	agent.grazed.connect(func(_position: Vector2, attacker: int) -> void: heard.append(attacker))
	world.stepped.connect(func(events: ThrongEvents) -> void: heard.append_array(events.graze_agents))
	var shooter := fire(gun(null, bullet({graze = 20})))
	world.step(90)
	same(heard, [shooter, agent.get_handle()])


func test_a_pattern_that_is_cut_short_is_counted() -> void:
	var flood: ThrongPattern = with(ThrongPattern.circle(4096), {gap = 4095, wait = 0.00001, endless = true})
	fire(gun(flood))
	same(world.get_stats().patterns_cut_short, 0)
	world.step(2)
	check(world.get_stats().patterns_cut_short > 0, "a count")


func test_angles_are_edited_in_degrees() -> void:
	var angles := {
		ThrongPattern: ["spread", "angle", "turn", "turn_gain", "sweep", "scatter"],
		ThrongManeuver: ["angle", "turn", "homing"],
		ThrongProjectile: ["turn", "homing"],
		ThrongWeapon: ["spread", "scatter"],
		ThrongArea: ["spin"],
	}
	for type: Variant in angles:
		var in_degrees := func(property: Dictionary) -> bool: return "radians_as_degrees" in property.hint_string
		var found: Array = type.new().get_property_list().filter(in_degrees)
		same(found.map(func(property: Dictionary) -> String: return property.name), angles[type])
