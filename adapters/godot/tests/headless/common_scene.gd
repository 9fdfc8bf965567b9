extends "../case.gd"
## The battle of the library's example common_scene, whose hash is in THRONG_COMMON_HASH.


func test_gives_the_hash_that_rust_does() -> void:
	with(world, {seed = 7, open_outside = false})
	world.walls = tile_map(Rect2i(0, 0, 48, 32), func(x: int, y: int) -> bool: return x % 8 == 4 and y % 6 < 3)

	var hero := mortal(1000, {radius = 12, layers = PLAYER, steering = ThrongSteering.host()})
	hero.vitals.invulnerability = 0.25
	var player := node_at(Vector2(768, 512))
	join(player, {kind = hero})
	world.goal = player

	var zombie := mortal(10, {radius = 6, steering = ThrongSteering.field()})
	world.spawn_in(zombie, 2000, ThrongShape.ring(player.position, 128, 480))

	world.define(with(ThrongContact.new(), {attackers = ENEMIES, victims = PLAYER, damage = ThrongDamage.of(2)}))
	var bolt := with(ThrongProjectile.new(), {speed = 400, damage = ThrongDamage.of(6), pierce = 2})
	var aim := ThrongAim.within(256, ENEMIES)
	world.arm(player, with(ThrongWeapon.new(), {cooldown = 0.125, aim = aim, projectile = bolt}))

	for step in 300:
		player.position.x = 768 + step * 0.25
		world.step()
	same(world.state_hash(), OS.get_environment("THRONG_COMMON_HASH"))
