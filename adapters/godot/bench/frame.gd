extends SceneTree
## The CPU's time for a drawn frame of the demo, beside the same horde in GDScript on a MultiMesh. run.sh runs it.
##
## They take turns, on one thread, and the camera shows every enemy. It exits with 1 if Throng misses a floor.

enum Case { GAME, LATER, BARE }

const Game := preload("res://main.gd")
const Rival := preload("multimesh_horde.gd")
const Atlas := preload("one_atlas.gd")
const SLIME: ThrongKind = preload("res://data/slime.tres")
const BAT: ThrongKind = preload("res://data/bat.tres")
const SKELETON: ThrongKind = preload("res://data/skeleton.tres")

const TITLES: Array[String] = ["%d", "%d, ten seconds on", "%d, doing only what the script does"]
const COUNTS: Array[int] = [1000, 10000, 50000]
const JUDGED_COUNT := 10000
const LEAST_RATIO := 10.0
const MOST_CALLS := 1.1
## Of each ten enemies.
const MIX: Array[ThrongKind] = [SLIME, SLIME, BAT, SLIME, SLIME, SKELETON, SLIME, BAT, SLIME, SLIME]
const KINDS: Array[ThrongKind] = [SLIME, BAT, SKELETON]
## Ground for each at the start, in square pixels. Neighbours are about to touch.
const ROOM := 110.0
const TURNS := 7
const FRAMES_A_TURN := 20
## Neither the first turn nor the first frames of each are counted.
const WARM_FRAMES := 3

## Microseconds at which this frame's parts began and ended.
var marks := {}


func _initialize() -> void:
	DisplayServer.window_set_vsync_mode(DisplayServer.VSYNC_DISABLED)
	await RenderingServer.frame_post_draw
	print("Medians in ms, on ", RenderingServer.get_video_adapter_name())
	print("| enemies | step | draw list and upload | Godot's drawing | whole frame | GDScript | times faster | calls |")
	var ratio := 0.0
	for count in COUNTS:
		var found := await race(count, Case.GAME)
		ratio = found if count == JUDGED_COUNT else ratio
	await race(JUDGED_COUNT, Case.LATER)
	await race(JUDGED_COUNT, Case.BARE)
	var calls := await draw_calls_apart_and_together()
	print("At %d it is %.1f times faster; the floor is %.0f" % [JUDGED_COUNT, ratio, LEAST_RATIO])
	print("It takes %d draw calls, and %d with its art in one atlas" % calls)
	quit(0 if ratio >= LEAST_RATIO and calls[1] > 0 and calls[0] <= calls[1] * MOST_CALLS else 1)


## Prints a row of the table, and gives how many times faster Throng is.
func race(count: int, case: Case) -> float:
	var game := start_game(count)
	var rival := start_rival(game, count)
	if case == Case.BARE:
		strip(game)
	for _step in 600 if case == Case.LATER else 0:
		top_up(game, count)
		game.world.step()
		rival.step()
	var ours := []
	var theirs := []
	for turn in TURNS:
		show_only(game, rival)
		for frame in FRAMES_A_TURN:
			var times := await time_game(game, count)
			if turn > 0 and frame >= WARM_FRAMES:
				ours.append(times)
		show_only(rival, game)
		for frame in FRAMES_A_TURN:
			var times := await time_rival(rival)
			if turn > 0 and frame >= WARM_FRAMES:
				theirs.append(times)
	game.free()
	rival.free()
	var ratio := median(0, theirs) / median(3, ours)
	var row := [TITLES[case] % count] + range(4).map(median.bind(ours)) + [median(0, theirs), ratio, median(4, ours)]
	print("| %s | %.2f | %.2f | %.2f | %.2f | %.2f | %.1f | %d |" % row)
	return ratio


## The demo with all five weapons and its boss, a player who cannot die or level up, and a steady horde for its waves.
func start_game(count: int) -> Game:
	var game: Game = (load("res://main.tscn") as PackedScene).instantiate()
	game.get_node("Waves").free()
	# Signals call in the order of connection, so these two pairs enclose all that the world does in a frame.
	mark_frames("began")
	root.add_child(game)
	mark_frames("ended")
	game.menu.close()
	game.run.level = 1000000
	game.upgrades.slice(1).map(game.take)
	game.world.set_health([game.agent.get_handle(), game.world.spawn(Game.DEMON, Vector2(150, 0))], 1e9, 1e9)
	for place in count:
		var spot := Vector2.from_angle(place * PI * (3.0 - sqrt(5.0))) * radius_of(place + 20)
		game.world.spawn(MIX[place % MIX.size()], game.world.nearest_free(spot, 5))
	game.world.finish_fields()
	var camera: Camera2D = game.player.get_node("Camera")
	camera.zoom = Vector2.ONE * root.size.y / (2.0 * radius_of(count) + 100.0)
	return game


## Leaves a horde that only seeks and separates.
func strip(game: Game) -> void:
	game.world.walls = null
	game.get_node("Level").free()
	game.status.hide()
	game.world.despawn(Game.DEMON)
	for upgrade in game.upgrades:
		game.world.disarm(game.player, upgrade.weapon)
	for kind in KINDS:
		var bare := ThrongKind.new()
		for property: String in ["look", "radius", "speed", "layers"]:
			bare.set(property, kind.get(property))
		bare.steering = ThrongSteering.seek()
		game.world.spawn_many(bare, game.world.get_positions(kind))
		game.world.despawn(kind)


## Replaces the dead, and gives the microseconds that the spawning took.
func top_up(game: Game, count: int) -> int:
	var lost: int = count + 1 + game.world.count(Game.DEMON) - game.world.get_stats().agents
	var rim := ThrongShape.ring(Vector2.ZERO, radius_of(count) - 20, radius_of(count))
	var began := now()
	if lost > 0:
		game.world.spawn_in(SLIME, lost, rim)
	return now() - began


func start_rival(game: Game, count: int) -> Rival:
	var places := PackedVector2Array()
	var speeds := []
	var rows := []
	var atlas := Image.create_empty(96, 64, false, Image.FORMAT_RGBA8)
	for row in KINDS.size():
		var sheet: Texture2D = load("res://art/%s.png" % KINDS[row].resource_path.get_file().get_basename())
		atlas.blit_rect(sheet.get_image(), Rect2i(0, 0, 96, 16), Vector2i(0, row * 16))
		for place in game.world.get_positions(KINDS[row]):
			places.append(place)
			speeds.append(KINDS[row].speed)
			rows.append(row)
	var rival := Rival.new(places, speeds, rows, ImageTexture.create_from_image(atlas), radius_of(count) + 60.0)
	root.add_child(rival)
	return rival


## The step, the draw list, Godot's own drawing and all three, in ms; and the draw calls.
func time_game(game: Game, count: int) -> Array:
	var steps := game.world.get_steps()
	var spawning := top_up(game, count)
	await RenderingServer.frame_post_draw
	var engine: int = now() - marks.draw_ended
	if game.world.get_steps() != steps + 1 or game.world.get_stats().drawn < count:
		printerr("a frame must take one step and draw every enemy: run this with --fixed-fps 60")
		quit(2)
	var step: int = marks.step_ended - marks.step_began + spawning
	var draw: int = marks.draw_ended - marks.draw_began
	return [step / 1e3, draw / 1e3, engine / 1e3, (step + draw + engine) / 1e3, draw_calls()]


## Only its seeking, separating and buffer filling. Its upload and its drawing are free.
func time_rival(rival: Rival) -> Array:
	var began := now()
	rival.step()
	var spent := now() - began
	rival.upload()
	await RenderingServer.frame_post_draw
	return [spent / 1e3]


func draw_calls_apart_and_together() -> Array:
	var game := start_game(JUDGED_COUNT)
	game.world.step(60)
	game.world.running = false
	var calls := []
	for is_together: bool in [false, true]:
		if is_together:
			Atlas.new("res://art").repoint(KINDS + [Game.DEMON] + game.upgrades)
		for _frame in WARM_FRAMES:
			await RenderingServer.frame_post_draw
		calls.append(draw_calls())
	game.free()
	return calls


func mark_frames(moment: String) -> void:
	var signals := {"step_" + moment: process_frame, "draw_" + moment: RenderingServer.frame_pre_draw}
	for key: String in signals:
		# The marks of an earlier game come first, and these overwrite them.
		(signals[key] as Signal).connect(func() -> void: marks[key] = now())


func show_only(shown: Node2D, other: Node2D) -> void:
	shown.show()
	shown.process_mode = Node.PROCESS_MODE_INHERIT
	other.hide()
	other.process_mode = Node.PROCESS_MODE_DISABLED


func now() -> int:
	return Time.get_ticks_usec()


func draw_calls() -> int:
	return RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME)


func radius_of(count: int) -> float:
	return sqrt(count * ROOM / PI)


func median(column: int, rows: Array) -> float:
	var values := rows.map(func(row: Array) -> float: return row[column])
	values.sort()
	return values[values.size() >> 1]
