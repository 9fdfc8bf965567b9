extends "../seen.gd"
## The packing of textures.

const COLORS: Array[Color] = [Color.RED, Color.GREEN, Color.BLUE]


func draw_calls(looks: Array) -> int:
	world.reset()
	for each: ThrongLook in looks:
		world.spawn_in(kind({look = each}), 1000, Rect2(0, 0, 300, 300))
	await picture()
	same(world.get_stats().drawn, 3000)
	return get_viewport().get_render_info(Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)


func test_separate_textures_take_the_draw_calls_of_one_atlas() -> void:
	for y in 10:
		node_at(Vector2(0, 30 * y)).add_to_group(&"throng_sorted")
	var atlas := square(Color.RED, Vector2i(64, 48))
	var regions := [0, 16, 32].map(func(y: int) -> Texture2D:
		return with(AtlasTexture.new(), {atlas = atlas, region = Rect2(0, y, 64, 16)}))
	var sheets := ["slime", "bat", "skeleton"].map(func(art: String) -> Texture2D: return load("res://art/%s.png" % art))
	var cut := func(sheet: Texture2D) -> ThrongLook: return look(Color.RED, {sheet = sheet, hframes = 4})
	var one := await draw_calls(regions.map(cut))
	var three := await draw_calls(sheets.map(cut))
	var many := await draw_calls(COLORS.map(func(color: Color) -> ThrongLook:
		return animated({walk = [color, color.darkened(0.2), color.darkened(0.4), color.darkened(0.6)]})))
	check(one in range(10, 14) and maxi(three, many) <= one * 1.1, "as few calls, but found %s" % [[one, three, many]])


func test_thousands_of_frames() -> void:
	var sheet := square(Color.BLUE, Vector2i(256, 256)).get_image()
	sheet.fill_rect(Rect2i(252, 252, 4, 4), Color.GREEN)
	var cells := {sheet = ImageTexture.create_from_image(sheet), hframes = 64, vframes = 64, scale = 4}
	world.spawn(kind({look = look(Color.RED, cells.merged({frame_count = 4095}))}), Vector2(20, 20))
	var last := kind({look = look(Color.RED, cells.merged({first_frame = 4095, facing = ThrongLook.FACING_TURN}))})
	world.face(world.spawn(last, Vector2(60, 20)), Vector2(3, 1))
	world.rotation = 0.1
	var image := await picture()
	shows(image, Vector2i(18, 22), Color.BLUE)
	shows(image, Vector2i(58, 26), Color.GREEN)


func test_filtering_reads_no_neighbor() -> void:
	var sheet := square(Color.RED, Vector2i(12, 12)).get_image()
	sheet.fill_rect(Rect2i(4, 4, 4, 4), Color.GREEN)
	var middle := {sheet = ImageTexture.create_from_image(sheet), hframes = 3, vframes = 3, scale = 8}
	world.define(look(Color.RED, middle))
	world.spawn(kind({look = look(Color.RED, middle.merged({first_frame = 4, frame_count = 1}))}), Vector2(20, 20))
	world.texture_filter = TEXTURE_FILTER_LINEAR
	var image := await picture()
	for corner: Vector2i in [Vector2i(4, 4), Vector2i(35, 4), Vector2i(4, 35), Vector2i(35, 35)]:
		shows(image, corner, Color.GREEN)


func test_mipmaps_are_kept() -> void:
	var stripes := square(Color.BLACK, Vector2i(64, 64)).get_image()
	for x in 16:
		stripes.fill_rect(Rect2i(4 * x, 0, 1, 64), Color.WHITE)
	stripes.generate_mipmaps()
	var small := look(Color.RED, {sheet = ImageTexture.create_from_image(stripes), scale = 0.25})
	world.spawn(kind({look = small}), Vector2(20, 20))
	world.texture_filter = TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
	var image := await picture()
	for x: int in [12, 20, 27]:
		shows(image, Vector2i(x, 20), Color(0.25, 0.25, 0.25))


func test_several_pages() -> void:
	for place in 10:
		var large := look(Color.RED, {sheet = square(COLORS[place % 3], Vector2i(1024, 1024)), scale = 1.0 / 64})
		world.spawn(kind({look = large}), Vector2(20 + 40 * place, 20))
	var image := await picture()
	same(world.get_stats().batches, 2)
	for place in 10:
		shows(image, Vector2i(20 + 40 * place, 20), COLORS[place % 3])


func test_what_cannot_be_packed_is_drawn_too() -> void:
	var live: SubViewport = with(SubViewport.new(), {size = Vector2i(16, 16)})
	live.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var paint: ColorRect = with(ColorRect.new(), {color = Color.BLACK, size = Vector2(16, 16)})
	live.add_child(paint)
	add_child(live)
	var wide := square(Color.RED, Vector2i(3000, 1500)).get_image()
	wide.fill_rect(Rect2i(1500, 0, 1500, 1500), Color.GREEN)
	var looks := [
		look(Color.RED, {sheet = live.get_texture()}),
		look(Color.RED, {sheet = ImageTexture.create_from_image(wide), hframes = 2, first_frame = 1, scale = 0.01}),
		look(Color.RED, {sheet = with(CanvasTexture.new(), {diffuse_texture = square(Color.BLUE)})}),
	]
	for place in 3:
		world.spawn(kind({look = looks[place]}), Vector2(20 + 40 * place, 20))
	await picture()
	paint.color = Color.RED
	var image := await picture()
	for place in 3:
		shows(image, Vector2i(20 + 40 * place, 20), COLORS[place])


func test_a_texture_that_is_painted_anew_shows_it() -> void:
	var changing := look(Color.RED)
	world.spawn(kind({look = changing}), Vector2(20, 20))
	shows(await picture(), Vector2i(20, 20), Color.RED)
	changing.sheet.update(square(Color.BLUE).get_image())
	shows(await picture(), Vector2i(20, 20), Color.BLUE)


func test_two_worlds_share_a_material() -> void:
	var other := ThrongWorld2D.new()
	add_child(other)
	var shared := shader(guide("glsl")[0])
	world.spawn(kind({look = look(Color.RED, {material = shared})}), Vector2(20, 20))
	other.spawn(kind({look = look(Color.BLUE, {material = shared})}), Vector2(60, 20))
	var image := await picture()
	shows(image, Vector2i(20, 20), Color.RED)
	shows(image, Vector2i(60, 20), Color.BLUE)
