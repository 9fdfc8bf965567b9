-- Damage, weapons, behaviour and pickups.
local throng, kit = require("throng"), require("kit")
local test, equal = kit.test, kit.equal

local FOES = 2

-- A hero at the origin and a foe at x = 50, and their kinds.
local function duel(world, vitals)
  local hero, foe = world:add_kind { steering = "host" }, world:add_kind { layers = FOES }
  world:set_vitals(foe, vitals or { health = 100 })
  return world:spawn(hero, { 0, 0 }), world:spawn(foe, { 50, 0 }), hero, foe
end

test("damage and effects", function(world)
  local hero, foe = duel(world, { health = 100, armor = 2, resistances = { 0, 0.5 } })
  world:damage(foe, { amount = 12, damage_type = 1, effects = { { kind = "mark", tag = 3 } } })
  world:heal(foe, 1)
  equal(world:health(foe).current, 96)
  equal(world:health(hero), nil)
  equal(world:last_hurt(foe), 0)
  world:apply_effect(foe, { kind = "slow", strength = 0.5 })
  world:cure(foe, throng.statuses_tag(3))
  equal(world:statuses(foe), throng.STATUSES_SLOW)
  world:set_health(foe, 5, 10)
  world:damage_from(foe, 7, { owner = hero, data = 42 })
  local death = kit.await(world, "deaths")
  assert(death.agent == foe and death.killer == hero and death.hit_data == 42 and death.source.kind == "host")
end)

test("contact", function(world)
  local hero, foe = duel(world)
  world:replace_contact(world:add_contact {}, { attackers = 1, victims = FOES, damage = 3 })
  world:teleport(foe, { 5, 0 })
  local hit = kit.await(world, "hits")
  assert(hit.attacker == hero and hit.damage == 3 and hit.source.kind == "contact" and hit.source.id == 0)
end)

test("weapons and targets", function(world)
  local hero, foe, heroes, foes = duel(world)
  local far = world:spawn(foes, { 90, 0 })
  local sword = world:add_weapon {}
  world:replace_weapon(sword, { cooldown = 0.1, aim = { layers = FOES }, strike = 1 })
  world:set_weapons(heroes, { sword })
  world:set_priority(hero, "farthest")
  equal(kit.await(world, "attacks").target, far)
  world:clear_priority(hero)
  equal(kit.await(world, "attacks").target, foe)
  equal(world:weapons_of(hero)[1].target, foe)
  world:disarm(hero, sword)
  world:arm(hero, world:add_weapon { aim = { layers = FOES }, area = { anchor = "under_target", damage = 2 } })
  equal(kit.await(world, "hits").source.kind, "area")

  local careful = { aim = { layers = FOES, skips_doomed = true }, damage = 60, times = 2 }
  local choices = world:choose_targets { careful, careful }
  assert(choices[1].target == foe and choices[2].target == far and choices[2].seeker == 1)
end)

test("projectiles", function(world)
  local hero, foe = duel(world)
  local bolt = world:define_projectile {}
  world:redefine_projectile(bolt, { speed = 600, damage = 4, layers = FOES })
  world:reserve_pool("projectiles", 10)
  world:set_cap("projectiles", 3)
  local first = world:launch(bolt, { owner = hero, direction = { 0, 1 } })
  equal(world:launch_many(bolt, { { from = { 0, 70 } }, { from = { 0, 80 } } }), first + 1)
  local fourth, why = world:launch(bolt, {})
  assert(fourth == nil and why:find("the cap is 3") and world:info().refused_projectiles == 1)
  world:edit_projectile(first, { direction = { 1, 0 }, power = 2, target = foe })
  equal(world:projectile(first).target, foe)
  world:remove_projectile(first + 1)
  equal(world:projectiles()[2].position.y, 80)
  equal(kit.await(world, "endings").cause, "hit")
  equal(world:hits()[1].damage, 8)
  equal(world:projectile(first), nil)
  world:launch(bolt, { from = { 0, -900 } })
  equal(world:remove_projectiles(throng.shape_circle({ 0, -900 }, 5), throng.NONE), 1)
  equal(world:remove_projectiles(nil, world:define_projectile {}) .. world:remove_projectiles(nil, bolt), "01")
end)

test("areas", function(world)
  local _, foe = duel(world)
  local beam = world:define_area {}
  world:redefine_area(beam, { shape = throng.shape_capsule({ 0, 0 }, { 60, 0 }, 1), lifetime = 9, layers = FOES })
  local area = world:cast_area(beam, { direction = { 0, 1 }, data = 5 })
  world:step()
  equal(#world:hits(), 0)
  world:place_area(area, { 50, 40 }, { 0, -1 })
  equal(kit.await(world, "hits").victim, foe)
  equal(world:area(area).position.y + world:areas()[1].data, 45)
  assert(world:remove_area(area) and not world:remove_area(area))
end)

test("behaviour, which a kind passes on", function(world)
  local hero, _, _, foes = duel(world)
  world:set_behavior(foes, { aim = { layers = 1 }, states = {
    { name = "close", movement = "keep_distance", distance = 10, transitions = { { to = "leave", within = 15 } } },
    { name = "leave", movement = "steer", steering = { mode = "velocity", velocity = { 0, 60 } }, animation = 7 },
  } })
  equal(kit.await(world, "state_changes").to, 1)
  local child = world:spawn(world:add_kind(world:derive_kind(foes)), { 0, 500 })
  world:set_state(child, "leave")
  kit.steps(world, 10)
  local mind = world:state(child)
  assert(mind.state == 1 and mind.animation == 7 and world:position(child).y > 505)
  world:set_state(child, "close")
  kit.steps(world, 10)
  equal(world:state(child).target, hero)
  world:stop_behavior(child)
  equal(world:state(child), nil)
end)

test("pickups", function(world)
  local gem = world:define_pickup {}
  world:redefine_pickup(gem, { sprite = 4 })
  local hero, foe = duel(world, { health = 1, loot = gem, loot_value = 9 })
  world:damage(foe, 1)
  equal(kit.await(world, "pickups").sprite, 4)
  world:set_magnet(hero, { range = 1 })
  world:attract_all(hero)
  equal(kit.await(world, "collections").value, 9)
  world:drop_at(gem, { 99, 99 }, 1)
  equal(world:info().pickups, 1)
  world:clear_pickups()
  equal(world:info().pickups, 0)
end)
