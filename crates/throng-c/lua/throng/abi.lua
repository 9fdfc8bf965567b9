-- The library, and the generated model of its structs, enums and functions.
local ffi = require("ffi")
local model = require((...):gsub("abi$", "model"))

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

ffi.cdef(model.declarations)
local C = open_library()
local abi = { C = C, structs = model.structs, enums = {}, functions = model.functions, constants = model.constants }

for _, struct in pairs(abi.structs) do
  struct.init, struct.by_name = struct.init and C[struct.init], {}
  for _, field in ipairs(struct.fields) do struct.by_name[field.name] = field end
end

for name, numbers in pairs(model.enums) do
  abi.enums[name] = { numbers = numbers, words = {} }
  for word, number in pairs(numbers) do abi.enums[name].words[number] = word end
end

for name, declared in pairs(abi.functions) do declared.call, declared.output = C[name], declared.outputs[1] end

return abi
