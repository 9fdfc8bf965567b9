-- Plays the battle of crates/throng/examples/common_scene.rs, and prints the same hash.
local throng = require("throng")

local PLAYER, ENEMIES = 1, 2
local MIDDLE = { 768, 512 }

local world = throng.world_new { seed = 7 }
local solid = {}
for row = 0, 31 do
  for column = 0, 47 do solid[#solid + 1] = column % 8 == 4 and row % 6 < 3 and 1 or 0 end
end
world:set_walls { columns = 48, rows = 32, tile_size = 32, solid = solid }

local hero = world:add_kind { radius = 12, layers = PLAYER, steering = "host" }
world:set_vitals(hero, { health = 1000, invulnerability = 0.25 })
local player = world:spawn(hero, MIDDLE)

local chase = world:add_field { player }
local zombie = world:add_kind { radius = 6, layers = ENEMIES, steering = { mode = "field", route = chase } }
world:set_vitals(zombie, { health = 10 })
world:spawn_in(zombie, 2000, throng.shape_ring(MIDDLE, 128, 480))

world:add_contact { attackers = ENEMIES, victims = PLAYER, damage = 2 }
world:arm(player, world:add_weapon {
  cooldown = 0.125,
  aim = { shape = throng.shape_circle({ 0, 0 }, 256), layers = ENEMIES },
  projectile = { speed = 400, damage = 6, pierce = 2 },
})

for step = 0, 299 do
  world:move_to(player, { 768 + step * 0.25, 512 })
  world:step()
end
print(require("bit").tohex(0ULL + world:hash(), 16))
