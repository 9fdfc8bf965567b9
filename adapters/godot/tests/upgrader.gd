extends Node2D
## A small game whose weapons are made in code, as the tests of saves need one in each of two processes.

var world := ThrongWorld2D.new()
var player := Node2D.new()
var agent := ThrongAgent2D.new()
var foe := ThrongKind.new()
var books := lasting()
var bag := {aura = lasting()}


func _init() -> void:
	name = "Game"
	player.name = "Player"
	player.position = Vector2(200, 200)
	world.running = false
	agent.world = world
	agent.kind = ThrongKind.new()
	agent.magnet = ThrongMagnet.new()
	player.add_child(agent)
	add_child(world)
	add_child(player)
	foe.layers = 2
	foe.look = look(Color.RED)
	books.shots = 3
	books.projectile = ThrongProjectile.new()
	books.projectile.orbit = 40
	books.projectile.lifetime = INF
	var area := ThrongArea.new()
	area.anchor = ThrongArea.ANCHOR_OWNER
	area.lifetime = INF
	area.shape = ThrongShape.circle(Vector2.ZERO, 8)
	area.look = look(Color.BLUE)
	bag.aura.area = area


func play() -> void:
	world.arm(player, books)
	world.arm(player, bag.aura)
	var foes := world.spawn_many(foe, [Vector2(20, 20), Vector2(60, 20), Vector2(100, 20)])
	world.step(5)
	books.shots = 5
	bag.aura.area.shape.radius = 24
	bag.aura.area.look.scale = 3
	agent.magnet.range = 123
	world.set_style(foes[0], {hidden = true})
	world.set_style(foes[1], {look = look(Color.GREEN), scale = 2})
	world.step(5)


func lasting() -> ThrongWeapon:
	var weapon := ThrongWeapon.new()
	weapon.aim = ThrongAim.within(99, 2)
	weapon.cooldown = INF
	weapon.pointing = ThrongWeapon.POINTING_FACING
	return weapon


func look(color: Color) -> ThrongLook:
	var image := Image.create_empty(16, 16, false, Image.FORMAT_RGBA8)
	image.fill(color)
	var made := ThrongLook.new()
	made.sheet = ImageTexture.create_from_image(image)
	return made
