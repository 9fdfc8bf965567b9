extends "../case.gd"
## Timelines, and the node that plays them.

var bat := kind({radius = 4})


func _ready() -> void:
	get_window().size = Vector2i(1280, 720)


func timeline(waves: Array) -> ThrongTimeline:
	var made := ThrongTimeline.new()
	made.waves.assign(waves)
	return made


func spawner(waves: Array, properties := {}) -> ThrongSpawner2D:
	var node: ThrongSpawner2D = with(ThrongSpawner2D.new(), {name = "Waves", world = world, timeline = timeline(waves)})
	world.add_child(with(node, properties), true)
	return node


func placed(count: int, site: Dictionary, seconds := 0.0) -> ThrongWave:
	var made: ThrongSpawnSite = with(ThrongSpawnSite.new(), site.merged({in_view = true}))
	return with(ThrongWave.of(bat, count, seconds), {site = made})


## Where the next step spawns, in order.
func spawns() -> Array:
	world.step()
	var places := Array(world.get_events().wave_spawn_positions)
	places.sort()
	return places


func test_waves_keep_just_out_of_the_cameras_view() -> void:
	var camera: Camera2D = with(Camera2D.new(), {position = Vector2(5000, 300), zoom = Vector2(2, 2)})
	add_child(camera)
	with(world, {position = Vector2(100, 0), visible = false})
	var node := spawner([ThrongWave.of(bat, 50)])
	for _turn in 2:
		await frames(2)
		var size := get_viewport_rect().size / 2
		var view := Rect2(world.to_local(camera.position) - size / 2, size)
		var places := spawns()
		same(places.size(), 50)
		check(places.all(func(at: Vector2) -> bool: return not view.grow(4).has_point(at)), "none in view")
		check(places.all(view.grow(40).has_point), "all near the view")
		camera.position = Vector2(-900, 0)
		node.start()


func test_a_screen_size_takes_the_place_of_the_cameras() -> void:
	with(world, {screen_size = Vector2(100, 60), goal = node_at(Vector2(300, 200))})
	spawner([ThrongWave.of(bat, 20)])
	var view := Rect2(250, 170, 100, 60)
	var places := spawns()
	same([places.filter(view.has_point).size(), places.filter(view.grow(40).has_point).size()], [0, 20])


func test_signals_tell_of_each_wave() -> void:
	var second: ThrongWave = with(ThrongWave.of(bat, 2), {name = "second", after = ThrongWave.AFTER_CLEARED, at = 1})
	var node := spawner([with(ThrongWave.of(bat, 3), {name = "first"}), null, second])
	var heard := []
	for told: String in ["wave_began", "wave_spawned", "wave_cleared"]:
		node.connect(told, func(wave: ThrongWave, number: int) -> void: heard.append([told, wave.name, number]))
	node.spawned.connect(func(agents: PackedInt64Array, _wave: ThrongWave) -> void: heard.append(world.count(agents)))
	node.finished.connect(func() -> void: heard.append("finished"))
	world.step()
	same(heard, [["wave_began", "first", 0], 3, ["wave_spawned", "first", 0]])
	same(world.get_events().wave_spawn_timelines[0], node.get_timeline_id())
	same([node.get_status(0).alive, node.get_status(second).stage], [3, ThrongEvents.WAVE_STAGE_WAITING])
	heard.clear()
	world.despawn(bat)
	world.step()
	same(node.get_status(second).begins_in, 1.0)
	check(node.call_wave(), "a wave to call")
	world.step()
	world.despawn(bat)
	world.step()
	same(heard.slice(0, 3), [["wave_cleared", "first", 0], ["wave_began", "second", 1], 2])
	same(heard.slice(-2), [["wave_cleared", "second", 1], "finished"])


func test_gates_are_markers_nodes_or_points() -> void:
	var gates := {layout = ThrongSpawnSite.LAYOUT_GATES}
	var node := spawner([with(placed(2, gates), {every = 1 / 60.0})], {position = Vector2(100, 100)})
	same(spawns(), [Vector2(100, 100), Vector2(100, 100)])
	for x: int in [10, 50]:
		node.add_child(with(Marker2D.new(), {position = Vector2(x, 0)}))
	same(spawns(), [Vector2(110, 100), Vector2(150, 100)])
	var portal: Node2D = with(node_at(Vector2(7, 8)), {name = "Portal"})
	var site := node.timeline.waves[0].site
	site.nodes.append(node.get_path_to(portal))
	site.points = [Vector2(0, 30)]
	same(spawns(), [Vector2(7, 8), Vector2(100, 130)])
	portal.position.x = 70
	same(spawns(), [Vector2(70, 8), Vector2(100, 130)])
	portal.free()
	refused("Portal", world.step.bind(3), false)
	same(spawns(), [Vector2(70, 8), Vector2(100, 130)])
	check("Portal" in node._get_warnings()[0], "a warning")


func test_rings_and_areas_are_counted_from_the_spawner() -> void:
	var ring := placed(8, {layout = ThrongSpawnSite.LAYOUT_RING, radius = 50})
	var area := placed(8, {layout = ThrongSpawnSite.LAYOUT_AREA, shape = ThrongShape.circle(Vector2(200, 0), 10)})
	var node := spawner([ring, area], {position = Vector2(300, 100)})
	var places := spawns()
	check(places.slice(0, 8).all(func(at: Vector2) -> bool: return roundi(at.distance_to(node.position)) == 50), "a ring")
	same(places.filter(Rect2(489, 89, 22, 22).has_point).size(), 8)


func test_a_timeline_follows_its_edits() -> void:
	var wave: ThrongWave = with(ThrongWave.new(), {seconds = INF, population = 5})
	wave.groups.append(ThrongSpawnGroup.stream(bat, 600))
	var node := spawner([wave])
	world.step(10)
	same(world.count(bat), 5)
	wave.population = 8
	world.step(10)
	same(world.count(bat), 8)
	node.timeline.scalings.append(with(ThrongScaling.new(), {per = ThrongScaling.PER_GAME, count = 1}))
	world.step(10)
	same([world.count(bat), roundi(node.get_status(0).age * 2)], [16, 1])
	wave.groups[0].rate = NAN
	refused("rate", world.step.bind(3), false)
	world.despawn(bat)
	world.step(10)
	same(world.count(bat), 16)


func test_starting_and_stopping() -> void:
	var node := spawner([ThrongWave.of(bat, 600, 10)], {autostart = false})
	world.step(5)
	same([world.count(everyone), node.get_timeline_id()], [0, -1])
	refused("not started", node.call_wave)
	node.start()
	world.step(5)
	node.skip(5)
	world.step(5)
	same([world.count(bat), node.get_status(0).to_come], [10, 290])
	same([node.stop(), node.stop(), spawns()], [true, false, []])
	node.start()
	node.timeline = timeline([ThrongWave.of(bat, 7), with(ThrongWave.of(bat, 1), {at = 0.1})])
	same(spawns().size(), 7)
	node.autostart = true
	world.reset()
	same(spawns().size(), 7)
	node.free()
	world.step(10)
	same(world.count(bat), 7)


func test_bad_timelines_are_refused() -> void:
	var node := spawner([with(ThrongWave.of(bat, 1), {population = 3})])
	check("population" in node._get_warnings()[0], "a warning")
	refused("population", world.step.bind(3), false)
	node.timeline.waves[0].groups[0].kind = null
	refused("kind is null", node.start)
	node.timeline = timeline([ThrongWave.of(bat, 1)])
	same([node._get_warnings().size(), node.start()], [0, true])
	refused("no wave 4", node.get_status.bind(4))
	refused("skip", node.skip.bind(-1))
	refused("ThrongTimeline", node.set.bind("timeline", bat))


func test_waves_are_saved_and_rolled_back() -> void:
	var node := spawner([ThrongWave.of(bat, 120, 2)])
	var stopped := spawner([ThrongWave.of(bat, 9)])
	stopped.stop()
	var first := node.timeline
	world.step(10)
	var bytes := world.save_state()
	var snapshot := ThrongSnapshot.new()
	world.snapshot(snapshot)
	world.step(10)
	var later := world.state_hash()
	for go_back: Callable in [world.restore.bind(snapshot), world.load_state.bind(bytes)]:
		first.waves[0].groups[0].count = 5
		node.timeline = timeline([ThrongWave.of(kind(), 3)])
		stopped.start()
		world.step(3)
		go_back.call()
		same([node.timeline, first.waves[0].groups[0].count, stopped.get_timeline_id()], [first, 120, -1])
		world.step(10)
		same(world.state_hash(), later)

	# As in another run of the game, which has no Resource of the first.
	node.free()
	node = spawner([])
	world.reset()
	world.load_state(bytes)
	world.step(10)
	same([world.state_hash(), node.get_status(0).alive], [later, 20])
	node.free()
	world.load_state(bytes)
	same([spawns(), warnings.size()], [[], 1])


func test_a_handler_may_free_the_spawner() -> void:
	var node := spawner([ThrongWave.of(bat, 60, 1)])
	node.wave_began.connect(func(_wave: ThrongWave, _number: int) -> void: node.queue_free())
	world.running = true
	await frames(10)
	same(world.count(bat), 1)
