-- What the LÖVE example's renderer takes to hand over 10,000 quads, with the JIT and without. It fails if the second
-- is more than twice the first.
--
--   cargo build --release -p throng-c
--   THRONG_LIBRARY=$PWD/target/release/libthrong_c.so xvfb-run -a love bench/love
local crate = love.filesystem.getSource() .. "/../../crates/throng-c/"
package.path = ("%slua/?.lua;%slua/?/init.lua;%sexamples/love/?.lua;"):format(crate, crate, crate) .. package.path

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(2)
end

local throng, new_renderer = require("throng"), require("renderer")

local QUADS, CEILING = 10000, 2
local ROUNDS, WARM_FRAMES, TIMED_FRAMES = 9, 100, 50

-- Half face left, and a tenth are turned bolts in a batch of their own.
local function finished_list()
  local list, sprites = throng.draw_list_new(), {}
  local clips = { { frames = { throng.frame_of(0, 0, 0, 4, 4) } } }
  local walker, bolt = list:add_look { clips = clips }, list:add_look { clips = clips, layer = 150, blend = "add" }
  for place = 1, QUADS do
    local is_bolt, position = place % 10 == 0, { place % 125 * 6, place / 20 }
    sprites[place] = {
      look = is_bolt and bolt or walker, position = position, rotation = is_bolt and place or 0, flips = place % 2,
    }
  end
  list:begin({ center = { 400, 300 }, viewport = { 800, 600 } }, 1)
  list:add_all(sprites)
  list:finish()
  return list
end

-- Adds the seconds of some frames to `times`.
local function measure(renderer, list, times)
  for frame = 1, WARM_FRAMES + TIMED_FRAMES do
    local start = love.timer.getTime()
    local quads = renderer:draw(list)
    local seconds = love.timer.getTime() - start
    assert(quads == QUADS, "some quads are out of view")
    if frame > WARM_FRAMES then times[#times + 1] = seconds end
  end
end

local function median(times)
  table.sort(times)
  return times[math.ceil(#times / 2)]
end

function love.run()
  local list = finished_list()
  local renderer = new_renderer { [0] = love.graphics.newImage(love.image.newImageData(4, 4)) }
  -- A software GPU works within this call, and its time would hide any difference.
  love.graphics.draw = function() end -- luacheck: ignore 122

  local with, without = {}, {}
  for _ = 1, ROUNDS do
    jit.on()
    measure(renderer, list, with)
    jit.off()
    jit.flush()
    measure(renderer, list, without)
  end
  local ratio = median(without) / median(with)
  print(("%d quads: %.0f µs with the JIT, %.0f µs without: %.2f× (at most %d×)"):format(
    QUADS, 1e6 * median(with), 1e6 * median(without), ratio, CEILING))
  return function() return ratio <= CEILING and 0 or 1 end
end
