-- Spoils, one at a time, every argument and every field that the model has.
local ffi, throng, kit = require("ffi"), require("throng"), require("kit")
local abi = require("throng.abi")
local test, refused, words = kit.test, kit.refused, abi.enums.ThrongStatus.words

local NAN = 0 / 0
-- Any bits are a float's right in a column of the game's own.
local TAKES_NAN = { throng_world_add_column_f32 = true, throng_world_set_value_f32 = true }

local function prefix_of(name, declared)
  return declared.method and name:sub(1, -#declared.method - 1)
end

local function zeros(declared)
  local arguments, count = {}, 0
  for _, parameters in ipairs { declared.inputs, declared.outputs } do
    for _, parameter in ipairs(parameters) do
      count = count + 1
      if not parameter.is_pointer then arguments[count] = ffi.new(parameter.type) end
      if parameter.length then count, arguments[count + 1] = count + 1, 0 end
    end
  end
  return arguments, count
end

test("every call refuses a null object, and survives nulls and zeros", function()
  for name, declared in pairs(abi.functions) do
    if declared.method and declared.method ~= "free" then
      local arguments, count = zeros(declared)
      kit.equal(words[declared.call(unpack(arguments, 1, count))], "null_pointer")
      local object = kit.makers[prefix_of(name, declared)]()
      arguments[1] = object.pointer
      local status = words[declared.call(unpack(arguments, 1, count))]
      assert(status ~= "panic" and (status == "ok") == (abi.C.throng_message(object.pointer)[0] == 0), name)
      object:free()
    end
  end
end)

-- A world in which id 0 and handle 1 name something of every sort, and a sound value for each type of argument.
local function furnish(world)
  world:set_walls { columns = 4, rows = 4 }
  local agent, middle = world:spawn(world:add_kind {}, { 40, 40 }), { 50, 50 }
  world:add_field { middle }
  world:launch(world:define_projectile {}, {})
  world:cast_area(world:define_area {}, {})
  world:define_pickup {}
  world:add_obstacle { position = { 110, 110 } }
  world:add_fog(1)
  return {
    float = 1, bool = true, uint64_t = 1, size_t = 1,
    ThrongHandle = agent, ThrongSelection = agent, ThrongWorld = world,
    ThrongPoint = middle, ThrongTarget = middle, ThrongShape = throng.shape_circle(middle, 9),
  }
end

local SPOILED = { float = NAN, ThrongPoint = { 1, NAN }, ThrongShape = throng.shape_circle({ NAN, 0 }, 1) }
SPOILED.ThrongTarget = SPOILED.ThrongPoint

test("every number, point and shape refuses NaN", function(world)
  local sound, tried = furnish(world), 0
  local hash, clock = world:hash(), throng.clock_new()
  clock:advance(0.05) -- the governor heeds only a frame that ran steps
  for name, declared in pairs(abi.functions) do
    local prefix = prefix_of(name, declared)
    for spoiled, parameter in ipairs(prefix and not TAKES_NAN[name] and declared.inputs or {}) do
      if SPOILED[parameter.type] and parameter.name ~= "values" then
        local object = ({ ThrongWorld = world, ThrongClock = clock })[declared.receiver] or kit.makers[prefix]()
        local arguments = { object }
        for place = 2, #declared.inputs do
          local other = declared.inputs[place]
          local value = (place == spoiled and SPOILED or sound)[other.type] or abi.structs[other.type] and {} or 0
          arguments[place] = other.length and { value } or value
        end
        local is_done, message = pcall(object[declared.method], unpack(arguments))
        assert(not is_done and message:find("NaN"), ("%s, %s: %s"):format(name, parameter.name, message))
        tried = tried + 1
      end
    end
  end
  assert(tried > 50, tried)
  kit.equal(world:hash(), hash)
end)

test("every definition of a world refuses NaN and unknown enums in each field", function(world)
  local agent, tried = furnish(world).ThrongHandle, 0
  local function state(fields) return world:set_behavior(0, { states = { fields } }) end
  local uses = {
    ThrongKind = function(it) world:add_kind(it) end,
    ThrongOverrides = function(it) world:set(agent, it) end,
    ThrongFieldOptions = function(it) world:add_field({ agent }, it) end,
    ThrongOrder = function(it) world:order(agent, it) end,
    ThrongObstacle = function(it) world:add_obstacle(it) end,
    ThrongNoise = function(it) world:make_noise(it) end,
    ThrongEffect = function(it) world:apply_effect(agent, it) end,
    ThrongDamage = function(it) world:damage(agent, it) end,
    ThrongVitals = function(it) world:set_vitals(0, it) end,
    ThrongShot = function(it) world:launch(0, it) end,
    ThrongContact = function(it) world:add_contact(it) end,
    ThrongAim = function(it) world:add_weapon { aim = it } end,
    ThrongSeeker = function(it) world:choose_targets { it } end,
    ThrongProjectile = function(it) world:define_projectile(it) end,
    ThrongFlightEdit = function(it) world:edit_projectile(1, it) end,
    ThrongArea = function(it) world:define_area(it) end,
    ThrongWeapon = function(it) world:add_weapon(it) end,
    ThrongTransition = function(it) state { transitions = { it } } end,
    ThrongState = function(it)
      it.movement = it.movement or "keep_distance"
      state(it)
    end,
    ThrongPickup = function(it) world:define_pickup(it) end,
    ThrongMagnet = function(it) world:set_magnet(agent, it) end,
    ThrongFilter = function(it) world:pairs(it) end,
  }
  local hash = world:hash()
  for type_name, use in pairs(uses) do
    for _, field in ipairs(abi.structs[type_name].fields) do
      if SPOILED[field.type] then
        refused("NaN", use, { [field.name] = field.length and { SPOILED[field.type] } or SPOILED[field.type] })
        tried = tried + 1
      elseif abi.enums[field.type] and type_name ~= "ThrongState" then
        local raw = ffi.new(type_name)
        abi.structs[type_name].init(raw, ffi.sizeof(raw))
        raw[field.name] = 1000
        refused(field.name .. " is 1000", use, raw)
        tried = tried + 1
      end
    end
  end
  assert(tried > 75, tried)
  kit.equal(world:hash(), hash)
end)

test("the module refuses what C would take in silence", function(world)
  local kind = world:add_kind {}
  refused("ThrongKind has no field raduis", world.add_kind, world, { raduis = 3 })
  refused('mode is chase, but must be "idle", "seek"', world.add_kind, world, { steering = "chase" })
  refused("radius is big, but must be a number", world.add_kind, world, { radius = "big" })
  for _, number in ipairs { -1, 0.5, NAN, 2 ^ 32 } do refused("whole number", world.spawn, world, number, { 0, 0 }) end
  refused("agent is 0x5, which this world never gave out", world.position, world, 5)
  for _, number in ipairs { -1, 0.5, NAN, 2 ^ 60 } do refused("must be a handle", world.despawn, world, number) end
  refused("a table such as { kind = bat }", world.despawn, world, kind)
  refused("the type is Point", throng.array, "Point", 1)
  refused("the length is -1", throng.array, "float", -1)
  refused("position is nil", world.spawn, world, kind)
  refused("must be a list", world.spawn_many, world, kind, { x = 1, y = 2 })
  refused("an array of 3 or more", world.spawn_many, world, kind, throng.raw(ffi.new("ThrongPoint[2]"), 3))
  refused("too many", world.step, world, 1)
  refused("must be a ThrongWorld", world.step)
  refused("must be a ThrongSnapshot", world.restore, world, throng.clock_new())
  refused("cannot be read", throng.world_load, "no save")
end)
