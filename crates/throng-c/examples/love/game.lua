-- The rules: hold out against 10,000 zombies, and collect their gems for a better gun.
local throng = require("throng")

local PLAYER, ENEMIES = 1, 2
local HORDE, WALK_SPEED, SECONDS_TO_WIN = 10000, 130, 120

local Game = { TILE = 32, TILES = 96, BOLT = 1, GEM = 2 }
Game.__index = Game

function Game.is_wall(column, row)
  return column % 12 >= 5 and column % 12 <= 7 and row % 8 == 3
end

local function gun(level)
  return {
    cooldown = 0.3 / (1 + level / 4), shots = 2 + level, spread = 0.16,
    aim = { shape = throng.shape_circle({ 0, 0 }, 400), layers = ENEMIES },
    projectile = {
      speed = 450, lifetime = 1, pierce = 1 + level, sprite = Game.BOLT,
      damage = { amount = 6, effects = { { kind = "knockback", strength = 10, seconds = 0.15 } } },
    },
  }
end

function Game.new(seed)
  local world, solid = throng.world_new { seed = seed }, {}
  for tile = 0, Game.TILES ^ 2 - 1 do
    solid[tile + 1] = Game.is_wall(tile % Game.TILES, math.floor(tile / Game.TILES)) and 1 or 0
  end
  world:set_walls { columns = Game.TILES, rows = Game.TILES, tile_size = Game.TILE, solid = solid }
  local self = setmetatable({ world = world, level = 1, gems = 0, kills = 0 }, Game)

  local middle = { Game.TILES * Game.TILE / 2, Game.TILES * Game.TILE / 2 }
  self.hero = world:add_kind { radius = 8, mass = 50, layers = PLAYER, slows_when_blocked = false }
  world:set_vitals(self.hero, { health = 100, regeneration = 1, invulnerability = 0.3, despawns = false })
  self.player, self.gun = world:spawn(self.hero, middle), world:add_weapon(gun(1))
  world:arm(self.player, self.gun)
  world:set_magnet(self.player, { range = 140 })

  local chase = { mode = "field", route = world:add_field { self.player } }
  self.zombie = world:add_kind { radius = 5, speed = 36, layers = ENEMIES, steering = chase }
  world:set_vitals(self.zombie, { health = 10, loot = world:define_pickup { sprite = Game.GEM } })
  world:add_contact { attackers = ENEMIES, victims = PLAYER, damage = 4 }
  world:spawn_in_raw(self.zombie, HORDE, throng.shape_ring(middle, 200, 1000))
  return self
end

function Game:seconds_left()
  local info = self.world:info()
  return math.max(0, SECONDS_TO_WIN - info.steps * info.step_seconds)
end

-- "won", "lost", or nil while it runs.
function Game:outcome()
  return self.world:health(self.player).current <= 0 and "lost" or self:seconds_left() == 0 and "won" or nil
end

-- `x` and `y` are the way that the player walks, each -1, 0 or 1.
function Game:step(x, y)
  local world, speed = self.world, WALK_SPEED / math.max(1, math.sqrt(x * x + y * y))
  world:steer(self.player, { mode = "velocity", velocity = { x * speed, y * speed } })
  world:step()

  for _, death in ipairs(world:deaths()) do
    if death.kind == self.zombie then self.kills = self.kills + 1 end
  end
  for _, gem in ipairs(world:collections()) do self.gems = self.gems + gem.value end
  if self.gems >= 10 * self.level ^ 2 then
    self.level = self.level + 1
    world:replace_weapon(self.gun, gun(self.level))
  end
  local missing = HORDE - world:count { kind = self.zombie }
  if missing >= 100 then
    world:spawn_in_raw(self.zombie, missing, throng.shape_ring(world:position(self.player), 800, 1000))
  end
end

return Game
