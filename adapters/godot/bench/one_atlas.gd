extends RefCounted
## A folder's PNGs in one texture, as a game would pack them by hand.

var regions := {}
var texture := ImageTexture.new()


func _init(folder: String) -> void:
	var image := Image.create_empty(256, 1024, false, Image.FORMAT_RGBA8)
	var top := 0
	for file in ResourceLoader.list_directory(folder):
		var part := (load(folder.path_join(file)) as Texture2D).get_image()
		part.convert(Image.FORMAT_RGBA8)
		image.blit_rect(part, Rect2i(Vector2i.ZERO, part.get_size()), Vector2i(0, top))
		regions[folder.path_join(file)] = Rect2(Vector2(0, top), part.get_size())
		top += part.get_height()
	texture.set_image(image)


## Has everything in or under `value` use the atlas, and gives what stands for `value` itself.
func repoint(value: Variant) -> Variant:
	if value is Array:
		(value as Array).map(repoint)
	elif value is Dictionary:
		repoint((value as Dictionary).values())
	elif value is AtlasTexture and value.atlas.resource_path in regions:
		value.region.position += regions[value.atlas.resource_path].position
		value.atlas = texture
	elif value is Texture2D and value.resource_path in regions:
		var cut := AtlasTexture.new()
		cut.atlas = texture
		cut.region = regions[value.resource_path]
		return cut
	elif value is Resource and not (value is Script or value is Texture2D):
		for property: Dictionary in value.get_property_list():
			var old: Variant = value.get(property.name) if property.usage & PROPERTY_USAGE_STORAGE else null
			var new: Variant = repoint(old)
			if new is AtlasTexture and new != old:
				value.set(property.name, new)
	return value
