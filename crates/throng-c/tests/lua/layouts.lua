-- Holds each struct to the layouts that were released, which api/c_layouts.txt lists for 64-bit pointers.
local ffi, kit, abi = require("ffi"), require("kit"), require("throng.abi")

local FORM = "%s: size %d, alignment %d, fields %d"

-- How the struct looks to a program that knows only its first `size` bytes.
local function layout(name, size)
  local struct = abi.structs[name]
  local count = struct.init and 1 or 0
  for _, field in ipairs(struct.fields) do
    for _, member in ipairs { field.name, field.length } do
      if ffi.offsetof(name, member) < size then count = count + 1 end
    end
  end
  return FORM:format(name, math.min(size, ffi.sizeof(name)), ffi.alignof(name), count)
end

local function released()
  return io.lines("../../api/c_layouts.txt")
end

kit.test("no field starts within a released size that lacked it, as in its padding", function()
  for line in released() do
    local name, size = line:match("^(%w+): size (%d+)")
    kit.equal(layout(name, tonumber(size)), line)
  end
end)

kit.test("each struct's layout is listed, and only those whose size is passed have grown", function()
  local is_listed, versions, may_grow = {}, {}, {}
  for line in released() do
    local name = line:match("^%w+")
    is_listed[line], versions[name] = true, (versions[name] or 0) + 1
  end
  for _, declared in pairs(abi.functions) do
    if declared.is_sized then may_grow[declared.output.type] = true end
  end
  for name in pairs(abi.structs) do
    local line = layout(name, ffi.sizeof(name))
    assert(is_listed[line], "api/c_layouts.txt lacks the line " .. line)
    assert(may_grow[name] or versions[name] == 1, name .. " must never grow")
  end
end)
