function love.conf(settings)
  settings.window.title = "Throng: survivors"
  settings.window.width, settings.window.height, settings.window.resizable = 1280, 720, true
  settings.modules.audio, settings.modules.sound, settings.modules.physics = false, false, false
end
