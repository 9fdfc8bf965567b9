-- Agents, the ground, queries, sleep, time and saves.
local throng, kit = require("throng"), require("kit")
local test, equal, near = kit.test, kit.equal, kit.near

-- A kind, and three of it at x = 0, 100 and 200.
local function three(world, kind)
  kind = world:add_kind(kind or {})
  return kind, world:spawn_many(kind, { { 0, 0 }, { 100, 0 }, { 200, 0 } })
end

test("kinds and selections", function(world)
  local enemy, agents = three(world, { name = "enemy", speed = 30, offscreen = "slow", slow_period = 4 })
  local derived = world:derive_kind(enemy)
  equal(derived.offscreen .. derived.slow_period .. derived.speed, "slow430")
  local bat = world:add_kind(derived)
  derived.radius = 3
  world:replace_kind(bat, derived)
  equal(world:agent(world:spawn_in(bat, 20, throng.shape_rect({ 0, 500 }, { 50, 550 }))[20]).radius, 3)
  equal(world:count { kind = world:find_kind("enemy") }, 23)
  equal(world:count { scope = "outside", shape = throng.shape_circle({ 0, 0 }, 150), kind = enemy }, 21)
  equal(world:select({ agents[3], agents[1] })[1], agents[3])
  equal(world:despawn {}, 0)
  equal(world:despawn(throng.shape_ring({ 0, 0 }, 50, 150)), 1)
  equal(world:contains(agents[2]), false)
  equal(world:position(agents[2]), nil)
  equal(throng.slot(agents[3]), 2)
end)

test("edits", function(world)
  local kind, agents = three(world)
  world:set(agents[1], { radius = 20, mass = 2, speed = 6, layers = 4, collides = 5, stops_at_walls = false })
  world:set_user_data(agents, 0xfedcba9876543210ULL)
  local first = world:read({ kind = kind })[1]
  equal(table.concat({ first.radius, first.mass, first.speed, first.layers, first.collides }, " "), "20 2 6 4 5")
  equal(first.user_data, 0xfedcba9876543210ULL)
  world:teleport(agents[1], { 0, 50 })
  world:teleport_many({ agents[2] }, { { x = 100, y = 60 } })
  world:move_many(throng.raw(world:select_raw(agents[3])), { { 200, 70 } })
  local places = world:positions(agents)
  equal(places[1].y + places[2].y + places[3].y, 180)
  world:move_to(agents[3], { 104, 60 })
  assert(world:push_on(agents[3]).x > 0)
  world:set_velocities({ agents[1] }, { { 60, 0 } })
  world:step()
  near(world:position(agents[1]).x, 1)
  world:face(agents[1], { 0, -2 })
  equal(world:facing(agents[1]).y, -1)
end)

test("each steering comes back as it went in", function(world)
  local _, agents = three(world)
  local function steered(steering)
    world:steer(agents[1], steering)
    local back = world:agent(agents[1]).steering
    equal(back.mode, steering.mode)
    return back
  end
  equal(steered({ mode = "seek", target = agents[2] }).target.agent, agents[2])
  equal(steered({ mode = "flee", target = { 3, 4 } }).target.point.y, 4)
  equal(steered({ mode = "keep_distance", target = agents[2], distance = 9 }).distance, 9)
  equal(steered({ mode = "velocity", velocity = { 5, 6 } }).velocity.x, 5)
  equal(steered({ mode = "wander", distance = 7 }).distance, 7)
  world:add_path({ { 0, 0 }, { 9, 9 } }, true)
  equal(steered({ mode = "path", route = world:add_path({ { 0, 0 }, { 0, 30 } }, false) }).route, 1)
  equal(kit.await(world, "arrivals").agent, agents[1])
  world:remove_path(1)
  kit.refused("no path 1", world.remove_path, world, 1)
end)

test("progress", function(world)
  local _, agents = three(world)
  local post = world:add_kind { radius = 40, mass = math.huge, layers = 2 }
  for place = 0, 5 do
    world:spawn(post, { 200 + 50 * math.cos(place * math.pi / 3), 50 * math.sin(place * math.pi / 3) })
  end
  equal(world:progress(agents[1]), "idle")
  world:steer({ agents[1], agents[3] }, { mode = "seek", target = { -30, 0 } })
  equal(world:progress(agents[1]), "going")
  equal(kit.await(world, "settled"), agents[1])
  equal(kit.await(world, "stuck"), agents[3])
  equal(world:count { progress = "stuck", by_progress = true }, 1)
end)

test("columns", function(world)
  local _, agents = three(world)
  for suffix, value in pairs { f32 = 0.5, u64 = 2 ^ 40 } do
    world["add_column_" .. suffix](world, suffix, 1)
    world["set_value_" .. suffix](world, suffix, agents[2], 2)
    world["set_values_" .. suffix](world, suffix, { agents[3] }, { value })
    equal(table.concat(world["values_" .. suffix](world, suffix, agents), " "), "1 2 " .. value)
  end
  kit.refused("no u64 column", world.values_u64, world, "f32", agents)
end)

test("a handle that was stored as data is still a handle", function()
  for _, seed in ipairs { 0, 3 } do
    local world = throng.world_new { seed = seed }
    local _, agents = three(world)
    world:set_user_data(agents[1], agents[2])
    local stored = world:agent(agents[1]).user_data
    equal(type(stored), seed == 0 and "number" or "cdata")
    assert(stored == agents[2] and throng.slot(stored) == 1)
    equal(world:position(stored).x, 100)
    world:steer(agents[1], { mode = "seek", target = stored })
    equal(world:agent(agents[1]).steering.target.agent, agents[2])
    equal(world:count { stored, agents[3] }, 2)
    equal(world:despawn(stored), 1)
  end
end)

test("arrays of the game's own", function(world)
  local points, shots = throng.array("ThrongPoint", 2), throng.array("ThrongShot", 2)
  points[1].x, shots[1].from.y = 40, 70
  equal(world:position(world:spawn_many(world:add_kind {}, throng.raw(points, 2))[2]).x, 40)
  world:launch_many(world:define_projectile {}, throng.raw(shots, 2))
  local second = world:projectiles()[2]
  equal(second.position.y .. " " .. second.power, "70 1")
end)

test("queries", function(world)
  local kind, agents = three(world)
  for _, shape in ipairs {
    throng.shape_circle({ 100, 20 }, 15), throng.shape_rect({ 90, -5 }, { 110, 5 }),
    throng.shape_turned_rect({ 100, 90 }, { 100, 2 }, { 0, 1 }), throng.shape_cone({ 100, 50 }, { 0, -1 }, 0.1, 60),
    throng.shape_capsule({ 80, 12 }, { 120, 12 }, 5), throng.shape_polygon { { 90, -9 }, { 120, 0 }, { 90, 9 } },
  } do
    equal(world:overlapping(shape)[1], agents[2])
    equal(world:count_overlapping(shape, { kind = kind }), 1)
  end
  equal(world:nearest({ 130, 0 }, math.huge).distance, 22)
  equal(world:nearest({ 130, 0 }, 500, { layers = 2 }), nil)
  equal(world:k_nearest({ 130, 0 }, 2, 500)[2].agent, agents[3])
  equal(world:cast({ 150, 0 }, { 0, 0 }, 0).point.x, 108)
  equal(#world:cast_all({ 150, 0 }, { 0, 0 }, 0), 2)
  local other = world:spawn(world:add_kind { layers = 2 }, { 5, 0 })
  equal(world:pairs()[1].second, other)
  equal(world:pairs_between({ layers = 2 }, { layers = 1 })[1].first, other)
end)

test("walls and fields", function(world)
  world:set_walls { columns = 3, rows = 2, tile_size = 10, origin = { 100, 0 }, solid = "\0\1\0\0\0\0" }
  local left, right = { 105, 5 }, { 125, 5 }
  assert(world:is_solid { 115, 5 } and world:is_solid { 0, 0 } and not world:line_of_sight(left, right))
  equal(world:tile_at({ 125, 15 }).column, 2)
  equal(world:cast_walls(left, right, 0).tile.column, 1)
  near(world:slide(left, right, 2).x, 108)
  assert(world:fits(left, 4) and not world:fits(left, 6))
  near(world:nearest_free({ 111, 5 }, 2).x, 108)
  assert(world:would_cut_off({ { 1, 1 } }, { left }, { right }))

  local field = world:add_field({ right }, { work_per_step = 1 })
  equal(world:field_distance(field, left), 40)
  assert(world:field_direction(field, left).y > 0 and world:field_remaining(field, left) > 20)
  world:set_solid(1, 0, false)
  world:set_cost(0, 0, 2)
  world:set_field_goals(field, { { 115, 5 } })
  world:finish_fields()
  equal(world:field_distance(field, left), 20)
  world:remove_field(field)
  kit.refused("no field 0", world.field_distance, world, field, left)
  world:set_walls { columns = 2, rows = 1, costs = { 3, 1 }, open_outside = true }
  equal(world:is_solid { -5, 0 }, false)
  kit.refused("must be 0 or 6", world.set_walls, world, { columns = 3, rows = 2, solid = "\1" })

  field = world:add_field { { 0, 0 } }
  world:remove_walls()
  kit.refused("no walls", world.is_solid, world, left)
  kit.refused("no field 1", world.field_distance, world, field, left)
end)

test("sleep and slices", function(world)
  local kind, agents = three(world, { offscreen = "sleep" })
  local slice = world:add_slice({ kind = kind }, 2)
  local doomed = world:spawn(world:add_kind { offscreen = "despawn" }, { 900, 0 })
  world:set_active_regions({ { { -10, -10 }, { 10, 10 } } }, 5)
  equal(kit.await(world, "vanished"), doomed)
  equal(world:count { presence = "asleep" }, 2)
  equal(kit.await(world, "turns", slice).agent, agents[1])
  world:keep_awake(agents[3], math.huge)
  equal(kit.await(world, "wakings").agent, agents[3])
  world:set_sleeping_allowed(false)
  equal(kit.await(world, "wakings").agent, agents[2])
end)

test("a save, a snapshot, threads and SIMD all give one result", function(world)
  world:reserve(3000)
  world:spawn_in_raw(world:add_kind { steering = { mode = "seek" } }, 3000, throng.shape_circle({ 0, 0 }, 400))
  world:set_game_data("wave\0003")
  local snapshot, loaded = throng.snapshot_new(), throng.world_load(world:save())
  world:snapshot(snapshot)
  kit.steps(world, 3)
  world:restore(snapshot)
  loaded:set_threads(3)
  loaded:set_simd(false)
  world:reset_profiler()
  kit.steps(world, 5)
  kit.steps(loaded, 5)
  equal(loaded:random_unit(), world:random_unit())
  assert(loaded:random_below(6) == world:random_below(6) and loaded:hash() == world:hash())
  equal(loaded:game_data(), "wave\0003")
  equal(world:summary().steps + world:section("separate").calls + world:info().agents, 3010)
  loaded:free()
  loaded:free()
  kit.refused("not freed", loaded.step, loaded)
end)

test("the clock", function()
  local clock = throng.clock_new { step_seconds = 0.0625, agents_at_top_speed = 100 }
  clock:set_speed(16)
  equal(clock:advance(0.0625), 16)
  local changes = 0
  for _ = 1, 8 do
    changes = changes + (clock:govern(0.0001, 400) and 1 or 0)
    clock:advance(0.0625)
  end
  equal(changes, 1)
  equal(clock:info().limit .. clock:info().speed, "agents4")
  clock:set_paused(true)
  equal(clock:advance(0.1), 0)
  clock:single_step()
  equal(clock:advance(0), 1)
end)

test("the separator", function()
  local separator, discs = throng.separator_new(), { { 0, 0 }, { 4, 0 } }
  separator:set_threads(2)
  equal(separator:pushes(discs, { 4, 4 }, { masses = { 3, 1 } })[2].x, 3)
  equal(separator:pushes(discs, { 4, 4 }, { layers = { 1, 2 } })[2].x, 0)
  equal(separator:pushes(discs, { 4, 4 }, { layers = { 1, 2 }, collides = { 0, 1 } })[2].x, 2)
end)
