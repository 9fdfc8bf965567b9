extends "../case.gd"
## Runs the packed cookbook's blocks as one script.

const PAGE := "res://addons/throng/godot/cookbook.md"
const SAVE := "user://cookbook.save"

var book: Node2D
var player: Node2D
var agent: ThrongAgent2D


func _ready() -> void:
	var script := GDScript.new()
	script.source_code = "\n".join(guide("gdscript", PAGE))
	script.reload()
	player = node_at(Vector2.ZERO)
	player.name = "Player"
	agent = ThrongAgent2D.new()
	agent.world = world
	agent.kind = ThrongKind.new()
	agent.kind.vitals = ThrongVitals.new()
	player.add_child(agent)
	world.goal = player
	book = script.new()
	book.world = world
	book.player = player
	add_child(book)


func dummies(places: Array) -> PackedInt64Array:
	return world.spawn_many(mortal(100, {mass = INF}), places)


func lost(agents: PackedInt64Array) -> Array:
	return Array(world.read(agents).health).map(func(health: float) -> int: return roundi(100 - health))


func test_every_recipe_is_tried() -> void:
	var tests: String = get_script().source_code
	var code: String = book.get_script().source_code
	for method: Dictionary in book.get_script().get_script_method_list():
		var is_helper: bool = code.count(method.name + "(") > 1 or method.name.begins_with("@")
		check(is_helper or "book.%s(" % method.name in tests, "a test of " + method.name)


func test_books() -> void:
	var victims := dummies([Vector2(0, 80), Vector2(0, 30), Vector2(140, 0)])
	world.arm(player, book.books(3))
	world.step(126)
	same([lost(victims), world.get_stats().projectiles], [[15, 0, 0], 3])


func test_whip() -> void:
	var victims := dummies([Vector2(-100, 0), Vector2(100, 0), Vector2(-60, 60)])
	world.arm(player, book.whip())
	world.step(30)
	same(lost(victims), [0, 10, 0])
	player.position.x -= 2
	world.step(50)
	same(lost(victims), [10, 10, 0])


func test_chain_lightning() -> void:
	var victims := dummies(range(1, 6).map(func(place: int) -> Vector2: return Vector2(60, 10) * place))
	world.arm(player, book.chain_lightning())
	world.update_drawing()
	world.step(6)
	same(lost(victims), [16, 8, 4, 2, 0])
	check(world.get_stats().bolts > 0, "a bolt to show")


func test_aura() -> void:
	var victims := dummies([Vector2(50, 0), Vector2(0, -40), Vector2(90, 0)])
	world.arm(player, book.aura())
	world.step(50)
	same([lost(victims), world.count(everyone.with(ThrongEffect.STATUSES_SLOW))], [[6, 6, 0], 2])


func test_archer() -> void:
	var archer := world.spawn(book.archer(), Vector2(260, 0))
	world.step(240)
	check(absf(world.position_of(archer).x - 166) < 20 and agent.get_health() <= 88, "it to stand off and shoot")
	world.damage(archer, 80)
	world.step(90)
	check(world.get_states(archer)[0] == "run" and world.position_of(archer).x > 220, "it to run")


func test_splitting_slime() -> void:
	var slime: ThrongKind = book.splitting_slime(ThrongPickup.new())
	world.damage(world.spawn(slime, Vector2(200, 0)), 40)
	world.step(2)
	same([world.count(slime), world.count(slime.vitals.splits_into), world.get_stats().pickups], [0, 3, 0])
	world.damage(slime.vitals.splits_into, 10)
	world.step(2)
	same([world.count(everyone), world.get_stats().pickups], [1, 3])


func test_level_ups_are_saved_and_continued() -> void:
	var wand: ThrongWeapon = book.chain_lightning()
	book.level_up_by_gems(agent, wand)
	world.arm(player, wand)
	world.drop_at(ThrongPickup.new(), Vector2(20, 0), 17)
	world.step(30)
	same([book.level, book.experience, agent.get_health()], [3, 2, 140.0])
	check(book.save_game(SAVE), "it to save")
	world.drop_at(ThrongPickup.new(), Vector2(20, 0), 20)
	world.step(30)
	same([book.level, wand.projectile.damage.amount], [4, 22.0])

	same([book.continue_game(SAVE + "-not-there"), book.continue_game(SAVE)], [false, true])
	var victims := dummies([Vector2(60, 0)])
	world.step(30)
	same([book.level, book.experience, agent.get_health(), lost(victims)], [3, 2, 140.0, [20]])


func test_spiral() -> void:
	world.arm(world.spawn(kind(), Vector2(500, 0)), book.spiral())
	world.step(29)
	var velocities: PackedVector2Array = world.get_projectiles().velocities
	same(velocities.size(), 30)
	check(is_equal_approx(absf(velocities[0].angle_to(velocities[1])), TAU / 3), "three arms")
	check(is_equal_approx(velocities[0].angle_to(velocities[3]), 0.15), "them to turn")


func test_bomb() -> void:
	var victims := dummies([Vector2(100, 0), Vector2(200, 0)])
	for bullet: Array in [[PLAYER, 50], [PLAYER, 90], [PLAYER, 300], [ENEMIES, 50]]:
		world.launch(with(ThrongProjectile.new(), {layers = bullet[0]}), Vector2(0, bullet[1]), Vector2.DOWN)
	book.bomb(ThrongPickup.new())
	world.step()
	same([world.count_projectiles(PLAYER), world.count_projectiles(ENEMIES), world.get_stats().pickups], [1, 1, 2])
	same([lost(victims), agent.get_health()], [[50, 0], 100.0])


func test_beam() -> void:
	var aside := world.spawn_many(mortal(100, {layers = PLAYER}), [Vector2(-200, 300)])
	world.arm(world.spawn(kind(), Vector2(-200, 0)), book.beam())
	world.step(55)
	same([agent.get_health(), lost(aside), world.get_stats().areas], [100.0, [0], 1])
	world.step(200)
	same([agent.get_health(), lost(aside)], [95.0, [5]])


func test_waves() -> void:
	var bat := mortal(10)
	var boss := mortal(100)
	book.send_waves(bat, boss)
	world.step(200)
	same([world.count(boss), world.despawn(bat)], [0, 20])
	world.step(70)
	same([world.count(bat), world.despawn(boss)], [0, 1])
	world.step(130)
	same([world.count(bat), world.read(bat).health[0]], [20, 15.0])


func test_orders() -> void:
	var squad := world.spawn_many(kind({layers = PLAYER}), [Vector2(100, 0), Vector2(120, 0), Vector2(140, 0)])
	var stranger := world.spawn(kind(), Vector2(100, 50))
	book.send_squad(Rect2(150, 60, -100, -90), Vector2(300, 0))
	world.step(300)
	for place in world.get_positions(squad):
		check(absf(place.x - 300) < 10 and absf(place.y) < 40, "a line, but found %s" % place)
	same(world.position_of(stranger), Vector2(100, 50))
