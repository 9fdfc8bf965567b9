-- What the tests share: assertions, and a note of each method that has worked.
local throng = require("throng")

local kit = { tests = {}, worked = {} }

function kit.test(name, body)
  kit.tests[#kit.tests + 1] = { name = name, body = body }
end

function kit.equal(got, wanted)
  if got ~= wanted then error(("got %s, but wanted %s"):format(tostring(got), tostring(wanted)), 2) end
end

function kit.near(got, wanted)
  if math.abs(got - wanted) > 0.01 or got ~= got then error(("got %s, but wanted %s"):format(got, wanted), 2) end
end

function kit.refused(words, call, ...)
  local is_done, message = pcall(call, ...)
  if is_done or not message:find(words, 1, true) then
    error(("wanted an error with '%s', but got %s"):format(words, tostring(message)), 2)
  end
end

-- By the prefix of its functions, how to make each sort of object.
kit.makers = {
  throng_world_ = throng.world_new, throng_clock_ = throng.clock_new, throng_snapshot_ = throng.snapshot_new,
  throng_draw_list_ = throng.draw_list_new, throng_separator_ = throng.separator_new,
}

local function note(name, result, ...)
  kit.worked[name] = kit.worked[name] or result ~= nil
  return result, ...
end

for prefix, make in pairs(kit.makers) do
  local methods = getmetatable(make()).__index
  for name, method in pairs(methods) do
    methods[name] = function(...)
      return note(prefix .. name, method(...))
    end
  end
end

function kit.steps(world, count)
  for _ = 1, count do world:step() end
end

-- Steps until there is an event of a sort, and gives the first.
function kit.await(world, events, ...)
  for _ = 1, 600 do
    world:step()
    local first = world[events](world, ...)[1]
    if first then return first end
  end
  error("there were no " .. events, 2)
end

return kit
