extends "../case.gd"

const SLIME: ThrongKind = preload("res://data/slime.tres")
const WAND: ThrongWeapon = preload("res://data/wand.tres")


func fill() -> ThrongAgent2D:
	var player: Node2D = with(node_at(Vector2(30, 30)), {name = "Player"})
	world.set_wall_grid(Rect2i(0, 0, 1, 1), 16, [0])
	world.goal = player
	return join(player, {kind = mortal(1000, {layers = PLAYER})})


func test_a_new_world_goes_on_from_a_save() -> void:
	var agent := fill()
	var slimes := world.spawn_in(SLIME, 50, Rect2(0, 0, 60, 60))
	var gem := ThrongPickup.new()
	world.define(gem)
	world.arm(world.goal, WAND)
	world.step(20)
	var bytes := world.save_state()
	world.step(40)
	world.update_drawing()
	var wanted := [world.state_hash(), world.get_positions(slimes), world.count(SLIME)]

	world.reset()
	world.goal.position = Vector2(500, 500)
	check(world.load_state(bytes), "it to load")
	var hits := []
	agent.hit.connect(func(damage: float, _attacker: int) -> void: hits.append(damage))
	world.step(40)
	world.update_drawing()
	same([world.state_hash(), world.get_positions(slimes), world.count(SLIME)], wanted)
	check(hits.size() > 0 and world.get_stats().drawn > 10, "the node to be hit and the crowd to be drawn")


func test_a_load_despawns_the_agents_of_missing_nodes() -> void:
	var plain := kind()
	var nodes := {}
	for title: String in ["Kept", "Freed", "Renamed"]:
		nodes[title] = with(node_at(Vector2.ZERO), {name = title})
		world.add_agent(nodes[title], plain)
	nodes.Freed.free()
	var bytes := world.save_state()
	check(world.load_state(bytes), "it to load")
	same([world.count(everyone), warnings], [2, []])
	nodes.Renamed.name = "Stranger"
	check(world.load_state(bytes), "it to load")
	same([world.count(everyone), world.count(nodes.Kept)], [1, 1])
	check(warnings.size() == 1 and "../Renamed" in warnings[0], "a warning, but found %s" % [warnings])


func test_newcomers_join_again_and_the_dead_do_not() -> void:
	var frail := mortal(1)
	var fallen := join(node_at(Vector2.ZERO), {kind = frail})
	world.damage(frail, 1)
	world.step(2)
	var bytes := world.save_state()
	var snapshot := ThrongSnapshot.new()
	check(world.snapshot(snapshot), "it to be taken")
	var newcomer := join(node_at(Vector2(50, 0)), {kind = frail})
	for rewind: Callable in [world.load_state.bind(bytes), world.restore.bind(snapshot)]:
		fallen.join()
		check(rewind.call(), "it to go back")
		same([fallen.get_handle(), world.select(everyone)], [0, PackedInt64Array([newcomer.get_handle()])])


func test_a_restore_brings_back_the_styles_of_its_time() -> void:
	var red := kind({look = look(Color.RED)})
	var pair := world.spawn_many(red, [Vector2(9, 9), Vector2(40, 9)])
	world.set_style(pair[0], {hidden = true})
	var snapshot := ThrongSnapshot.new()
	world.snapshot(snapshot)
	# Its layer gives it a batch of its own.
	var undone := world.spawn(kind({look = look(Color.BLUE, {layer = 101})}), Vector2(9, 40))
	world.set_style(undone, {hidden = true})
	var later := ThrongSnapshot.new()
	world.snapshot(later)
	world.restore(snapshot)
	same(world.spawn(red, Vector2(9, 40)), undone)
	# Its kind takes the id that the blue one had.
	world.add_obstacle(node_at(Vector2(40, 40)), 1)
	world.update_drawing()
	same(world.get_stats().drawn, 2)
	world.restore(later)
	world.update_drawing()
	same([world.get_stats().drawn, world.get_stats().batches], [1, 1])
	world.set_style(everyone, {hidden = false})
	world.update_drawing()
	same(world.get_stats().drawn, 3)
	world.restore(later)
	world.update_drawing()
	same(world.get_stats().drawn, 1)


func test_a_snapshot_forgets_later_definitions() -> void:
	fill()
	var snapshot := ThrongSnapshot.new()
	world.snapshot(snapshot)
	var hashes := []
	for _round in 2:
		world.spawn_in(SLIME, 20, Rect2(0, 0, 99, 99))
		world.step(10)
		hashes.append(world.state_hash())
		world.restore(snapshot)
		same([world.id_of(SLIME), world.get_steps()], [-1, 0])
	same(hashes[0], hashes[1])


func test_damaged_saves_are_refused() -> void:
	fill()
	var bytes := world.save_state()
	refused("cut short", world.load_state.bind(bytes.slice(0, -1)))
	refused("not one", world.load_state.bind(PackedByteArray()))
	bytes[20] ^= 1
	refused("altered", world.load_state.bind(bytes))
	refused("not taken of this world", world.restore.bind(ThrongSnapshot.new()))
