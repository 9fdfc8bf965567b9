-- Orders, obstacles, structures and fog.
local throng, kit = require("throng"), require("kit")
local test, equal = kit.test, kit.equal

test("a squad is ordered round an obstacle", function(world)
  world:set_walls { columns = 20, rows = 20, tile_size = 10 }
  local fence = world:add_obstacle { corners = { { 95, 0 }, { 105, 0 }, { 105, 150 }, { 95, 150 } } }
  local squad = world:spawn_many(world:add_kind { radius = 4, speed = 120 }, { { 30, 30 }, { 30, 40 }, { 40, 30 } })
  local path, lowest = world:find_path(squad[1], { 170, 30 }), 0
  for _, point in ipairs(path) do lowest = math.max(lowest, point.y) end
  assert(lowest > 150 and path[#path].x == 170)
  equal(world:cast_walls({ 30, 30 }, { 170, 30 }, 0).obstacle, fence)

  local order = world:order(squad, { action = "move", point = { 170, 30 }, formation = "line" })
  equal(world:order_of(squad[1]), order)
  kit.steps(world, 5)
  assert(world:distance_left(squad[1]) > 200)
  local finished = kit.await(world, "finished_orders")
  equal(finished.order .. " " .. finished.agents, order .. " 3")
  equal(world:count(throng.shape_circle({ 170, 30 }, 20)), 3)
  equal(world:order_of(squad[1]), nil)

  world:steer(squad[1], { mode = "route", target = { 30, 30 } })
  equal(world:agent(squad[1]).steering.mode, "route")
  equal(kit.await(world, "arrivals").agent, squad[1])
  world:despawn(squad[3])
  equal(world:order(squad, { action = "attack", target = squad[3] }), nil)
end)

test("obstacles need no map, and are moved and removed", function(world)
  local pond = world:add_obstacle { shape = throng.shape_circle({ 0, 0 }, 20), stops_shots = false }
  world:move_obstacle(pond, { 100, 0 }, 0.5)
  equal(world:obstacle_at { 110, 0 }, pond)
  assert(world:is_solid { 110, 0 } and world:line_of_sight({ 0, 0 }, { 200, 0 }))
  local placed = world:obstacle(pond)
  equal(placed.position.x .. " " .. placed.angle .. " " .. tostring(placed.stops_shots), "100 0.5 false")
  equal(world:obstacles()[1].id, pond)
  world:remove_obstacle(pond)
  equal(#world:obstacles() .. " " .. tostring(world:obstacle(pond)), "0 nil")
  kit.refused("no obstacle", world.remove_obstacle, world, pond)
  kit.refused("polygon", world.add_obstacle, world, { corners = { { 0, 0 }, { 9, 9 }, { 9, 0 }, { 0, 9 } } })
end)

test("water and slow ground", function(world)
  world:set_walls { columns = 4, rows = 4, tile_size = 10 }
  world:set_water(1, 0, true)
  world:set_pace(2, 0, 0.5)
  assert(world:is_water(1, 0) and not world:is_water(0, 1))
  assert(world:is_solid { 15, 5 } and world:line_of_sight({ 5, 5 }, { 25, 5 }))
  equal(world:pace(2, 0) .. " " .. world:pace(0, 2), "0.5 1")
end)

test("a structure is solid until it opens or falls", function(world)
  world:set_walls { columns = 20, rows = 20, tile_size = 10 }
  local kind = world:add_kind {}
  world:set_vitals(kind, { health = 50 })
  local gate = world:build(kind, 4, 5, 2, 6)
  local tiles = world:footprint(gate)
  equal(table.concat({ tiles.column, tiles.row, tiles.columns, tiles.rows }, " "), "4 5 2 6")
  assert(world:is_solid { 55, 105 } and not world:is_open(gate))
  equal(world:set_open(gate, true), 1)
  assert(world:is_open(gate) and not world:is_solid { 55, 105 })

  local rock = world:add_obstacle { shape = throng.shape_circle({ 150, 150 }, 20) }
  local tower = world:build_on(kind, rock)
  equal(world:structure_on(rock), tower)
  world:damage(tower, 50)
  world:step()
  equal(world:obstacle(rock), nil)
end)

test("fog hides what a side does not see, and a noise draws the idle", function(world)
  world:set_walls { columns = 20, rows = 10, tile_size = 10 }
  local scout, foe = world:add_kind { sight = 40, speed = 0 }, world:add_kind { layers = 2 }
  local eye, lurker = world:spawn(scout, { 25, 25 }), world:spawn(foe, { 175, 75 })
  local fog = world:add_fog(1)
  local info, tiles = world:fog_info(fog), world:fog_tiles(fog)
  equal(table.concat({ info.layers, info.columns, info.rows, #tiles }, " "), "1 20 10 200")
  equal(tiles:byte(2 * 20 + 2 + 1) .. " " .. tiles:byte(200), "2 0")

  local list = throng.draw_list_new()
  list:set_kind(foe, list:add_look { clips = { { frames = { throng.frame_of(0, 0, 0, 8, 8) } } } })
  for shown, quads in pairs { [fog] = 0, [throng.NONE] = 1 } do
    list:set_fog(shown)
    list:begin({ center = { 100, 50 }, viewport = { 400, 400 } }, 1)
    list:add_world(world)
    list:finish()
    equal(#list:instances(), quads)
  end

  world:teleport(eye, { 105, 25 })
  world:step()
  equal(world:fog_at(fog, { 25, 25 }) .. " " .. world:fog_at(fog, { 105, 25 }), "explored visible")
  world:reset_fog(fog)
  equal(world:fog_at(fog, { 25, 25 }), "unseen")
  kit.refused("no fog 1", world.fog_tiles, world, 1)

  equal(world:make_noise { position = { 100, 75 }, radius = 100, layers = 2 }, 1)
  kit.steps(world, 30)
  assert(world:position(lurker).x < 170)
end)
