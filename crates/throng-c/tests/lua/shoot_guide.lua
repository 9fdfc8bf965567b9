-- Added to the end of the guide's game: runs one frame of it, saves the screen to $SHOT, and quits.
function love.run()
  love.load()
  love.update(0.1)
  love.graphics.clear()
  love.draw()
  love.graphics.captureScreenshot(function(image)
    local file = assert(io.open(os.getenv("SHOT"), "wb"))
    file:write(image:encode("png"):getString())
    file:close()
  end)
  love.graphics.present()
  return function() return 0 end
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end
