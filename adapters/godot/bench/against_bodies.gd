extends SceneTree
## How many chasing, separating enemies fit in a 60 Hz frame: Throng's, on one thread, against CharacterBody2D's.
##
## Both start as the same packed disc round their goal, and neither is drawn. It exits with 1 under the floor.
##   godot --headless --fixed-fps 60 --path PROJECT --script bench/against_bodies.gd

enum Way { THRONG, SLIDE, SLIDE_ONCE, COLLIDE }

const FLOOR := 50.0
const BUDGET_USEC := 1e6 / 60.0
const RADIUS := 8.0
const SPEED := 60.0
const WARM_FRAMES := 15
const TIMED_FRAMES := 21
const HALVINGS := 4
const TITLES: Array[String] = [
	"ThrongWorld2D",
	"CharacterBody2D, move_and_slide",
	"CharacterBody2D, move_and_slide with one slide",
	"CharacterBody2D, move_and_collide",
]


## The rival at its best: floating circles with no script of their own, moved by one typed loop.
class Bodies:
	extends Node2D

	var bodies: Array[CharacterBody2D] = []
	var slides: bool

	func _init(places: PackedVector2Array, way: Way) -> void:
		slides = way != Way.COLLIDE
		var circle := CircleShape2D.new()
		circle.radius = RADIUS
		for place in places:
			var body := CharacterBody2D.new()
			body.position = place
			body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
			body.platform_floor_layers = 0
			if way == Way.SLIDE_ONCE:
				body.max_slides = 1
			body.shape_owner_add_shape(body.create_shape_owner(body), circle)
			bodies.append(body)
			add_child(body)

	func _physics_process(delta: float) -> void:
		for body in bodies:
			var velocity := body.position.direction_to(Vector2.ZERO) * SPEED
			if slides:
				body.velocity = velocity
				body.move_and_slide()
			else:
				body.move_and_collide(velocity * delta)


func _initialize() -> void:
	var held: Array[int] = []
	for way: Way in Way.values():
		held.append(await most_held(way))
		print("%-48s %8d" % [TITLES[way], held[way]])
	var ratio := held[Way.THRONG] / float(held.slice(1).max())
	print("Throng holds %.0f times as many as the best of them; the floor is %.0f" % [ratio, FLOOR])
	quit(0 if ratio >= FLOOR else 1)


func most_held(way: Way) -> int:
	var low := 16384 if way == Way.THRONG else 64
	while low > 1 and not await fits(way, low):
		low >>= 1
	while await fits(way, low * 2):
		low *= 2
	var high := low * 2
	for _halving in HALVINGS:
		var middle := (low + high) >> 1
		if await fits(way, middle):
			low = middle
		else:
			high = middle
	return low


## Whether the median frame, with all that the engine does in it, is within the budget.
func fits(way: Way, count: int) -> bool:
	var crowd: Node2D = horde(disc(count)) if way == Way.THRONG else Bodies.new(disc(count), way)
	root.add_child(crowd)
	var times: Array[int] = []
	for _frame in WARM_FRAMES + TIMED_FRAMES:
		var start := Time.get_ticks_usec()
		await physics_frame
		times.append(Time.get_ticks_usec() - start)
	if crowd is ThrongWorld2D and (crowd as ThrongWorld2D).get_steps() < times.size() - 2:
		printerr("the world took too few steps: run this with --fixed-fps 60")
		quit(2)
		await crowd.ready
	crowd.free()
	times = times.slice(WARM_FRAMES)
	times.sort()
	return times[TIMED_FRAMES >> 1] <= BUDGET_USEC


func horde(places: PackedVector2Array) -> ThrongWorld2D:
	var kind := ThrongKind.new()
	kind.radius = RADIUS
	kind.speed = SPEED
	kind.steering = ThrongSteering.seek(Vector2.ZERO)
	var world := ThrongWorld2D.new()
	world.spawn_many(kind, places)
	return world


## A sunflower's spiral, with neighbours about to touch.
func disc(count: int) -> PackedVector2Array:
	var places := PackedVector2Array()
	for place in count:
		places.append(Vector2.from_angle(place * PI * (3.0 - sqrt(5.0))) * sqrt(place + 0.5) * RADIUS * 1.25)
	return places
