-- Runs the tests, each on a new world, and checks that between them they have used every call of the header.
local throng, abi, kit = require("throng"), require("throng.abi"), require("kit")

local files = { "crowd", "columns", "combat", "patterns", "updating", "sieges", "drawing", "bad_input", "layouts" }
for _, file in ipairs(files) do
  require(file)
end

local faults = {}
for _, test in ipairs(kit.tests) do
  local passes, trace = xpcall(test.body, debug.traceback, throng.world_new { seed = 3 })
  if not passes then faults[#faults + 1] = test.name .. ": " .. trace end
end
for name, declared in pairs(abi.functions) do
  local is_tested = not declared.receiver or kit.worked[name] or declared.method == "free"
  if not is_tested then faults[#faults + 1] = name .. " is untested" end
end
print(#faults == 0 and "the Lua tests pass" or table.concat(faults, "\n"))
os.exit(#faults == 0 and 0 or 1)
