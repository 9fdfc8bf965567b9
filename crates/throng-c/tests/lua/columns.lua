-- Columns that the world lends.
local ffi, kit = require("ffi"), require("kit")
local test, equal = kit.test, kit.equal

test("columns hold what each agent has", function(world)
  local post, runner = world:add_kind {}, world:add_kind { steering = { mode = "velocity", velocity = { 0, 60 } } }
  world:set_vitals(runner, { health = 10 })
  local gone = world:spawn(post, { -100, 0 })
  world:spawn(post, { 0, 5 })
  local hurt = world:spawn_many(runner, { { 100, 0 }, { 200, 0 } })[1]
  world:step()
  world:despawn(gone)
  world:damage(hurt, 4)

  local handles, xs, ys = world:column_handles(), world:column_x(), world:column_y()
  local kinds, velocities, health = world:column_kinds(), world:column_velocities(), world:column_health()
  equal(table.concat({ #handles, #xs, #ys, #kinds, #velocities, #health }, " "), "3 3 3 3 3 3")
  for place, handle in ipairs(handles) do
    local agent = world:agent(handle)
    equal(xs[place] .. " " .. ys[place], agent.position.x .. " " .. agent.position.y)
    equal(kinds[place] .. " " .. velocities[place].y, agent.kind .. " " .. agent.velocity.y)
    equal(health[place], agent.kind == post and math.huge or handle == hurt and 6 or 10)
  end
end)

test("raw columns are the library's memory, and can be read together", function(world)
  equal(select(2, world:column_x_raw()) .. " " .. #world:column_x(), "0 0")
  local agent = world:spawn(world:add_kind {}, { 3, 4 })
  local xs, count = world:column_x_raw()
  local ys, handles = world:column_y_raw(), world:column_handles_raw()
  equal(table.concat({ count, xs[0], ys[0] }, " "), "1 3 4")
  equal(handles[0], agent)
  assert(ffi.istype("const float*", xs) and xs == world:column_x_raw())
  kit.refused("constant", function() xs[0] = 9 end)
end)
