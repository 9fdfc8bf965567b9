std = "luajit"
files["examples/love"] = { std = "luajit+love" }
files["tests/lua/shoot_guide.lua"] = { std = "luajit+love" }
