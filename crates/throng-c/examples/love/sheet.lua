-- The sprite sheet, painted at the start so that the example needs no files.
local throng = require("throng")

local CELL = 16

local COLORS = {
  g = { 0.45, 0.72, 0.38 }, b = { 0.3, 0.55, 1 }, s = { 1, 0.82, 0.65 }, r = { 0.95, 0.2, 0.2 },
  k = { 0.1, 0.1, 0.14 }, y = { 1, 0.92, 0.4 }, c = { 0.4, 1, 0.95 }, w = { 1, 1, 1 }, p = { 0.42, 0.3, 0.45 },
}

-- By name, each image of an animation as its rows.
local PICTURES = {
  zombie = {
    "..kkkk.. .kggggk. .kgrgrk. .kggggk. kppppggk kppppkk. .kp.pk.. .kk.kk..",
    "........ ..kkkk.. .kggggk. .kgrgrk. kppgggkk kppppggk ..kpk... ..kkk...",
  },
  hero = {
    "..bbbb.. .bbbbbb. .bsksks. ..ssss.. .bbbbbb. sbbyybbs ..b..b.. ..w..w..",
    "..bbbb.. .bbbbbb. .bsksks. ..ssss.. sbbbbbbs .bbyybb. ...bb... ...ww...",
  },
  bolt = { "..yyyww. yyyywwww ..yyyww." },
  gem = { "..c.. .cwc. ccwcc .ccc. ..c.." },
  white = { "ww ww" },
}

-- Returns the texture, and by name the frames of each picture.
return function()
  local pixels, frames, left = love.image.newImageData(8 * CELL, CELL), {}, 0
  for name, images in pairs(PICTURES) do
    frames[name] = {}
    for place, image in ipairs(images) do
      local width, height = 0, 0
      for row in image:gmatch("%S+") do
        for x, letter in row:gmatch("()(%a)") do pixels:setPixel(left + x - 1, height, unpack(COLORS[letter])) end
        width, height = #row, height + 1
      end
      frames[name][place] = throng.frame_of(0, left, 0, width, height)
      left = left + CELL
    end
  end
  local texture = love.graphics.newImage(pixels)
  texture:setFilter("nearest")
  return texture, frames
end
