extends "../case.gd"
## A ThrongAgent2D's life: when it joins, dies and joins again.


func test_a_lethal_call_is_told() -> void:
	var body := node_at(Vector2.ZERO)
	var agent := join(body, {kind = mortal(5)})
	var handle := agent.get_handle()
	var heard := listen(agent)
	world.damage(body, 5)
	world.step()
	same([heard, world.node_of(handle)], [["hit", "died"], body])
	world.step()
	same(heard.size(), 2)


func test_it_joins_again_after_a_death() -> void:
	var body := node_at(Vector2.ZERO)
	var agent := join(body, {kind = mortal(5)})
	var first := agent.join()
	same([first, world.count(everyone)], [agent.get_handle(), 1])
	var heard := listen(agent)
	for revive: Callable in [agent.join, world.add_agent.bind(body, agent.kind)]:
		world.damage(body, 5)
		world.step()
		var handle: int = revive.call()
		check(handle not in [0, first] and agent.get_health() == 5, "a new agent")
	world.damage(body, 1)
	world.step()
	same(heard, ["hit", "died", "hit", "died", "hit"])


func test_it_joins_again_after_a_reset() -> void:
	var body := node_at(Vector2.ZERO)
	var agent := join(body, {kind = mortal(5)})
	var heard := listen(agent)
	world.damage(body, 1)
	check(world.reset(), "it to start again")
	same([agent.get_health(), world.count(everyone)], [5.0, 1])
	world.damage(body, 5)
	world.step()
	same(heard, ["hit", "died"])


func test_settings_may_follow_it() -> void:
	var agent := join(node_at(Vector2.ZERO), {kind = kind()})
	with(world, {seed = 5, steps_per_second = 30})
	var started := world.state_hash()
	world.reset()
	same([world.state_hash(), world.contains(agent.get_handle())], [started, true])
	world.seed = 0
	world.reset()
	check(world.state_hash() != started, "the seed to matter")


func test_it_starts_the_world_by_its_first_frame() -> void:
	join(node_at(Vector2.ZERO), {kind = kind()})
	await frames(2)
	same(world.get_stats().agents, 1)


func test_it_moves_to_another_world() -> void:
	var agent := join(node_at(Vector2.ZERO), {kind = kind()})
	same(world.count(everyone), 1)
	agent.world = with(ThrongWorld2D.new(), {name = "Other"})
	add_child(agent.world)
	agent.join()
	same([world.count(everyone), agent.world.count(everyone)], [0, 1])


func test_reparenting_renews_its_agent_but_not_an_added_one() -> void:
	var bodies: Array[Node2D] = [node_at(Vector2.ZERO), node_at(Vector2(50, 0))]
	join(bodies[0], {kind = mortal(5)})
	world.add_agent(bodies[1], mortal(5))
	world.damage(everyone, 1)
	for body in bodies:
		body.reparent(node_at(Vector2.ZERO))
	same([world.read(bodies).health, world.count(everyone)], [PackedFloat32Array([5, 4]), 2])
