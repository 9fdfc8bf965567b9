-- A small survivors game. Arrows or WASD walk, Space pauses, R starts again.
--
-- `love . --shot FILE.png` plays five seconds by itself, saves the screen, prints its counts and quits.

-- In the project the module lies two folders up. A game of your own has the `throng` folder beside main.lua.
local module = love.filesystem.getSource() .. "/../../lua/"
package.path = ("%s;%s?.lua;%s?/init.lua"):format(package.path, module, module)

local throng = require("throng")
local Game, new_renderer, paint_sheet = require("game"), require("renderer"), require("sheet")

local SHOT_STEPS = 300

local game, list, clock, renderer, frames, shot_path

local function start(seed)
  game, list, clock = Game.new(seed), throng.draw_list_new(), throng.clock_new()
  local function look(name, more)
    more.clips = { { frames = frames[name], frames_per_second = 5 } }
    return list:add_look(more)
  end
  list:set_kind(game.zombie, look("zombie", { scale = 1.5, facing = "right" }))
  list:set_kind(game.hero, look("hero", { scale = 3, facing = "right", bar = { frame = frames.white[1] } }))
  list:set_sprite(Game.BOLT, look("bolt", { scale = 2, facing = "turn", layer = 150, blend = "add" }))
  list:set_sprite(Game.GEM, look("gem", { scale = 1.5, layer = 60 }))
end

local function axis(less, more)
  return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

function love.load(arguments)
  shot_path = arguments[1] == "--shot" and assert(arguments[2], "--shot needs the name of a file")
  local texture
  texture, frames = paint_sheet()
  renderer = new_renderer { [0] = texture }
  love.graphics.setBackgroundColor(0.15, 0.17, 0.2)
  start(shot_path and 1 or os.time())
end

function love.keypressed(key)
  if key == "r" then start(os.time()) end
  if key == "space" then clock:set_paused(not clock:info().is_paused) end
  if key == "escape" then love.event.quit() end
end

function love.update(seconds)
  for _ = 1, shot_path and SHOT_STEPS or clock:advance(seconds) do
    if game:outcome() then return clock:set_paused(true) end
    game:step(axis({ "left", "a" }, { "right", "d" }), axis({ "up", "w" }, { "down", "s" }))
    list:observe(game.world)
  end
end

local function draw_walls()
  love.graphics.setColor(0.42, 0.44, 0.52)
  love.graphics.rectangle("line", 0, 0, Game.TILES * Game.TILE, Game.TILES * Game.TILE)
  for row = 0, Game.TILES - 1 do
    for column = 0, Game.TILES - 1 do
      if Game.is_wall(column, row) then
        love.graphics.rectangle("fill", column * Game.TILE, row * Game.TILE, Game.TILE, Game.TILE)
      end
    end
  end
  love.graphics.setColor(1, 1, 1)
end

local function draw_status(quads)
  local note = ({ won = "You held out. R starts again.", lost = "You fell. R starts again." })[game:outcome()]
  local status = ("%d s left   level %d   %d kills   %d zombies   %d quads   %s"):format(game:seconds_left(),
    game.level, game.kills, game.world:count { kind = game.zombie }, quads, note or "Arrows walk, Space pauses.")
  love.graphics.setColor(0, 0, 0, 0.8)
  love.graphics.rectangle("fill", 0, 0, love.graphics.getWidth(), 28)
  love.graphics.setColor(1, 1, 1)
  love.graphics.print(status, 10, 7)
  return status
end

function love.draw()
  local alpha, player = clock:info().fraction, game.world:agent(game.player)
  local from, to = player.previous_position, player.position
  local center = { from.x + (to.x - from.x) * alpha, from.y + (to.y - from.y) * alpha }
  list:begin({ center = center, viewport = { love.graphics.getDimensions() } }, alpha)
  list:add_world(game.world)
  list:finish()

  local origin = list:to_screen { 0, 0 }
  love.graphics.translate(origin.x, origin.y)
  draw_walls()
  local quads = renderer:draw(list)
  love.graphics.origin()
  local status = draw_status(quads)

  if shot_path then
    love.graphics.captureScreenshot(function(image)
      local file = assert(io.open(shot_path, "wb"))
      file:write(image:encode("png"):getString())
      file:close()
      print(status)
      love.event.quit()
    end)
  end
end

-- With no one at the keys, an error must end the program and not wait on a screen of its own.
local show_error = love.errorhandler or love.errhand
function love.errorhandler(message)
  if arg[2] ~= "--shot" then return show_error(message) end
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end
