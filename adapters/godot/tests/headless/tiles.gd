extends "../level.gd"
## Tiles as walls, and what is kept when they are read again.

const DIAMOND: Array[Vector2] = [Vector2(0, -16), Vector2(32, 0), Vector2(0, 16), Vector2(-32, 0)]
const HEXAGON: Array[Vector2] = [
	Vector2(0, -16), Vector2(16, -8), Vector2(16, 8), Vector2(0, 16), Vector2(-16, 8), Vector2(-16, -8)
]
const ISOMETRIC := {
	tile_shape = TileSet.TILE_SHAPE_ISOMETRIC, tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN, tile_size = Vector2i(64, 32)
}


func solid_cells(cells: Rect2i) -> int:
	var count := 0
	for y in range(cells.position.y, cells.end.y):
		for x in range(cells.position.x, cells.end.x):
			count += int(world.is_solid(Vector2(x, y) * 32 + Vector2(16, 16)))
	return count


func room() -> TileMapLayer:
	var layer := layer_of(SQUARE)
	paint(layer, Rect2i(0, 0, 8, 8), false)
	paint(layer, Rect2i(7, 0, 1, 8), true)
	world.walls = layer
	return layer


func test_a_large_tile_fills_all_of_its_cells() -> void:
	var layer := layer_of(SQUARE.map(func(corner: Vector2) -> Vector2: return 3 * corner), {}, Vector2i(3, 3))
	paint(layer, Rect2i(2, 2, 1, 1), true)
	world.walls = layer
	same([solid_cells(Rect2i(1, 1, 3, 3)), solid_cells(Rect2i(0, 0, 6, 6))], [9, 9])
	same(world.get_obstacle_shapes().ids.size(), 0)
	layer.tile_set.remove_physics_layer(0)
	world.update_walls()
	same([solid_cells(Rect2i(1, 1, 3, 3)), solid_cells(Rect2i(0, 0, 6, 6))], [9, 9])


func test_a_layer_that_does_not_collide_has_no_walls() -> void:
	var layer := room()
	layer.collision_enabled = false
	same(solid_cells(Rect2i(0, 0, 8, 8)), 0)
	await frames(1)
	for edit: Array in [["collision_enabled", true, 8], ["enabled", false, 0], ["enabled", true, 8]]:
		layer.set(edit[0], edit[1])
		same(solid_cells(Rect2i(0, 0, 8, 8)), edit[2])
	world.collision_mask = 2
	same(solid_cells(Rect2i(0, 0, 8, 8)), 0)
	with(world, {collision_mask = 1, shot_mask = 0})
	same([world.is_water(Vector2i(7, 0)), world.line_of_sight(Vector2(200, 9), Vector2(300, 9))], [true, true])
	layer.free()
	same(solid_cells(Rect2i(0, 0, 8, 8)), 0)


func test_polygons_are_where_godot_has_them() -> void:
	var slope := layer_of([Vector2(-16, -16), Vector2(16, 4), Vector2(-16, 16)])
	for flags in 8:
		paint(slope, Rect2i(flags, 0, 1, 2), true, flags * TileSetAtlasSource.TRANSFORM_FLIP_H)
	var blocks := layer_of(SQUARE)
	blocks.position = Vector2(5, 70)
	paint(blocks, Rect2i(0, 0, 3, 1), true)
	var turned := layer_of(SQUARE)
	turned.transform = Transform2D(0.4, Vector2(1.5, 0.8), 0, Vector2(130, 70))
	paint(turned, Rect2i(0, 0, 2, 1), true)
	var isometric := layer_of(DIAMOND, ISOMETRIC)
	paint(isometric, Rect2i(5, 3, 2, 2), true)
	var hexagons := layer_of(HEXAGON, {tile_shape = TileSet.TILE_SHAPE_HEXAGON})
	paint(hexagons, Rect2i(5, 6, 2, 2), true)
	await agrees_with_godot(Rect2(0, 0, 260, 220))


## A passage one tile wide that doubles back, with walls all round.
func maze(layer: TileMapLayer) -> void:
	paint(layer, Rect2i(0, 0, 7, 5), true)
	for passage: Rect2i in [Rect2i(1, 1, 5, 1), Rect2i(5, 1, 1, 3), Rect2i(1, 3, 5, 1)]:
		paint(layer, passage, false)
	var ends := [1, 3].map(func(y: int) -> Vector2: return layer.transform * layer.map_to_local(Vector2i(1, y)))
	check(not gets_there(ends[0], ends[1], ThrongSteering.seek(), 60), "the walls to stop a seeker")
	check(gets_there(ends[0], ends[1], ThrongSteering.field()), "a field through the maze")
	check(gets_there(ends[0], ends[1], ThrongSteering.route_to()), "a route through the maze")


func test_an_isometric_maze_is_solved() -> void:
	maze(layer_of(DIAMOND, ISOMETRIC))
	refused("upright square", world.set_solid.bind(Vector2i(1, 1), true))


func test_a_hexagonal_maze_is_solved() -> void:
	maze(layer_of(HEXAGON, {tile_shape = TileSet.TILE_SHAPE_HEXAGON}))


func test_a_maze_of_small_squares_is_solved() -> void:
	maze(with(layer_of(SQUARE), {position = Vector2(5, 5), scale = Vector2(0.45, 0.45)}))


func test_tiles_with_no_physics_are_walls_of_their_own_shape() -> void:
	var layer := layer_of(DIAMOND, ISOMETRIC)
	layer.tile_set.remove_physics_layer(0)
	paint(layer, Rect2i(0, 0, 1, 1), false)
	check(not world.is_solid(Vector2(32, 16)), "a floor to be none")
	world.walls = layer
	same(solid([Vector2(32, 16), Vector2(60, 16), Vector2(56, 4)]), [true, true, false])


func furnish() -> Array:
	world.set_solid(Vector2i(1, 1), true)
	world.set_solid(Vector2i(7, 1), false)
	world.set_water(Vector2i(2, 1), true)
	world.set_pace(Vector2i(3, 1), 0.5)
	var stone := mortal(50)
	var built := [world.build(stone, Rect2i(4, 7, 2, 1)), world.build(stone, Rect2i(1, 4, 1, 1))]
	world.damage(built[0], 10)
	world.set_open(built[1], true)
	var eye := world.spawn(kind({layers = PLAYER, sight = 40}), Vector2(180, 100))
	var fog := world.add_fog(PLAYER)
	world.despawn(eye)
	world.step()
	return built + [fog]


func is_furnished(things: Array) -> void:
	same(solid([Vector2(48, 48), Vector2(240, 48), Vector2(144, 240), Vector2(48, 144)]), [true, false, true, false])
	same([world.is_water(Vector2i(2, 1)), world.get_pace(Vector2i(3, 1))], [true, 0.5])
	same([world.get_footprint(things[0]), world.read(things[0]).health[0]], [Rect2i(4, 7, 2, 1), 40.0])
	same([world.get_footprint(things[1]), world.is_open(things[1])], [Rect2i(1, 4, 1, 1), true])
	same(world.fog_at(things[2], Vector2(180, 100)), ThrongWorld2D.FOG_EXPLORED)


func test_reading_the_tiles_again_loses_nothing() -> void:
	var layer := room()
	var things := furnish()
	var before := world.state_hash()
	check(world.update_walls(), "it to be read")
	same(world.state_hash(), before)

	paint(layer, Rect2i(-3, -2, 1, 1), true)
	paint(layer, Rect2i(7, 3, 1, 1), false)
	world.update_walls()
	world.step()
	is_furnished(things)
	same(solid([Vector2(-80, -48), Vector2(240, 112)]), [true, false])

	layer.erase_cell(Vector2i(-3, -2))
	for x in 8:
		layer.erase_cell(Vector2i(x, 7))
	world.update_walls()
	body_at(Vector2(-300, 500), circle(10))
	world.step()
	is_furnished(things)
	same(solid([Vector2(-80, -48), Vector2(240, 240), Vector2(-300, 500)]), [false, false, true])


func test_edits_outlast_a_load_and_the_tiles_are_followed() -> void:
	var layer := room()
	var things := furnish()
	var bytes := world.save_state()
	var before := world.state_hash()
	world.load_state(bytes)
	world.update_walls()
	same(world.state_hash(), before)
	paint(layer, Rect2i(9, 9, 1, 1), true)
	world.load_state(bytes)
	is_furnished(things)
	check(world.is_solid(Vector2(300, 300)), "what is painted now to be a wall")


func test_a_cell_that_was_set_and_painted_can_be_painted_back() -> void:
	var layer := room()
	paint(layer, Rect2i(2, 2, 1, 1), true)
	world.set_solid(Vector2i(2, 2), true)
	paint(layer, Rect2i(2, 2, 1, 1), false)
	world.update_walls()
	check(not world.is_solid(Vector2(80, 80)), "it to be free")


func test_a_closed_map_ends_at_its_painted_box() -> void:
	world.open_outside = false
	var layer := room()
	same(solid([Vector2(-16, 16), Vector2(16, 16)]), [true, false])
	paint(layer, Rect2i(-1, 0, 1, 1), false)
	world.update_walls()
	same(solid([Vector2(-48, 16), Vector2(-16, 16)]), [true, false])
	world.open_outside = true
	check(not world.is_solid(Vector2(-48, 16)), "the outside to open")


func test_a_wall_grid_outlasts_update_walls() -> void:
	world.set_wall_grid(Rect2i(0, 0, 1, 1), 32, [1])
	paint(layer_of(SQUARE), Rect2i(3, 0, 1, 1), true)
	world.update_walls()
	world.load_state(world.save_state())
	same(solid([Vector2(16, 16), Vector2(112, 16)]), [true, true])
	world.remove_walls()
	check(not world.is_solid(Vector2(16, 16)), "it to be gone")


func test_another_layer_replaces_the_walls() -> void:
	var first := room()
	world.set_solid(Vector2i(1, 1), true)
	var second := layer_of(SQUARE)
	paint(second, Rect2i(3, 3, 1, 1), true)
	world.walls = second
	same(solid_cells(Rect2i(0, 0, 8, 8)), 1)
	world.walls = first
	same(solid_cells(Rect2i(0, 0, 8, 8)), 8)
