extends "case.gd"
## What the tests that need a display share.


func picture() -> Image:
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	return get_viewport().get_texture().get_image()


func shows(image: Image, place: Vector2i, color: Color) -> void:
	var found := image.get_pixelv(place)
	var gap := Vector3(found.r - color.r, found.g - color.g, found.b - color.b)
	check(gap.length() < 0.03, "%s at %s, but found %s" % [color, place, found])


## The box round the pixels of a colour, within a part of the image.
func box_of(image: Image, color: Color, within := Rect2i(0, 0, 128, 96)) -> Rect2i:
	var box := Rect2i()
	for y in range(within.position.y, within.end.y):
		for x in range(within.position.x, within.end.x):
			if image.get_pixel(x, y).to_html() == color.to_html():
				box = box.merge(Rect2i(x, y, 1, 1)) if box.has_area() else Rect2i(x, y, 1, 1)
	return box


func shader(code: String) -> ShaderMaterial:
	return with(ShaderMaterial.new(), {shader = with(Shader.new(), {code = code})})


## Each animation is a list of colours, in which null is an empty frame.
func animated(animations: Dictionary, sprite_frames := SpriteFrames.new()) -> ThrongLook:
	for animation: String in animations:
		if not sprite_frames.has_animation(animation):
			sprite_frames.add_animation(animation)
		for color: Variant in animations[animation]:
			sprite_frames.add_frame(animation, null if color == null else square(color))
	return with(ThrongLook.new(), {sprite_frames = sprite_frames})
