extends "../seen.gd"
## Numbers, particles, lightning and tints by status.

const PLACE := Vector2(60, 60)


func _init() -> void:
	super()
	world.texture_filter = TEXTURE_FILTER_NEAREST


## One still square of 8 pixels.
func puff(color: Color) -> ThrongBurst:
	var still := {count = 1, speed = Vector2.ZERO, lifetime = Vector2(0.2, 0.2), scale = Vector2(4, 4)}
	return with(ThrongBurst.new(), still.merged({start_tint = color, end_tint = color}))


func beam(color: Color) -> ThrongLightning:
	return with(ThrongLightning.new(), {color = color, core_color = color, width = 2, jitter = 0})


func showing() -> Array:
	var stats := world.get_stats()
	return [stats.numbers, stats.particles, stats.bolts]


func test_numbers_rise_and_go() -> void:
	world.damage_numbers = with(ThrongNumbers.new(), {tint = Color.CYAN, goal_tint = Color.MAGENTA})
	world.damage(world.spawn(mortal(5), PLACE), 88)
	world.step()
	var first := box_of(await picture(), Color.CYAN)
	same([first.size, first.get_center().x], [Vector2i(14, 10), 60])
	world.step(20)
	check(box_of(await picture(), Color.CYAN).position.y < first.position.y - 8, "it to rise")
	world.step(30)
	same(showing(), [0, 0, 0])

	world.goal = node_at(PLACE)
	world.damage_numbers.scale = 2
	world.damage(world.add_agent(world.goal, mortal(50)), 8)
	world.step()
	same(box_of(await picture(), Color.MAGENTA).size, Vector2i(12, 20))


func test_hits_and_deaths_burst() -> void:
	var shown := look(Color.RED, {hit_burst = puff(Color.CYAN), death_burst = puff(Color.YELLOW)})
	var pair := world.spawn_many(kind({parent = mortal(5, {look = shown})}), [PLACE, PLACE + Vector2(40, 0)])
	world.damage(pair[0], 1)
	world.step()
	same(box_of(await picture(), Color.CYAN), Rect2i(56, 56, 8, 8))
	world.step(15)
	shown.death_burst.scale = Vector2(6, 6)
	shown.hit_burst = null
	world.damage(pair[1], 9)
	world.step()
	var image := await picture()
	same([box_of(image, Color.YELLOW), box_of(image, Color.CYAN)], [Rect2i(94, 54, 12, 12), Rect2i()])


func test_a_status_tints() -> void:
	world.status_tints = [ThrongStatusTint.of(ThrongEffect.STATUSES_SLOW, Color.BLUE)]
	var pair := world.spawn_many(mortal(5, {look = look(Color.WHITE)}), [Vector2(20, 20), PLACE])
	world.apply_effect(pair[1], ThrongEffect.of(ThrongEffect.KIND_SLOW, 0.5, 0.2))
	world.step()
	var image := await picture()
	shows(image, Vector2(20, 20), Color.WHITE)
	shows(image, PLACE, Color.BLUE)
	world.status_tints[0].tint = Color.GREEN
	shows(await picture(), PLACE, Color.GREEN)
	world.step(15)
	shows(await picture(), PLACE, Color.WHITE)


func test_a_strike_is_a_line() -> void:
	var ray: ThrongWeapon = with(ThrongWeapon.new(), {aim = ThrongAim.within(200, ENEMIES), cooldown = 0.5})
	with(ray, {strike = ThrongDamage.of(1), lightning = beam(Color.CYAN)})
	var tower := world.spawn(kind({layers = PLAYER}), Vector2(20, 60))
	world.spawn(mortal(50), Vector2(100, 60))
	world.arm(tower, ray)
	world.step(2)
	same(box_of(await picture(), Color.CYAN), Rect2i(20, 59, 80, 2))
	with(ray.lightning, {sky_height = 50, jitter = 6})
	world.step(30)
	var bolt := box_of(await picture(), Color.CYAN)
	check(Rect2i(92, 8, 16, 54).encloses(bolt) and bolt.size.x > 3 and bolt.size.y > 45, "a bolt, but found %s" % bolt)


func test_the_attack_of_a_state_is_a_line_too() -> void:
	var ray: ThrongWeapon = with(ThrongWeapon.new(), {strike = ThrongDamage.of(1), lightning = beam(Color.CYAN)})
	var mind: ThrongBehavior = with(ThrongBehavior.new(), {aim = ThrongAim.within(200, ENEMIES)})
	mind.states = [with(ThrongState.new(), {name = "zap", attack = ray, movement = ThrongState.MOVEMENT_STAND})]
	world.spawn(kind({layers = PLAYER, behavior = mind}), Vector2(20, 60))
	world.spawn(mortal(50), Vector2(100, 60))
	while world.get_steps() < 30 and world.get_events().attack_attackers.is_empty():
		world.step()
	same(box_of(await picture(), Color.CYAN), Rect2i(20, 59, 80, 2))


func test_a_chain_goes_from_victim_to_victim() -> void:
	var spark: ThrongProjectile = with(ThrongProjectile.new(), {speed = 2000, radius = 0, chains = 2, seek_range = 70})
	spark.look = with(ThrongLook.new(), {lightning = beam(Color.CYAN)})
	var wand: ThrongWeapon = with(ThrongWeapon.new(), {aim = ThrongAim.within(200, ENEMIES), projectile = spark})
	world.spawn_many(mortal(50, {radius = 0.5}), [Vector2(60, 20), Vector2(60, 80), Vector2(120, 80)])
	world.arm(world.spawn(kind({layers = PLAYER}), Vector2(10, 20)), wand)
	world.step(7)
	var image := await picture()
	for middle: Vector2i in [Vector2i(35, 20), Vector2i(59, 50), Vector2i(90, 79)]:
		shows(image, middle, Color.CYAN)
	same(showing(), [0, 0, 3])


func test_thousands_of_hits_stay_within_their_pools_and_lose_no_rare_death() -> void:
	world.damage_numbers = ThrongNumbers.new()
	var sparks := {hit_burst = ThrongBurst.new(), death_burst = ThrongBurst.new(), bar_size = Vector2(8, 2)}
	world.spawn_in(mortal(30, {look = look(Color.RED, sparks), collides = 0}), 3000, Rect2(300, 0, 900, 700))
	var boss := look(Color.RED, {death_burst = puff(Color.YELLOW)})
	world.spawn(mortal(30, {look = boss}), PLACE)
	for step in 30:
		world.damage(everyone, 1)
		world.step()
		if step == 28:
			await picture()
			same(world.get_stats().batches, 4)
	same(box_of(await picture(), Color.YELLOW).size, Vector2i(8, 8))
	check(showing()[0] in range(90, 101) and showing()[1] in range(1000, 2049), "full pools, but found %s" % [showing()])


func test_what_is_out_of_view_or_undone_is_not_shown() -> void:
	world.damage_numbers = ThrongNumbers.new()
	var pair := world.spawn_many(mortal(50), [Vector2(-500, 0), PLACE])
	await picture()
	var snapshot := ThrongSnapshot.new()
	world.snapshot(snapshot)
	world.damage(pair, 1)
	world.step(3)
	same(showing(), [1, 0, 0])
	world.restore(snapshot)
	await picture()
	same(showing(), [0, 0, 0])


func test_effects_outlast_a_load_and_change_no_step() -> void:
	var shown := look(Color.RED, {hit_burst = puff(Color.CYAN)})
	var victim := world.spawn(mortal(50, {look = shown}), PLACE)
	var saved := world.save_state()
	world.damage(victim, 1)
	world.step()
	var plain := world.state_hash()
	world.damage_numbers = ThrongNumbers.new()
	world.load_state(saved)
	world.damage(victim, 1)
	world.step()
	same([world.state_hash(), showing()], [plain, [1, 1, 0]])


func test_bad_effects_are_refused() -> void:
	refused("speed", world.define.bind(look(Color.RED, {hit_burst = with(ThrongBurst.new(), {speed = Vector2(NAN, 1)})})))
	var thin: ThrongLightning = with(ThrongLightning.new(), {width = -1})
	refused("width", world.define.bind(with(ThrongWeapon.new(), {lightning = thin})))
	world.damage_numbers = with(ThrongNumbers.new(), {lifetime = -1})
	refused("lifetime", world.update_drawing)
	world.update_drawing()


func test_an_edited_look_changes_for_kinds_and_styles() -> void:
	var frames_look := animated({idle = [Color.RED]})
	world.spawn(kind({look = frames_look}), Vector2(20, 20))
	world.set_style(world.spawn(kind(), PLACE), {look = frames_look})
	shows(await picture(), PLACE, Color.RED)
	frames_look.sprite_frames.set_frame("idle", 0, square(Color.GREEN))
	frames_look.outline = Color.CYAN
	var image := await picture()
	same([box_of(image, Color.GREEN), box_of(image, Color.CYAN)], [Rect2i(12, 12, 56, 56), Rect2i(11, 11, 58, 58)])
