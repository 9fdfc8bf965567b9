extends "../case.gd"
## Scenes and Resources as Godot itself loads and copies them.

const PATH := "user://level.tscn"


func test_a_scene_loads_on_another_thread() -> void:
	var level := Node2D.new()
	var horde: ThrongWorld2D = with(ThrongWorld2D.new(), {threads = 2, speed = 2, goal = level})
	var agent: ThrongAgent2D = with(ThrongAgent2D.new(), {world = horde, kind = mortal(7)})
	agent.kind.weapons = [ThrongWeapon.new()]
	for node: Node in [horde, agent]:
		level.add_child(node)
		node.owner = level
	var types := Array(ClassDB.get_inheriters_from_class("Resource")).filter(
		func(type: String) -> bool: return type.begins_with("Throng")
	)
	level.set_meta("all", types.map(func(type: String) -> Resource: return ClassDB.instantiate(type)))
	var packed := PackedScene.new()
	same([packed.pack(level), ResourceSaver.save(packed, PATH)], [OK, OK])
	level.free()

	same(ResourceLoader.load_threaded_request(PATH, "", true), OK)
	# Asking for it sooner would have this thread do the work.
	while ResourceLoader.load_threaded_get_status(PATH) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		await frames(1)
	var scene: PackedScene = ResourceLoader.load_threaded_get(PATH)
	var thread := Thread.new()
	thread.start(scene.instantiate)
	level = thread.wait_to_finish()
	add_child(level)
	same(level.get_meta("all").map(func(resource: Resource) -> String: return resource.get_class()), types)
	same([level.get_child(1).get_health(), level.get_child(0).get_stats().threads], [7.0, 2])
	check(types.size() > 10, "every class to be tried")


func test_a_copy_of_a_steering_keeps_its_target_and_route() -> void:
	var node := node_at(Vector2.ZERO)
	same(ThrongSteering.seek(node).duplicate().target, node)
	same(kind({steering = ThrongSteering.path(3)}).duplicate(true).steering.route, 3)
	same(ResourceSaver.save(ThrongSteering.seek(Vector2(1, 2)), "user://order.tres"), OK)
	same(load("user://order.tres").target, Vector2(1, 2))
