-- Draws a finished draw list as one Mesh, which the library fills. It suits any game: copy it.
--
-- Lua does nothing for each quad, so it is as quick where LÖVE runs with the JIT off.
local BLEND_MODES = { alpha = { "alpha" }, add = { "add" }, multiply = { "multiply", "premultiplied" } }
-- A vertex's colour can only darken, so a flash shows as red.
local FLASH_TINT = { 255, 77, 77 }
local VERTEX_BYTES = 20
-- The two triangles of a quad, by its vertices.
local CORNERS = { 1, 2, 3, 1, 3, 4 }

local Renderer = {}
Renderer.__index = Renderer

function Renderer:make_room(quads)
  if self.mesh then
    self.mesh:release()
    self.vertices:release()
  end
  self.vertices = love.data.newByteData(4 * quads * VERTEX_BYTES)
  self.mesh = love.graphics.newMesh(4 * quads, "triangles", "stream")
  local map = {}
  for place = 0, 6 * quads - 1 do map[place + 1] = 4 * math.floor(place / 6) + CORNERS[place % 6 + 1] end
  self.mesh:setVertexMap(map)
end

-- Draws in world units, and returns the number of quads.
function Renderer:draw(list)
  local count, _, needed = list:vertices_into(self.vertices, self.sizes, FLASH_TINT)
  if not count then
    self:make_room(2 * needed / 4)
    return self:draw(list)
  end
  if count > 0 then self.mesh:setVertices(self.vertices, 1, count) end
  for _, batch in ipairs(list:batches()) do
    self.mesh:setTexture(self.textures[batch.texture])
    self.mesh:setDrawRange(6 * batch.first + 1, 6 * batch.count)
    love.graphics.setBlendMode(unpack(BLEND_MODES[batch.blend]))
    love.graphics.draw(self.mesh)
  end
  love.graphics.setBlendMode("alpha")
  return count / 4
end

-- `textures` has an image for each number that a frame names.
return function(textures)
  local self = setmetatable({ textures = textures, sizes = {} }, Renderer)
  for number, texture in pairs(textures) do
    local width, height = texture:getDimensions()
    table.insert(self.sizes, { texture = number, width = width, height = height })
  end
  self:make_room(1024)
  return self
end
