-- Lua's values to C's and back, by the types in the declarations.
local ffi = require("ffi")
local abi = require((...):gsub("convert$", "abi"))

local convert = {}

-- The metatable of a C array with its length, which goes to a call as it is.
convert.Raw = {}

local LARGEST_EXACT = 2 ^ 53
local LEAST_HANDLE = 2 ^ 24
local LIMITS = {
  uint8_t = 2 ^ 8, uint16_t = 2 ^ 16, uint32_t = 2 ^ 32, ThrongLayers = 2 ^ 32, ThrongStatuses = 2 ^ 32,
  size_t = 2 ^ 32, uint64_t = LARGEST_EXACT + 2, ThrongHandle = LARGEST_EXACT + 2,
}

-- C types are made once each: LuaJIT never frees them, and compiles no code that parses one.
local array_types = setmetatable({}, {
  __index = function(types, name)
    types[name] = ffi.typeof(name .. "[?]")
    return types[name]
  end,
})

function convert.array(type_name, length)
  return array_types[type_name](length)
end

function convert.size_of(type_name)
  return ffi.sizeof(array_types[type_name], 1)
end

local function refuse(name, value, rule)
  error(("throng: %s is %s, but must be %s"):format(name, tostring(value), rule), 0)
end

local function is_wide(value)
  return type(value) == "cdata" and ffi.istype("uint64_t", value)
end

-- One that was stored as the game's own data comes back as a number, if that holds it.
local function is_handle(value)
  return type(value) == "number" or is_wide(value)
end

-- Short ways to write some structs. Each gives the table in full.
local shorthand = {}

function shorthand.ThrongTarget(value)
  if is_handle(value) then return { agent = value } end
  return type(value) == "table" and (value[1] or value.x) and { point = value } or value
end

function shorthand.ThrongSteering(value)
  return type(value) == "string" and { mode = value } or value
end

function shorthand.ThrongDamage(value)
  return type(value) == "number" and { amount = value } or value
end

function shorthand.ThrongColor(value)
  return type(value) == "table" and #value == 3 and { value[1], value[2], value[3], 255 } or value
end

function shorthand.ThrongSelection(value)
  -- The first kind is 0, which as a handle is no one.
  if type(value) == "number" and value < LEAST_HANDLE then
    refuse("the selection", value, "a handle, or a table such as { kind = bat }")
  end
  if is_handle(value) then return { scope = "one", agent = value } end
  if type(value) == "cdata" then return { scope = "inside", shape = value } end
  if type(value) ~= "table" then return value end
  -- An empty table is a list of no one, as a query may give, and never everyone.
  local is_list = value[1] or not next(value) or getmetatable(value) == convert.Raw
  if is_list then return { scope = "list", agents = value } end
  local full = { scope = value.agent and "one" or value.agents and "list" or value.shape and "inside" or "all" }
  for key, item in pairs(value) do full[key] = item end
  return full
end

-- Counts a definition that can hold its own sort, since tables may form a cycle, or share lists over and over.
local function descend(name, keep)
  local depth, limits = keep.depth or 0, abi.constants
  keep.depth, keep.met = depth + 1, depth == 0 and 1 or keep.met + 1
  if keep.depth > limits.MAX_DEPTH then
    error(("throng: %s holds itself, or nests more than %d deep (too_large)"):format(name, limits.MAX_DEPTH), 0)
  elseif keep.met > limits.MAX_NESTED then
    error(("throng: %s makes more than %d nested definitions in all (too_large)"):format(name, limits.MAX_NESTED), 0)
  end
end

local function to_struct(type_name, value, name, keep)
  local struct = abi.structs[type_name]
  value = shorthand[type_name] and shorthand[type_name](value) or value
  if type(value) == "cdata" and ffi.istype(type_name, value) then return value end
  if type(value) ~= "table" then refuse(name, value, "a " .. type_name) end
  if struct.nests then descend(name, keep) end
  local array = convert.array(type_name, 1)
  keep[#keep + 1] = array
  if struct.init then struct.init(array, ffi.sizeof(array)) end
  for key, item in pairs(value) do
    local field = struct.by_name[key] or not struct.init and struct.fields[key]
    if not field then error(("throng: %s has no field %s"):format(type_name, tostring(key)), 0) end
    local given, length = convert.to_c(field, item, keep)
    array[0][field.name] = given
    if length then array[0][field.length] = length end
  end
  if struct.nests then keep.depth = keep.depth - 1 end
  return array[0]
end

local function to_item(type_name, value, name, keep)
  if abi.structs[type_name] then return to_struct(type_name, value, name, keep) end
  local enum, limit, sort = abi.enums[type_name], LIMITS[type_name], type(value)
  if enum then
    local number = enum.numbers[value] or enum.words[value] and value
    return number or refuse(name, value, '"' .. table.concat(enum.words, '", "', 0) .. '"')
  elseif limit then
    local fits = sort == "number" and value % 1 == 0 and value >= 0 and value < limit
    if fits or is_wide(value) and limit > LARGEST_EXACT then return value end
    if type_name == "ThrongHandle" then refuse(name, value, "a handle") end
    refuse(name, value, ("a whole number from 0 to %.0f"):format(limit - 1))
  end
  local wanted = type_name == "bool" and "boolean" or "number"
  if sort ~= wanted then refuse(name, value, "a " .. wanted) end
  return value
end

-- An array for the game to fill. Definitions start with their defaults, and all else with zeros.
function convert.buffer(type_name, length)
  if not (abi.structs[type_name] or LIMITS[type_name] or type_name == "float") then
    refuse("the type", type_name, 'the name of a struct or a number in throng.h, such as "ThrongPoint" or "float"')
  end
  local array = convert.array(type_name, to_item("size_t", length, "the length"))
  local init = abi.structs[type_name] and abi.structs[type_name].init
  local item_size = convert.size_of(type_name)
  for place = 0, init and length - 1 or -1 do init(array + place, item_size) end
  return array
end

-- The start of the game's own memory, and how many of a type it holds. It is such an array, or one of LÖVE's Data.
function convert.room(type_name, memory)
  local start, bytes
  if type(memory) == "cdata" and ffi.typeof(memory) == array_types[type_name] then
    start, bytes = memory, ffi.sizeof(memory)
  elseif type(memory) == "userdata" and getmetatable(memory) and getmetatable(memory).getPointer then
    start, bytes = memory.getFFIPointer and memory:getFFIPointer() or memory:getPointer(), memory:getSize()
  else
    refuse("the buffer", memory, ('a throng.array("%s") or a ByteData'):format(type_name))
  end
  return start, math.floor(bytes / convert.size_of(type_name))
end

-- Gives a field's or a parameter's value for C, and its length if it is a list. What that points at is put in `keep`,
-- which must be held until the call returns.
function convert.to_c(field, value, keep)
  if not field.is_pointer then return to_item(field.type, value, field.name, keep) end
  if value == nil then return nil, field.length and 0 end
  keep[#keep + 1] = value
  if field.type == "char" then
    if type(value) ~= "string" or value:find("%z") then refuse(field.name, value, "a string with no NUL") end
    return value
  end
  if field.length and getmetatable(value) == convert.Raw then
    local count = to_item("size_t", value.count, "the count of " .. field.name)
    if type(value.array) ~= "cdata" or count * convert.size_of(field.type) > ffi.sizeof(value.array) then
      refuse(field.name, value.array, ("an array of %d or more"):format(count))
    end
    return value.array, count
  end
  if field.length and field.type == "uint8_t" and type(value) == "string" then return value, #value end
  local items = field.length and value or { value }
  if type(items) ~= "table" or next(items) and items[1] == nil then refuse(field.name, value, "a list") end
  local array = convert.array(field.type, math.max(#items, 1))
  keep[#keep + 1] = array
  for place = 1, #items do array[place - 1] = to_item(field.type, items[place], field.name, keep) end
  return array, field.length and #items
end

-- Copies a C value into plain Lua. Handles, and numbers too large for a double, stay 64-bit cdata.
function convert.to_lua(type_name, value)
  local struct = abi.structs[type_name]
  if struct then
    local copy = {}
    for _, field in ipairs(struct.fields) do
      if not field.is_pointer then copy[field.name] = convert.to_lua(field.type, value[field.name]) end
    end
    return copy
  end
  if abi.enums[type_name] then return abi.enums[type_name].words[value] end
  if type(value) == "cdata" and type_name ~= "ThrongHandle" and value <= LARGEST_EXACT then return tonumber(value) end
  return value
end

return convert
