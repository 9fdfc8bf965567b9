-- Patterns, selections of projectiles, beams and waves.
local throng, kit = require("throng"), require("kit")
local test, equal, near = kit.test, kit.equal, kit.near

local PLAYER, ENEMY = 1, 2

-- A boss at the origin, half a second after it sent a fan of three each way.
local function fired(world)
  local boss = world:spawn(world:add_kind { layers = ENEMY }, { 0, 0 })
  local fan = { shots = 3, spread = 0.5, projectile = { speed = 60, graze = 5 } }
  local pattern = { shots = 4, ring = true, toward = "fixed", parts = { fan } }
  local gun = world:add_weapon { cooldown = 99, pointing = "facing", aim = { layers = PLAYER }, pattern = pattern }
  world:arm(boss, gun)
  kit.steps(world, 31)
  return boss, gun
end

test("a ring of fans flies, grazes and is bombed", function(world)
  local player = world:spawn(world:add_kind { radius = 4 }, { 100, 10 })
  local boss, gun = fired(world)
  local flights = world:select_projectiles { weapon = gun }
  equal(#flights, 12)
  for place, flight in ipairs(flights) do
    local angle = math.floor((place - 1) / 3) * math.pi / 2 + ((place - 1) % 3 - 1) * 0.5
    near(flight.position.x, 30 * math.cos(angle))
    near(flight.position.y, 30 * math.sin(angle))
  end
  local graze = kit.await(world, "grazes")
  assert(graze.agent == player and graze.owner == boss and graze.projectile == flights[2].handle)

  equal(world:clear_projectiles { layers = ENEMY }, 0)
  equal(world:clear_projectiles { layers = PLAYER, shape = throng.shape_circle({ 100, 0 }, 60) }, 3)
  equal(world:count_projectiles() .. " " .. world:info().patterns_cut_short, "9 0")
  kit.refused("no weapon 7", world.count_projectiles, world, { weapon = 7 })
  kit.refused("no kind of projectile 7", world.clear_projectiles, world, { kind = 7 })
end)

test("projectiles are slowed, reflected and turned into pickups", function(world)
  local player, boss = world:spawn(world:add_kind {}, { 500, 500 }), fired(world)
  equal(world:slow_projectiles({ owner = boss }, 0.5, 1), 12)
  equal(world:reflect_projectiles(nil, player, ENEMY), 12)
  kit.steps(world, 10)
  near(world:select_projectiles { owner = player, layers = ENEMY }[2].position.x, 25)
  equal(world:turn_projectiles_into(nil, world:define_pickup {}, 5), 12)
  equal(#world:projectiles() .. " " .. #world:pickups(), "0 12")
end)

test("a projectile turns and bursts, and a beam warns", function(world)
  local sparks = { pattern = { shots = 5, ring = true, projectile = { speed = 0 } } }
  local turn = { after = 0.5, angle = math.pi / 2 }
  world:launch(world:define_projectile { speed = 60, lifetime = 1, maneuvers = { turn }, bursts = { sparks } }, {})
  kit.steps(world, 62)
  equal(world:count_projectiles { shape = throng.shape_circle({ 30, 30 }, 1) }, 5)

  local beam = world:cast_area(world:define_area { beam = { length = 70, warning_sprite = 2 }, delay = 1 }, {})
  world:step()
  equal(world:area(beam).length .. " " .. tostring(world:area(beam).is_warning), "70 true")
end)

test("a cycle, a deep chain and a list that is shared over and over are refused", function(world)
  local hash, shell, chain, tree = world:hash(), {}, {}, {}
  shell.bursts = { { pattern = { projectile = shell } } }
  for _ = 1, 100000 do chain = { parts = { chain } } end
  for _ = 1, 30 do tree = { parts = { tree, tree } } end
  kit.refused("holds itself", world.define_projectile, world, shell)
  kit.refused("nests more than 32 deep", world.add_weapon, world, { pattern = chain })
  kit.refused("more than 1024 nested definitions", world.add_weapon, world, { pattern = tree })
  equal(world:hash(), hash)

  local deepest = {}
  for _ = 1, 8 do deepest = { bursts = { { pattern = { projectile = deepest } } } } end
  assert(world:define_projectile(deepest))
end)

test("a timeline plays its waves", function(world)
  local bat = world:add_kind { speed = 0 }
  local first = { name = "bats", groups = { { kind = bat, count = 3 } } }
  local gate = { layout = "gates", points = { { 900, 40 } } }
  local second = { at = math.huge, groups = { { kind = bat, count = 1 } }, site = gate }
  kit.refused("screen", world.add_timeline, world, { waves = { first } })
  world:set_screens { { extent = { 200, 100 } } }
  local timeline = world:add_timeline { waves = { first } }
  world:replace_timeline(timeline, { waves = { first, second } })
  equal(world:timelines()[1], timeline)

  equal(kit.await(world, "wave_changes").stage, "spawning")
  equal(#world:wave_spawns() .. " " .. world:count(throng.shape_rect({ -100, -50 }, { 100, 50 })), "3 0")
  world:skip_timeline(timeline, 10)
  local status = world:wave_status(timeline, 0)
  assert(status.stage == "spawned" and status.alive == 3 and status.age >= 10)
  equal(world:wave_status(timeline, 2), nil)

  equal(world:call_wave(timeline), true)
  local spawn = kit.await(world, "wave_spawns")
  equal(spawn.wave .. " " .. spawn.position.x .. " " .. tostring(world:call_wave(timeline)), "1 900 false")
  world:despawn { kind = bat }
  equal(kit.await(world, "finished_timelines").timeline, timeline)
  world:remove_timeline(timeline)
  kit.refused("no timeline", world.remove_timeline, world, timeline)
end)
