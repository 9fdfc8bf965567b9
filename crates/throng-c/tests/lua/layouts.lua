-- The generator works out the layouts in api/c_layouts.txt, for 64-bit pointers. This holds them to a real compiler's.
local ffi, kit, abi = require("ffi"), require("kit"), require("throng.abi")

kit.test("each struct's last listed layout is its real one, and each field lies within its first size", function()
  local sizes = {}
  for line in io.lines("../../api/c_layouts.txt") do
    local name, size, alignment, fields = line:match("^(%w+): size (%d+), alignment (%d+), fields (.*)")
    local is_listed = {}
    for field in fields:gmatch("%S+") do is_listed[field] = true end
    for _, field in ipairs(abi.structs[name].fields) do
      kit.equal(ffi.offsetof(name, field.name) < tonumber(size), is_listed[field.name] == true)
    end
    sizes[name] = { tonumber(size), tonumber(alignment) }
  end
  for name in pairs(abi.structs) do
    kit.equal(sizes[name][1], ffi.sizeof(name))
    kit.equal(sizes[name][2], ffi.alignof(name))
  end
end)
