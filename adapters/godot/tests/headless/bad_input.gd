extends "../case.gd"

const NOWHERE := Vector2(NAN, 0)


func test_bad_numbers() -> void:
	var plain := kind()
	var agent := world.spawn(plain, Vector2.ZERO)
	refused("NaN", world.spawn.bind(plain, NOWHERE))
	refused("item 1", world.spawn_many.bind(plain, PackedVector2Array([Vector2.ZERO, NOWHERE])))
	refused("count is -1", world.spawn_in.bind(plain, -1, Rect2(0, 0, 9, 9)))
	refused("NaN", world.count.bind(ThrongShape.circle(NOWHERE, 1)))
	refused("NaN", world.nearest.bind(Vector2.ZERO, NAN))
	refused("NaN", world.damage.bind(agent, NAN))
	refused("NaN", world.steer.bind(agent, ThrongSteering.seek(NOWHERE)))
	refused("tint is NaN", world.set_style.bind(agent, {tint = Color(1, NAN, 1)}))
	refused("NaN", world.line_of_sight.bind(Vector2.ZERO, NOWHERE))
	refused("launch_many", world.launch_many.bind(ThrongProjectile.new(), [Vector2.ZERO], []))
	refused("inf", world.drop_many.bind(ThrongPickup.new(), PackedVector2Array([Vector2.ZERO, Vector2.INF])))
	refused("NaN", world.drop_at.bind(ThrongPickup.new(), NOWHERE))
	refused("speed", world.set_speed.bind(100.0))
	refused("count is -2", world.step.bind(-2))
	refused("must have", world.teleport_many.bind(PackedInt64Array([agent]), PackedVector2Array()))
	refused("3 bytes", world.set_wall_grid.bind(Rect2i(0, 0, 2, 2), 8.0, PackedByteArray([0, 0, 0])))


func test_a_bad_margin() -> void:
	world.sorted_margin = NAN
	refused("sorted_margin is NaN", world.update_drawing)
	world.sorted_margin = 0


func test_a_refused_spawn_adds_no_kind() -> void:
	refused("NaN", world.spawn.bind(kind(), NOWHERE))
	refused("radius", world.add_obstacle.bind(node_at(Vector2.ZERO), -1.0))


func test_a_refused_call_spawns_nothing_for_its_node() -> void:
	var node := node_at(Vector2.ZERO)
	world.goal = node
	refused("clearance", world.add_field.bind(node, -1.0))
	refused("clearance", world.add_field.bind(node, 999.0))
	refused("distance is -1", world.steer.bind(everyone, ThrongSteering.keep_distance(node, -1)))
	world.set_wall_grid(Rect2i(1, 1, 1, 1), 8, [1])
	refused("clearance", world.add_field.bind(node, 999.0))
	refused("in a wall", world.add_field.bind([node, Vector2(12, 12)]))
	refused("no field 4", world.set_field_goals.bind(4, node))


func test_a_refused_call_returns_false() -> void:
	var answers := [world.set_solid(Vector2i.ZERO, true), world.add_column(&"a", ""), world.drop_at(null, Vector2.ZERO)]
	answers.append(world.set_wall_grid(Rect2i(0, 0, 1, 1), 8, []))
	var printed := errors.size()
	errors.clear()
	same([answers, printed], [[false, false, false, false], 4])


func test_nulls_and_wrong_types() -> void:
	refused("ThrongKind is null", world.spawn.bind(null, Vector2.ZERO))
	refused("selection is null", world.despawn.bind(null))
	refused("names no agent", world.despawn.bind("bat"))
	refused("is no agent", world.despawn.bind(node_at(Vector2.ZERO)))
	refused("ThrongShape or a Rect2", world.spawn_in.bind(kind(), 1, 5))
	refused("no option \"sped\"", world.set_overrides.bind(everyone, {sped = 1}))
	refused("wrong type", world.set_style.bind(everyone, {tint = Vector2.ONE}))
	refused("cannot be defined", world.define.bind(ThrongAim.new()))
	refused("no column", world.get_values.bind(&"gold", everyone))
	refused("no field 4", world.steer.bind(everyone, ThrongSteering.field(4)))
	refused("no walls", world.set_solid.bind(Vector2i.ZERO, true))
	refused("no look has an animation", world.play.bind(everyone, &"dance"))


func test_stale_and_foreign_handles() -> void:
	var other: ThrongWorld2D = with(ThrongWorld2D.new(), {name = "Other"})
	add_child(other)
	var foreign := other.spawn(kind(), Vector2.ZERO)
	var own := world.spawn(kind(), Vector2.ZERO)
	refused("another world's", world.despawn.bind(foreign))
	refused("another world's", world.damage.bind(own, 1, {owner = foreign}))
	world.despawn(own)
	check(world.launch(ThrongProjectile.new(), Vector2.ZERO, Vector2.UP, {owner = own}) > 0, "a stale owner to do")
	refused("stale", world.position_of.bind(own))
	same(world.despawn([own, foreign]), 0)


func test_a_bad_resource_leaves_nothing_behind() -> void:
	var named: ThrongKind = with(mortal(-1), {resource_name = "Ghoul"})
	refused("ThrongKind Ghoul", world.spawn.bind(named, Vector2.ZERO))
	refused("offscreen is 9, but must be one of Stay:0,Sleep:1", world.define.bind(kind({offscreen = 9})))
	refused("no goal", world.define.bind(kind({steering = ThrongSteering.new()})))
	refused("needs a sheet", world.define.bind(kind({look = ThrongLook.new()})))
	refused("no frames", world.define.bind(look(Color.RED, {hframes = 0})))
	refused("tint is NaN", world.define.bind(look(Color.RED, {tint = Color(NAN, 0, 0)})))
	refused("must include", world.define.bind(look(Color.RED, {material = ShaderMaterial.new()})))
	refused("pierce is -7", world.define.bind(with(ThrongProjectile.new(), {pierce = -7})))
	var own_parent := kind()
	own_parent.parent = own_parent
	refused("own ancestor", world.define.bind(own_parent))
	own_parent.parent = null


func test_a_handler_cannot_step() -> void:
	world.stepped.connect(func(_events: ThrongEvents) -> void: refused("cannot step", world.step))
	world.step()
	same(world.get_steps(), 1)


## A world in a level of its own, whose player is about to be hit.
func level() -> ThrongAgent2D:
	var holder := node_at(Vector2.ZERO)
	world.reparent(holder)
	var player := Node2D.new()
	holder.add_child(player)
	var agent := join(player, {kind = mortal(9)})
	world.damage(player, 1)
	with(world, {running = true, speed = 4})
	return agent


func test_an_agents_handler_may_free_the_world() -> void:
	level().hit.connect(func(_damage: float, _attacker: int) -> void: world.free())
	await frames(3)
	check(not is_instance_valid(world), "the world to be gone")


func test_a_handler_may_queue_the_world_free() -> void:
	level()
	var told := []
	world.stepped.connect(told.append)
	world.stepped.connect(world.queue_free.unbind(1))
	await frames(3)
	same([is_instance_valid(world), told.size()], [false, 1])


func test_a_handler_may_free_the_level_at_once() -> void:
	level()
	world.stepped.connect(func(_events: ThrongEvents) -> void: world.get_parent().free())
	world.step(3)
	check(not is_instance_valid(world), "the world to be gone")
	# Godot itself objects to the freeing of any object in its own signal.
	errors.assign(errors.filter(func(error: String) -> bool: return "signal is being emitted" not in error))


func test_a_handler_may_try_to_free_the_world_at_once() -> void:
	level()
	world.stepped.connect(func(_events: ThrongEvents) -> void: world.free())
	await frames(2)
	# A debug build of Godot does not let any object be freed in its own signal.
	check(errors.size() > 0 and errors.all(func(error: String) -> bool: return "locked" in error), str(errors))
	errors.assign(errors.filter(func(error: String) -> bool: return "locked" not in error or "expected" in error))


func test_a_handler_may_change_the_scene() -> void:
	level()
	world.get_parent().reparent(get_tree().root)
	get_tree().current_scene = world.get_parent()
	world.stepped.connect(get_tree().change_scene_to_file.bind("res://tree.tscn").unbind(1))
	await frames(4)
	same([is_instance_valid(world), get_tree().current_scene.name], [false, &"Tree"])
	get_tree().unload_current_scene()
