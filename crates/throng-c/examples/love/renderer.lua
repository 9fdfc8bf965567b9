-- Draws a finished draw list through a SpriteBatch. It suits any game: copy it.
local throng = require("throng")
local bit = require("bit")

local BLEND_MODES = { alpha = { "alpha" }, add = { "add" }, multiply = { "multiply", "premultiplied" } }
-- The share of green and blue that a full flash takes. A SpriteBatch can only darken, so a flash shows as red.
local FLASH_DARKENS = 0.7

local Renderer = {}
Renderer.__index = Renderer

local function sign(flips, flip)
  return bit.band(flips, flip) == 0 and 1 or -1
end

local function add(sprites, quad, instance)
  local source, tint, kept = instance.source, instance.tint, 1 - FLASH_DARKENS * instance.flash / 255
  quad:setViewport(source.x, source.y, source.width, source.height)
  sprites:setColor(tint.r / 255, tint.g / 255 * kept, tint.b / 255 * kept, tint.a / 255)
  sprites:add(quad, instance.position.x, instance.position.y, instance.rotation,
    instance.size.x / source.width * sign(instance.flips, throng.FLIPS_HORIZONTAL),
    instance.size.y / source.height * sign(instance.flips, throng.FLIPS_VERTICAL), source.width / 2, source.height / 2)
end

-- Draws in world units, and returns the number of quads.
function Renderer:draw(list)
  local instances, count = list:instances_raw()
  for _, batch in ipairs(list:batches()) do
    local sheet = self.sheets[batch.texture]
    sheet.sprites:clear()
    for place = batch.first, batch.first + batch.count - 1 do add(sheet.sprites, sheet.quad, instances[place]) end
    love.graphics.setBlendMode(unpack(BLEND_MODES[batch.blend]))
    love.graphics.draw(sheet.sprites)
  end
  love.graphics.setBlendMode("alpha")
  return count
end

-- `textures` has an image for each number that a frame names.
return function(textures)
  local sheets = {}
  for number, texture in pairs(textures) do
    local sprites = love.graphics.newSpriteBatch(texture, 16384, "stream")
    sheets[number] = { sprites = sprites, quad = love.graphics.newQuad(0, 0, 1, 1, texture:getDimensions()) }
  end
  return setmetatable({ sheets = sheets }, Renderer)
end
