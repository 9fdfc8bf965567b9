function love.conf(settings)
  settings.modules.audio, settings.modules.sound, settings.modules.physics = false, false, false
end
