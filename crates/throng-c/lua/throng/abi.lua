-- The library, and what its declarations say of each struct, enum and function.
local ffi = require("ffi")
local declarations = require((...):gsub("abi$", "declarations"))

local abi = { structs = {}, enums = {}, functions = {}, constants = {} }

local function open_library()
  local file = ({ Windows = "throng_c.dll", OSX = "libthrong_c.dylib" })[ffi.os] or "libthrong_c.so"
  local places = { file }
  local love = rawget(_G, "love")
  if love then
    local files = love.filesystem
    places = { files.getSource() .. "/" .. file, files.getSourceBaseDirectory() .. "/" .. file, file }
  end
  places = os.getenv("THRONG_LIBRARY") and { os.getenv("THRONG_LIBRARY") } or places
  local causes = {}
  for _, place in ipairs(places) do
    local is_open, library = pcall(ffi.load, place)
    if is_open then return library end
    causes[#causes + 1] = library
  end
  error("throng: the library is not found; set THRONG_LIBRARY to its path\n" .. table.concat(causes, "\n"), 0)
end

ffi.cdef(declarations)
abi.C = open_library()

-- "ThrongDrawList" gives "throng_draw_list_".
function abi.prefix(type_name)
  return type_name:gsub("(%l)(%u)", "%1_%2"):lower() .. "_"
end

-- Reads fields or parameters. The length of a list is folded into the list, as its `length`.
local function values(text)
  local list = {}
  for declaration in text:gmatch("[^,;]+") do
    local type_name, stars, name = declaration:match("([%w_]+) (%**)([%w_]+)[^%a]*$")
    if type_name == "size_t" and name:match("_count$") then
      list[#list].length = name
    elseif name then
      list[#list + 1] = { name = name, type = type_name, is_pointer = stars ~= "" }
    end
  end
  return list
end

for body, name in declarations:gmatch("typedef struct {(.-)} (%w+);") do
  local struct = { fields = values(body), by_name = {} }
  if struct.fields[1].name == "size" then
    table.remove(struct.fields, 1)
    struct.init = abi.C[abi.prefix(name) .. "init"]
  end
  for _, field in ipairs(struct.fields) do struct.by_name[field.name] = field end
  abi.structs[name] = struct
end

for name, body in declarations:gmatch("enum (%w+)%s*{(.-)}") do
  local enum = { numbers = {}, words = {} }
  for constant, number in body:gmatch("([%w_]+) = (%d+)") do
    local word = constant:sub(#abi.prefix(name) + 1):lower()
    enum.numbers[word], enum.words[tonumber(number)] = tonumber(number), word
  end
  abi.enums[name] = enum
end

function abi.is_object(type_name)
  return declarations:find(("typedef struct %s %s;"):format(type_name, type_name), 1, true) ~= nil
end

for returns, name, parameters in declarations:gmatch("(%w+) %*?(throng_[%w_]+)(%b())") do
  local declared = { call = abi.C[name], returns = returns, parameters = values(parameters) }
  for _, parameter in ipairs(declared.parameters) do
    local is_output = parameter.name == "out" or parameter.name == "found" or parameter.name == "count"
    declared.output = declared.output or is_output and parameter or nil
    declared.is_sized = declared.is_sized or parameter.name == "item_size"
    declared.is_list = declared.is_list or parameter.name == "capacity"
  end
  -- The type of the object that it is a method of.
  local first = declared.parameters[1]
  declared.receiver = first and first ~= declared.output and abi.is_object(first.type) and first.type or nil
  declared.frees = declared.receiver and name == abi.prefix(declared.receiver) .. "free"
  abi.functions[name] = declared
end

for name, value in declarations:gmatch("THRONG_([%w_]+) = (%d+)u;") do
  abi.constants[name] = tonumber(value)
end

return abi
