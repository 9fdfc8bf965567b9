-- The library, and what its declarations say of each struct, enum and function.
local ffi = require("ffi")
local declarations = require((...):gsub("abi$", "declarations"))

local abi = { structs = {}, enums = {}, functions = {}, constants = {} }

local function open_library()
  local file = ({ Windows = "throng_c.dll", OSX = "libthrong_c.dylib" })[ffi.os] or "libthrong_c.so"
  local places = { file }
  local love = rawget(_G, "love")
  if love then
    places = { love.filesystem.getSource() .. "/" .. file, love.filesystem.getSourceBaseDirectory() .. "/" .. file, file }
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
    local const, type_name, stars, name = declaration:gsub("const ", "+"):match("(%+?)([%w_]+) (%**)([%w_]+)")
    if type_name == "size_t" and name:match("_count$") then
      list[#list].length = name
    elseif name then
      list[#list + 1] = { name = name, type = type_name, is_input = const ~= "", is_pointer = stars ~= "" }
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

for returns, name, parameters in declarations:gmatch("(%w+) %*?(throng_[%w_]+)(%b())") do
  abi.functions[name] = { returns = returns, parameters = values(parameters) }
end

for name, value in declarations:gmatch("THRONG_([%w_]+) = (%d+)u;") do
  abi.constants[name] = tonumber(value)
end

return abi
