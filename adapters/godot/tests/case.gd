extends Node2D
## What the tests share. Each has a fresh one of these, with a world that is stepped by hand.

const PLAYER := 1
const ENEMIES := 2

var errors: Array[String]
var warnings: Array[String]
var checks := 0
var world := ThrongWorld2D.new()
var everyone := ThrongSelection.all()


func _init() -> void:
	name = "Test"
	y_sort_enabled = true
	world.name = "Horde"
	world.running = false
	add_child(world)


func check(holds: bool, what: String) -> void:
	checks += 1
	if not holds:
		push_error("expected " + what)


func same(found: Variant, wanted: Variant) -> void:
	check(found == wanted, "%s, but found %s" % [wanted, found])


## The call prints one error, which names the node and has `words` in it, and changes nothing.
## After a bad edit, which any call may be the first to meet, pass false for `may_ask_first`.
func refused(words: String, bad_call: Callable, may_ask_first := true) -> void:
	var before := world.state_hash() if may_ask_first else ""
	var known := errors.size()
	bad_call.call()
	var printed := errors.slice(known)
	errors.resize(known)
	var is_clear: bool = printed.size() == 1 and words in printed[0] and "/root/Test/Horde" in printed[0]
	check(is_clear, "an error with '%s', but found %s" % [words, printed])
	if may_ask_first:
		same(world.state_hash(), before)


func frames(count: int) -> void:
	for _frame in count:
		await get_tree().process_frame


## A new object with some properties set.
func with(object: Object, properties: Dictionary) -> Object:
	for property: StringName in properties:
		check(property in object, "a property " + property)
		object.set(property, properties[property])
	return object


func kind(properties := {}) -> ThrongKind:
	return with(with(ThrongKind.new(), {layers = ENEMIES}), properties)


func mortal(health: float, properties := {}) -> ThrongKind:
	return with(kind(properties), {vitals = with(ThrongVitals.new(), {health = health})})


func node_at(place: Vector2) -> Node2D:
	var node := Node2D.new()
	node.position = place
	add_child(node)
	return node


func join(body: Node2D, properties: Dictionary) -> ThrongAgent2D:
	var agent: ThrongAgent2D = with(with(ThrongAgent2D.new(), {world = world}), properties)
	body.add_child(agent)
	return agent


## A list that gains "hit" or "died" whenever the node tells of one.
func listen(agent: ThrongAgent2D) -> Array:
	var heard := []
	agent.hit.connect(func(_damage: float, _attacker: int) -> void: heard.append("hit"))
	agent.died.connect(func(_killer: int) -> void: heard.append("died"))
	return heard


func square(color: Color, size := Vector2i(16, 16)) -> ImageTexture:
	var image := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	image.fill(color)
	return ImageTexture.create_from_image(image)


func look(color: Color, properties := {}) -> ThrongLook:
	return with(with(ThrongLook.new(), {sheet = square(color)}), properties)


## The demo's tiles, scaled to 32 pixels.
func tile_map(cells: Rect2i, is_solid: Callable) -> TileMapLayer:
	var layer: TileMapLayer = with(TileMapLayer.new(), {tile_set = load("res://data/tiles.tres"), scale = Vector2(2, 2)})
	for y in range(cells.position.y, cells.end.y):
		for x in range(cells.position.x, cells.end.x):
			layer.set_cell(Vector2i(x, y), 0, Vector2i(1 if is_solid.call(x, y) else 0, 0))
	add_child(layer)
	return layer


## The blocks of code in one language on a page of the guide.
func guide(language: String, path := "res://addons/throng/godot/drawing.md") -> PackedStringArray:
	var blocks := PackedStringArray()
	for part in FileAccess.get_file_as_string(path).split("```"):
		if part.begins_with(language + "\n"):
			blocks.append(part.trim_prefix(language + "\n"))
	return blocks
