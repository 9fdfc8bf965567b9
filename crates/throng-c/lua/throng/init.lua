-- Throng for LuaJIT and LÖVE. docs/lua.md is the manual.
--
-- Each function of throng.h becomes a method by the generated model of that header, so none is written here.
local ffi = require("ffi")
local folder = (...):gsub("%.init$", "")
local abi = require(folder .. ".abi")
local convert = require(folder .. ".convert")

local C, STATUS = abi.C, abi.enums.ThrongStatus
local OK, SHORT_BUFFER = STATUS.numbers.ok, STATUS.numbers.short_buffer
local ORDINARY = { not_found = true, stale_handle = true, full = true }

local throng = {}
for name, value in pairs(abi.constants) do throng[name] = value end

-- By the name of each opaque type, the metatable of its objects.
local classes = {}
for _, declared in pairs(abi.functions) do
  if declared.method == "free" then classes[declared.receiver] = { __index = {}, free = declared.call } end
end

-- Gives the arguments for a call's inputs, which also hold what they point at, and their number.
local function inputs(declared, ...)
  local arguments, count, given = { keep = {} }, 0, 0
  for _, parameter in ipairs(declared.inputs) do
    given, count = given + 1, count + 1
    local value = select(given, ...)
    if classes[parameter.type] then
      if getmetatable(value) ~= classes[parameter.type] or not value.pointer then
        error(("throng: %s must be a %s that is not freed"):format(parameter.name, parameter.type), 0)
      end
      arguments[count], arguments.keep[parameter.name] = value.pointer, value
    else
      arguments[count], arguments[count + 1] = convert.to_c(parameter, value, arguments.keep)
      if parameter.length then count = count + 1 end
    end
  end
  if select("#", ...) > given then error(("throng: %d arguments is too many"):format(select("#", ...)), 0) end
  return arguments, count
end

-- The arguments of the latest call stay reachable. A local can be dropped early, and with it an array that C is reading
-- or that a result is being copied from.
local function call(declared, arguments, count, ...)
  for place = 1, select("#", ...) do arguments[count + place] = select(place, ...) end
  throng._latest_arguments = arguments
  return declared.call(unpack(arguments, 1, count + select("#", ...)))
end

-- What a call that was not done gives: nil and the message if that is ordinary, and otherwise an error.
local function failure(status, text)
  text = ffi.string(text)
  if ORDINARY[STATUS.words[status]] then return nil, text end
  error(("throng: %s (%s)"):format(text, STATUS.words[status]), 0)
end

local function constructor(declared)
  local class = classes[declared.output.type]
  return function(...)
    local made, message = convert.array(declared.output.type .. "*", 1), convert.array("ThrongMessage", 1)
    local arguments, count = inputs(declared, ...)
    local status = call(declared, arguments, count, made, message)
    if status ~= OK then return failure(status, message[0].text) end
    return setmetatable({ pointer = ffi.gc(made[0], class.free), buffers = {} }, class)
  end
end

-- A call with one result or none.
local function method(declared)
  local output = declared.output
  return function(self, ...)
    local arguments, count = inputs(declared, self, ...)
    local result, status = output and convert.array(output.type, 1)
    if declared.is_sized then
      status = call(declared, arguments, count, result, ffi.sizeof(result))
    elseif result then
      status = call(declared, arguments, count, result)
    else
      status = call(declared, arguments, count)
    end
    if status ~= OK then return failure(status, C.throng_message(self.pointer)) end
    if result then return convert.to_lua(output.type, result[0]) end
    return true
  end
end

local length = convert.array("size_t", 1)

-- Makes a call that fills an array, and gives its status and the number of results.
local function fill(declared, arguments, count, array, capacity)
  local status
  if declared.is_sized then
    status = call(declared, arguments, count, array, convert.size_of(declared.output.type), capacity, length)
  else
    status = call(declared, arguments, count, array, capacity, length)
  end
  return status, tonumber(length[0])
end

-- A call with a list of results, as a C array that the next such call reuses, and its length.
local function raw_method(declared)
  local item_type = declared.output.type
  return function(self, ...)
    local arguments, count = inputs(declared, self, ...)
    local buffer = self.buffers[declared] or { array = convert.array(item_type, 16), capacity = 16 }
    while true do
      self.buffers[declared] = buffer
      local status, results = fill(declared, arguments, count, buffer.array, buffer.capacity)
      if status == OK then return buffer.array, results end
      if status ~= SHORT_BUFFER then return failure(status, C.throng_message(self.pointer)) end
      -- The game may still hold an item of the old array, which does not keep that alive.
      local capacity = math.max(results, 2 * buffer.capacity)
      buffer = { array = convert.array(item_type, capacity), capacity = capacity, outgrown = buffer }
    end
  end
end

-- The same into the game's own memory. If that is too short it gives nil, the message and the length that is needed.
local function into_method(declared)
  return function(self, memory, ...)
    local arguments, count = inputs(declared, self, ...)
    arguments.keep.memory = memory
    local status, results = fill(declared, arguments, count, convert.room(declared.output.type, memory))
    if status == OK then return results end
    if status == SHORT_BUFFER then return nil, ffi.string(C.throng_message(self.pointer)), results end
    return failure(status, C.throng_message(self.pointer))
  end
end

-- A call that lends the object's own memory, as a pointer and a length.
local function lending_method(declared)
  local lent = convert.array(("const %s*"):format(declared.output.type), 1)
  return function(self, ...)
    local arguments, count = inputs(declared, self, ...)
    local status = call(declared, arguments, count, lent, length)
    if status ~= OK then return failure(status, C.throng_message(self.pointer)) end
    return lent[0], tonumber(length[0])
  end
end

-- What a `_raw` method gives, as a Lua list, or for bytes a string.
local function list_method(raw, item_type)
  return function(...)
    local array, count = raw(...)
    if not array then return nil, count end
    if item_type == "uint8_t" then return ffi.string(array, count) end
    local list = {}
    for place = 1, count do list[place] = convert.to_lua(item_type, array[place - 1]) end
    return list
  end
end

for name, declared in pairs(abi.functions) do
  local receiver = declared.receiver
  if receiver then
    local methods, short = classes[receiver].__index, declared.method
    if declared.is_list or declared.output and declared.output.name == "lent" then
      methods[short .. "_raw"] = declared.is_list and raw_method(declared) or lending_method(declared)
      methods[short .. "_into"] = declared.is_list and into_method(declared) or nil
      methods[short] = list_method(methods[short .. "_raw"], declared.output.type)
    else
      methods[short] = method(declared)
    end
  elseif declared.output and classes[declared.output.type] then
    throng[name:gsub("^throng_", "")] = constructor(declared)
  elseif declared.returns ~= "ThrongStatus" and declared.returns ~= "char" then
    throng[name:gsub("^throng_", "")] = function(...) return call(declared, inputs(declared, ...)) end
  end
end

for _, class in pairs(classes) do
  -- Frees an object now, and not when it is collected. Doing so twice does no harm.
  function class.__index:free()
    if self.pointer then class.free(ffi.gc(self.pointer, nil)) end
    self.pointer = nil
  end
end

-- Makes a C array of so many of a type that the header names, counted from 0. Definitions start with their defaults.
throng.array = convert.buffer

-- Marks the start of a C array, such as those of the `_raw` methods, to be passed wherever a list goes.
function throng.raw(array, count)
  return setmetatable({ array = array, count = count }, convert.Raw)
end

-- A handle as a number that stays the same for the agent's life and is then reused, to be the key of a table.
function throng.slot(handle)
  return tonumber(handle % 2 ^ 24)
end

return throng
