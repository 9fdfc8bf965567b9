extends "case.gd"
## What the tests of the scene's walls share.

const SQUARE: Array[Vector2] = [Vector2(-16, -16), Vector2(16, -16), Vector2(16, 16), Vector2(-16, 16)]


func circle(radius: float) -> CircleShape2D:
	return with(CircleShape2D.new(), {radius = radius})


func box(width: float, height: float) -> RectangleShape2D:
	return with(RectangleShape2D.new(), {size = Vector2(width, height)})


## `outline` is a Shape2D, or the corners of a polygon.
func body_at(place: Vector2, outline: Variant, parent: Node = self) -> StaticBody2D:
	var body := StaticBody2D.new()
	body.position = place
	if outline is Shape2D:
		body.add_child(with(CollisionShape2D.new(), {shape = outline}))
	else:
		body.add_child(with(CollisionPolygon2D.new(), {polygon = outline}))
	parent.add_child(body)
	return body


## An empty layer. Its tile (0, 0) is floor, and its tile (1, 0) has `polygon` and spans `span` of the atlas.
func layer_of(polygon: Array, properties := {}, span := Vector2i.ONE) -> TileMapLayer:
	var tiles: TileSet = with(with(TileSet.new(), {tile_size = Vector2i(32, 32)}), properties)
	var atlas := TileSetAtlasSource.new()
	with(atlas, {texture = square(Color.GRAY, Vector2i(256, 256)), texture_region_size = tiles.tile_size})
	tiles.add_physics_layer()
	tiles.add_source(atlas, 0)
	atlas.create_tile(Vector2i(0, 0))
	atlas.create_tile(Vector2i(1, 0), span)
	var wall := atlas.get_tile_data(Vector2i(1, 0), 0)
	wall.add_collision_polygon(0)
	wall.set_collision_polygon_points(0, 0, polygon)
	var layer: TileMapLayer = with(TileMapLayer.new(), {tile_set = tiles})
	add_child(layer)
	return layer


func paint(layer: TileMapLayer, cells: Rect2i, is_wall: bool, flags := 0) -> void:
	for y in range(cells.position.y, cells.end.y):
		for x in range(cells.position.x, cells.end.x):
			layer.set_cell(Vector2i(x, y), 0, Vector2i(int(is_wall), 0), flags)


func solid(points: Array) -> Array:
	return points.map(world.is_solid)


func solid_to_godot(point: Vector2) -> bool:
	var query := PhysicsPointQueryParameters2D.new()
	query.position = point
	return not get_world_2d().direct_space_state.intersect_point(query, 1).is_empty()


func physics_frames() -> void:
	for _frame in 3:
		await get_tree().physics_frame
	await frames(1)


## The world and Godot's physics find the same points of an area solid, but for those within a pixel of an edge.
func agrees_with_godot(area: Rect2) -> void:
	await physics_frames()
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var counts := {false: 0, true: 0}
	var wrong := []
	for _point in 1500:
		var point := area.position + area.size * Vector2(random.randf(), random.randf())
		var wanted := solid_to_godot(point)
		counts[wanted] += 1
		var is_like := func(way: Vector2) -> bool: return solid_to_godot(point + way / 16) == wanted
		if world.is_solid(world.to_local(point)) != wanted and SQUARE.all(is_like):
			wrong.append(point)
	same(wrong, [])
	check(counts[false] > 20 and counts[true] > 20, "points on both sides, but found %s" % counts)


func gets_there(from: Vector2, to: Vector2, steering: ThrongSteering, steps := 300) -> bool:
	world.goal = node_at(to)
	var walker := world.spawn(kind({radius = 5, speed = 200, steering = steering}), from)
	world.step(steps)
	var is_there := world.position_of(walker).distance_to(to) < 16
	world.despawn(walker)
	return is_there
