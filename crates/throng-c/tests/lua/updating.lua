-- Definitions that change in play.
local throng, kit = require("throng"), require("kit")
local test, equal = kit.test, kit.equal

test("the living follow their kind", function(world)
  local bat, giant = world:add_kind {}, world:add_kind { radius = 30 }
  local agent = world:spawn(bat, { 0, 0 })
  world:update_kind(bat, { radius = 4 })
  world:update_vitals(bat, { health = 70 })
  equal(world:agent(agent).radius .. " " .. world:health(agent).current, "4 70")
  equal(world:change_kind({ with = throng.STATUSES_STUN }, giant), 0)
  equal(world:change_kind({ without = throng.STATUSES_STUN }, giant), 1)
  equal(world:agent(agent).radius, 30)
end)

test("a weapon's projectiles and a state's attack have ids", function(world)
  local kind, gun = world:add_kind {}, world:add_weapon {}
  local agent = world:spawn(kind, { 0, 0 })
  world:update_weapon(gun, { projectile = { bursts = { { pattern = { projectile = {} } } } } })
  world:update_weapons(kind, { gun }, false)
  equal(world:weapons_of(agent)[1].weapon, gun)
  local kinds = world:weapon_kinds(gun)
  equal(#kinds .. " " .. world:burst_kinds(kinds[1])[1], "1 1")
  world:update_behavior(kind, { states = { { name = "rest" }, { name = "shoot", attack = {} } } })
  equal(world:state_weapon(kind, 1), gun + 1)
  equal(world:state_weapon(kind, 0), nil)
  world:update_behavior(kind, nil)
  equal(world:state_weapon(kind, 1), nil)
end)
