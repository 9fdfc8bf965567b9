-- Looks and the draw list.
local throng, kit = require("throng"), require("kit")
local test, equal = kit.test, kit.equal

local function still(x)
  return { frames = { throng.frame_of(5, x, 0, 16, 16) } }
end

local function frame(list, world)
  list:begin({ center = { 10, 0 }, viewport = { 400, 200 }, zoom = 2 }, 1)
  list:add_world(world)
  list:finish()
  return list:instances()
end

test("a world's looks", function(world)
  local list, kind = throng.draw_list_new(), world:add_kind {}
  local front, back = world:spawn(kind, { 0, 9 }), world:spawn(kind, { 0, 0 })
  world:spawn(kind, { 900, 0 })
  list:reserve(10)
  list:set_kind(kind, list:add_look { clips = { still(0), {}, still(32) }, palette = 1 })
  list:set_style(world, back, { scale = 2 })
  list:set_tint(world, front, { 1, 2, 3 })
  list:set_outline(world, front, { 4, 5, 6, 7 })
  list:set_palette_row(world, front, 8)
  list:play(world, front, throng.POSE_ATTACK)
  list:observe(world)
  local quads = frame(list, world)
  local near = quads[2]
  equal(table.concat({ #quads, quads[1].size.x, near.tint.b, near.outline.a, near.palette_row, near.source.x }, " "),
    "2 32 3 7 8 32")
  equal(list:to_screen({ 20, 0 }).x .. " " .. list:to_world({ 0, 0 }).y, "220 -50")

  list:forget_agents()
  world:drop_at(world:define_pickup { sprite = 3 }, { 0, -20 }, 1)
  list:set_sprite(3, list:add_look { clips = { still(48) } })
  quads = frame(list, world)
  equal(quads[1].source.x .. " " .. quads[3].tint.b, "48 255")
  kit.refused("no look 9", list.set_kind, list, kind, 9)
end)

test("the game's own sprites, cuts and batches", function()
  local list = throng.draw_list_new { burying = {} }
  list:set_settings { shadow_layer = 7 }
  local patch = throng.frame_of(5, 60, 0, 2, 2)
  local look = list:add_look { clips = { still(0) }, shadow = patch, bar = { frame = patch, extent = { 30, 4 } } }
  list:begin({}, 1)
  list:add_all { { look = look, position = { 0, -50 }, health = 0.5 }, { look = look, position = { 0, 50 } } }
  list:add_instances(250, 6, { 1, 2 }, { { size = { 4, 4 }, source = { 0, 0, 4, 4 } } })
  list:cut(100, 0, 77)
  list:finish()
  local told = {}
  for place, batch in ipairs(list:batches()) do
    told[place] = table.concat({ batch.reason, batch.layer, batch.band, batch.texture, batch.first, batch.count }, ":")
  end
  equal(table.concat(told, " "),
    "first:7:0:5:0:2 layer:100:0:5:2:1 cut:100:1:5:3:1 layer:200:1:5:4:2 layer:250:1:6:6:1")
  equal(list:cuts()[1] .. " " .. list:stats().instances .. " " .. list:instances()[5].size.x, "77 7 30")
end)

test("vertices, in a list and in the game's own array", function()
  local list, sheets, red = throng.draw_list_new(), { { texture = 6, width = 8, height = 16 } }, { 255, 0, 0 }
  local quad = { size = { 4, 6 }, source = { 2, 4, 4, 4 }, tint = { 200, 200, 200 }, flash = 255 }
  list:begin({}, 1)
  list:add_instances(100, 6, { 10, 20 }, { quad })
  list:finish()
  local last = list:vertices(sheets, red)[4]
  equal(table.concat({ last.position.x, last.position.y, last.uv.x, last.uv.y, last.color.r, last.color.g }, " "),
    "8 23 0.25 0.5 200 0")

  local own = throng.array("ThrongVertex", 5)
  equal(list:vertices_into(own, sheets, red) .. " " .. own[3].position.y .. " " .. own[4].color.a, "4 23 0")
  local count, message, needed = list:vertices_into(throng.array("ThrongVertex", 3), sheets, red)
  equal(("%s, %s, %d"):format(count, message, needed), "nil, out has room for 3 items, but there are 4, 4")
  local batches = throng.array("ThrongBatch", 1)
  equal(list:batches_into(batches) .. " " .. batches[0].texture, "1 6")
  kit.refused("no size for texture 6", list.vertices_into, list, own, {}, red)
  for _, wrong in ipairs { batches, own + 1, own[0], {}, io.stdout } do
    kit.refused('must be a throng.array("ThrongVertex")', list.vertices_into, list, wrong, sheets, red)
  end
end)

test("a look is replaced, and statuses tint", function(world)
  local list, kind = throng.draw_list_new(), world:add_kind {}
  local look = list:add_look { clips = { still(0) } }
  list:set_kind(kind, look)
  world:apply_effect(world:spawn(kind, { 0, 0 }), { kind = "slow", seconds = 9, strength = 0.5 })
  list:replace_look(look, { clips = { still(32) } })
  list:set_status_tints({ throng.STATUSES_SLOW }, { { 255, 255, 7 } })
  local quad = frame(list, world)[1]
  equal(quad.source.x .. " " .. quad.tint.b, "32 7")
end)
