extends "../seen.gd"
## Animations, bars, outlines, palettes and shaders.

const INCLUDE := "res://addons/throng/throng.gdshaderinc"
const MIDDLE := Vector2i(20, 20)


## Godot 4.7 has this method.
class PingPong:
	extends SpriteFrames

	func get_animation_loop_mode(_animation: StringName) -> int:
		return 2


## The colour that an agent shows after each of so many steps. Its clip begins with the first.
func played(shown: ThrongLook, steps: int) -> Array:
	var runner := kind({behavior = with(ThrongBehavior.new(), {}), look = shown})
	runner.behavior.states = [with(ThrongState.new(), {name = "act", animation = "act"})]
	world.spawn(runner, MIDDLE)
	var colors := []
	for _step in steps:
		world.step()
		await RenderingServer.frame_post_draw
		colors.append(get_viewport().get_texture().get_image().get_pixelv(MIDDLE))
	return colors


## How long each colour lasts, but for the first and the last, which may be cut short.
func runs(colors: Array) -> Array:
	var found := []
	for color: Color in colors:
		if found.is_empty() or found[-1][0] != color:
			found.append([color, 0])
		found[-1][1] += 1
	return found.slice(1, -1)


func test_the_usual_names_play() -> void:
	var colors := [Color.RED, Color.GREEN, Color.BLUE, Color.YELLOW]
	for names: Array in [["Idle", "Walk", "Hurt", "Death"], ["default", "run", "hit", "die"]]:
		world.reset()
		var animations := {}
		for place in 4:
			animations[names[place]] = [colors[place]]
		var actor := mortal(5, {look = with(animated(animations), {flash_seconds = 0})})
		var cast := world.spawn_many(actor, [Vector2(20, 20), Vector2(20, 60), Vector2(20, 100), Vector2(20, 140)])
		world.steer(cast[1], ThrongSteering.with_velocity(Vector2(60, 0)))
		world.damage(cast[2], 1)
		world.damage(cast[3], 9)
		world.step(3)
		var image := await picture()
		for place in 4:
			shows(image, Vector2i(20, 20 + place * 40), colors[place])
		world.step(20)
		check(box_of(await picture(), Color.YELLOW, Rect2i(0, 120, 40, 40)) == Rect2i(), "the death to end")


func test_the_living_never_show_a_death() -> void:
	for calm: String in ["Walk", "slime_walk", "wobble"]:
		world.reset()
		world.spawn(kind({look = animated({"Attack": [Color.BLUE], "Death": [Color.RED], calm: [Color.GREEN]})}), MIDDLE)
		shows(await picture(), MIDDLE, Color.GREEN)


func test_empty_frames_and_durations() -> void:
	var blinking := animated({act = [Color.RED, null, Color.BLUE]})
	blinking.sprite_frames.set_frame("act", 2, square(Color.BLUE), 1.4)
	blinking.sprite_frames.set_animation_speed("act", 12)
	var ground := (await picture()).get_pixelv(MIDDLE)
	same(runs(await played(blinking, 24)), [[ground, 5], [Color.BLUE, 7], [Color.RED, 5]])


func test_ping_pong() -> void:
	var swinging := animated({act = [Color.RED, Color.GREEN, Color.BLUE]}, PingPong.new())
	swinging.sprite_frames.set_animation_speed("act", 30)
	swinging.sprite_frames.set_animation_loop("act", false)
	same(runs(await played(swinging, 11)), [[Color.BLUE, 2], [Color.GREEN, 2], [Color.RED, 2], [Color.GREEN, 2]])


func test_bars_of_any_size_show_health() -> void:
	var colors := {bar_full = Color.CYAN, bar_empty = Color.CYAN, bar_back = Color.MAGENTA}
	var sizes := {Vector2(14, 2): Vector2i(7, 2), Vector2(14, 1): Vector2i(7, 1), Vector2(14, 4): Vector2i(6, 2)}
	for size: Vector2 in sizes:
		world.reset()
		var barred := mortal(10, {look = look(Color.RED, colors.merged({bar_size = size}))})
		world.damage(world.spawn(barred, Vector2(40, 40)), 5)
		var image := await picture()
		same(box_of(image, Color.CYAN).size, sizes[size])
		same(box_of(image, Color.MAGENTA).end.x, 47)


func test_outlines() -> void:
	var dot := square(Color.TRANSPARENT).get_image()
	dot.fill_rect(Rect2i(0, 4, 8, 8), Color.RED)
	for material: ShaderMaterial in [null, shader(guide("glsl")[0])]:
		world.reset()
		var lined := look(Color.RED, {sheet = ImageTexture.create_from_image(dot), outline = Color.CYAN, material = material})
		var agents := world.spawn_many(kind({look = lined}), [Vector2(20, 20), Vector2(60, 20)])
		world.set_style(agents[1], {outline = Color.YELLOW, scale = 2, tint = Color.BLACK})
		var image := await picture()
		same(box_of(image, Color.RED), Rect2i(12, 16, 8, 8))
		same(box_of(image, Color.CYAN), Rect2i(11, 15, 10, 10))
		same(box_of(image, Color.YELLOW), Rect2i(42, 10, 20, 20))


func test_a_shader_with_no_outlines_says_so() -> void:
	var bare := shader('shader_type canvas_item;\n#include "%s"\n' % INCLUDE)
	world.spawn(kind({look = look(Color.RED, {outline = Color.CYAN, material = bare})}), MIDDLE)
	same(box_of(await picture(), Color.RED), Rect2i(12, 12, 16, 16))
	check(warnings.size() == 1 and "THRONG_OUTLINE" in warnings[0], "one warning, but found %s" % [warnings])


func test_palettes() -> void:
	var palette := square(Color.RED, Vector2i(1, 3)).get_image()
	palette.set_pixel(0, 1, Color.GREEN)
	palette.set_pixel(0, 2, Color.BLUE)
	var swapped := look(Color.RED, {palette = ImageTexture.create_from_image(palette), palette_row = 1})
	var agents := world.spawn_many(kind({look = swapped}), [Vector2(20, 20), Vector2(60, 20)])
	var plain := world.spawn(kind({look = look(Color.RED)}), Vector2(100, 20))
	world.set_style([agents[1], plain], {palette_row = 2})
	var image := await picture()
	shows(image, Vector2i(20, 20), Color.GREEN)
	shows(image, Vector2i(60, 20), Color.BLUE)
	shows(image, Vector2i(100, 20), Color.RED)
	same(world.get_stats().batches, 1)
	check(world.define(look(Color.RED, {palette = PlaceholderTexture2D.new()})) > 0, "a stripped palette to do")
	refused("palette", world.define.bind(look(Color.RED, {palette = CanvasTexture.new()})))


func test_a_vertex_is_in_pixels_whichever_way_it_faces() -> void:
	var code := 'shader_type canvas_item;\n#define THRONG_OWN_VERTEX\n#include "%s"\n' % INCLUDE
	var halves := square(Color.RED).get_image()
	halves.fill_rect(Rect2i(8, 0, 8, 16), Color.BLUE)
	var shifted := look(Color.RED, {sheet = ImageTexture.create_from_image(halves), facing = ThrongLook.FACING_RIGHT})
	shifted.material = shader(code + "void vertex() {\nTHRONG_VERTEX\nVERTEX.x += 2.0;\n}")
	var agent := world.spawn(kind({look = shifted}), MIDDLE)
	same(box_of(await picture(), Color.RED), Rect2i(14, 12, 8, 16))
	world.face(agent, Vector2.LEFT)
	same(box_of(await picture(), Color.RED), Rect2i(22, 12, 8, 16))


func test_the_include_may_have_windows_line_ends() -> void:
	var file := FileAccess.open("user://crlf.gdshaderinc", FileAccess.WRITE)
	file.store_string(FileAccess.get_file_as_string(INCLUDE).replace("\n", "\r\n"))
	file.close()
	var sheet := square(Color.RED, Vector2i(32, 16)).get_image()
	sheet.fill_rect(Rect2i(16, 0, 16, 16), Color.GREEN)
	var second := look(Color.RED, {sheet = ImageTexture.create_from_image(sheet), hframes = 2, first_frame = 1})
	second.material = shader(guide("glsl")[0].replace(INCLUDE, "user://crlf.gdshaderinc").replace("\n", "\r\n"))
	world.spawn(kind({look = second}), MIDDLE)
	same(box_of(await picture(), Color.GREEN), Rect2i(12, 12, 16, 16))
