extends "../seen.gd"
## Patterns and beams, with their looks.

const MIDDLE := Vector2(100, 100)


func _init() -> void:
	super()
	world.texture_filter = TEXTURE_FILTER_NEAREST


func bullet(color: Color) -> ThrongProjectile:
	return with(ThrongProjectile.new(), {speed = 60, look = look(color, {sheet = square(color, Vector2i(6, 6))})})


func test_a_spiral_and_the_looks_of_its_parts() -> void:
	var spiral: ThrongPattern = with(ThrongPattern.new(), {turn = 0.5, wait = 0.1, endless = true, together = true})
	var shell: ThrongProjectile = with(bullet(Color.GREEN), {lifetime = 0.5})
	var spark: ThrongPattern = with(ThrongPattern.new(), {projectile = bullet(Color.YELLOW)})
	shell.bursts.append(with(ThrongProjectileBurst.new(), {pattern = spark}))
	spiral.parts.assign([ThrongPattern.new(), with(ThrongPattern.new(), {angle = PI, projectile = shell})])
	var parts := {pointing = ThrongWeapon.POINTING_FACING, pattern = spiral, projectile = bullet(Color.RED)}
	var gun: ThrongWeapon = with(ThrongWeapon.new(), parts.merged({aim = ThrongAim.within(99, PLAYER)}))
	world.arm(world.spawn(kind(), MIDDLE), gun)
	world.step(87)
	var image := await picture()
	for volley in 13:
		var offset := Vector2.from_angle(0.5 * volley) * (87 - 6 * volley)
		shows(image, (MIDDLE + offset).floor(), Color.RED)
		shows(image, (MIDDLE - offset).floor(), Color.YELLOW if offset.length() > 30 else Color.GREEN)
	spark.projectile.look = bullet(Color.CYAN).look
	world.step()
	shows(await picture(), MIDDLE - Vector2(88, 0), Color.CYAN)


func test_a_beam_and_its_warning() -> void:
	world.set_wall_grid(Rect2i(3, 0, 1, 3), 32, [1, 1, 1])
	var beam: ThrongBeam = with(ThrongBeam.new(), {width = 10, look = look(Color.CYAN), warning_look = look(Color.RED)})
	world.cast_area(with(ThrongArea.new(), {beam = beam, delay = 0.1, lifetime = 9}), Vector2(20, 40))
	world.step(2)
	var image := await picture()
	same([box_of(image, Color.RED), box_of(image, Color.CYAN)], [Rect2i(20, 35, 76, 10), Rect2i()])
	world.step(10)
	image = await picture()
	same([box_of(image, Color.RED), box_of(image, Color.CYAN)], [Rect2i(), Rect2i(20, 35, 76, 10)])
