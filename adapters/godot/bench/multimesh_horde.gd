extends MultiMeshInstance2D
## The rival: a horde as fast as GDScript makes it. It seeks in a straight line and separates, and has no walls, no
## weapons and no sorting by depth. Its shader animates it, so a frame writes only three floats for each enemy.

const DIAMETER := 10.0
## Floats for an instance: its transform, then its row of the atlas and its phase.
const STRIDE := 12
const SHADER := """
shader_type canvas_item;
void vertex() {
	UV = (vec2(UV.x, 1.0 - UV.y) + vec2(floor(fract(TIME * 2.0 + INSTANCE_CUSTOM.y) * 2.0), INSTANCE_CUSTOM.x)) / 4.0;
}
"""

var goal := Vector2.ZERO
var places: PackedVector2Array
var strides: PackedFloat32Array
var buffer := PackedFloat32Array()

## A flat grid, filled by a counting sort: a cell's enemies are `sorted` from its start up to the next cell's.
var side: int
var corner: Vector2
var starts := PackedInt32Array()
var cells := PackedInt32Array()
var sorted := PackedVector2Array()
var owners := PackedInt32Array()
var pushes := PackedVector2Array()


## `rows` are of `atlas`, which has four by four frames. The grid reaches `reach` pixels each way from the origin.
func _init(at: PackedVector2Array, speeds: Array, rows: Array, atlas: Texture2D, reach: float) -> void:
	var count := at.size()
	places = at.duplicate()
	strides = speeds.map(func(speed: float) -> float: return speed / 60.0)
	side = ceili(reach * 2.0 / DIAMETER)
	corner = Vector2(-reach, -reach)
	starts.resize(side * side + 1)
	cells.resize(count)
	sorted.resize(count)
	owners.resize(count)
	pushes.resize(count)
	for row: int in rows:
		buffer.append_array([1, 0, 0, 0, 0, 1, 0, 0, row, randf(), 0, 0])

	var quad := QuadMesh.new()
	quad.size = atlas.get_size() / 4.0
	multimesh = MultiMesh.new()
	multimesh.mesh = quad
	multimesh.use_custom_data = true
	multimesh.custom_aabb = AABB(Vector3(-reach, -reach, 0), Vector3(reach, reach, 1) * 2.0)
	multimesh.instance_count = count
	texture = atlas
	var animation := ShaderMaterial.new()
	animation.shader = Shader.new()
	animation.shader.code = SHADER
	material = animation


func step() -> void:
	sort_into_cells()
	separate_and_seek()


func upload() -> void:
	RenderingServer.multimesh_set_buffer(multimesh.get_rid(), buffer)


func sort_into_cells() -> void:
	starts.fill(0)
	var enemy := 0
	for place in places:
		var square := Vector2i((place - corner) / DIAMETER)
		var cell := square.y * side + square.x
		cells[enemy] = cell
		starts[cell] += 1
		enemy += 1
	var end := 0
	for cell in starts.size():
		end += starts[cell]
		starts[cell] = end
	enemy = 0
	for cell in cells:
		var slot := starts[cell] - 1
		starts[cell] = slot
		sorted[slot] = places[enemy]
		owners[slot] = enemy
		enemy += 1


## Each pair is met once, in two runs: the rest of this cell with the next, and the three cells below.
func separate_and_seek() -> void:
	pushes.fill(Vector2.ZERO)
	var slot := 0
	for place in sorted:
		var enemy := owners[slot]
		var cell := cells[enemy]
		var push := pushes[slot]
		slot += 1
		for other in range(slot, starts[cell + 2]):
			var distance := place.distance_to(sorted[other])
			if distance < DIAMETER:
				var shove := (place - sorted[other]) * (DIAMETER / (distance + 0.001) - 1.0)
				push += shove
				pushes[other] -= shove
		cell += side
		for other in range(starts[cell - 1], starts[cell + 2]):
			var distance := place.distance_to(sorted[other])
			if distance < DIAMETER:
				var shove := (place - sorted[other]) * (DIAMETER / (distance + 0.001) - 1.0)
				push += shove
				pushes[other] -= shove

		var moved := place.move_toward(goal, strides[enemy]) + push * 0.4
		places[enemy] = moved
		var first := enemy * STRIDE
		buffer[first] = 1.0 if moved.x < goal.x else -1.0
		buffer[first + 3] = moved.x
		buffer[first + 7] = moved.y
