extends "../case.gd"
## After a load or a restore, the game's Resources are the world's, with the values that they had.


class Inventory:
	var items := {}


var whip: ThrongWeapon
var wand: ThrongWeapon
var in_hand: ThrongWeapon
var owned: Array[ThrongWeapon] = []
var inventory := Inventory.new()
## A save reads it.
var chosen: Variant:
	get:
		return world.count(everyone)


func weapon(amount: float, properties := {}) -> ThrongWeapon:
	var parts := {aim = ThrongAim.within(99, ENEMIES), strike = ThrongDamage.of(amount), cooldown = 0}
	return with(with(ThrongWeapon.new(), parts), properties)


## A save in which only the first of two weapons is carried, and they have been upgraded to 10 and 20.
func save_with(first: ThrongWeapon, second: ThrongWeapon) -> PackedByteArray:
	var knight := world.spawn(kind({layers = PLAYER}), Vector2.ZERO)
	world.spawn(kind(), Vector2(50, 0))
	world.arm(knight, first)
	world.define(second)
	first.strike.amount = 10
	second.strike.amount = 20
	var bytes := world.save_state()
	world.reset()
	return bytes


func loads_as(bytes: PackedByteArray, first: ThrongWeapon, second: ThrongWeapon) -> void:
	check(world.load_state(bytes), "it to load")
	same([first.strike.amount, second.strike.amount], [10.0, 20.0])
	first.strike.amount += 1
	world.step()
	same(world.get_events().hit_damage, PackedFloat32Array([11]))


func test_weapons_that_are_defined_in_another_order() -> void:
	var bytes := save_with(weapon(1), weapon(2))
	var pair := [weapon(1), weapon(2)]
	world.define(pair[1])
	world.define(pair[0])
	loads_as(bytes, pair[0], pair[1])


func test_twins_are_told_apart_by_name() -> void:
	var bytes := save_with(weapon(1, {resource_name = "A"}), weapon(1, {resource_name = "B"}))
	owned = [weapon(5, {resource_name = "B"}), weapon(5, {resource_name = "A"})]
	loads_as(bytes, owned[1], owned[0])


func test_twins_are_told_apart_by_their_variables() -> void:
	whip = weapon(1)
	inventory.items.wand = weapon(1)
	var bytes := save_with(whip, inventory.items.wand)
	inventory.items.wand = weapon(1)
	whip = weapon(1)
	world.define(inventory.items.wand)
	loads_as(bytes, whip, inventory.items.wand)


func test_a_variable_that_holds_itself() -> void:
	for key in 99:
		inventory.items[key] = inventory.items
	whip = weapon(1)
	wand = weapon(1)
	loads_as(save_with(whip, wand), whip, wand)
	inventory.items.clear()


func test_a_list_in_another_order() -> void:
	owned = [weapon(1), weapon(2)]
	var bytes := save_with(owned[0], owned[1])
	owned = [weapon(2), weapon(1)]
	owned.map(world.define)
	loads_as(bytes, owned[1], owned[0])


func test_a_weapon_that_the_save_did_not_use_is_left_alone() -> void:
	wand = weapon(3)
	in_hand = weapon(1)
	var bytes := save_with(in_hand, weapon(2))
	wand = weapon(3)
	in_hand = wand
	world.define(wand)
	check(world.load_state(bytes), "it to load")
	world.step()
	same([wand.strike.amount, world.get_events().hit_damage[0]], [3.0, 10.0])


func test_what_the_game_does_not_have_is_made() -> void:
	var far: Node2D = with(node_at(Vector2(900, 9)), {name = "Far"})
	var slime := mortal(5, {look = ThrongLook.new(), steering = ThrongSteering.seek(far)})
	var frame: Texture2D = with(AtlasTexture.new(), {atlas = square(Color.RED), region = Rect2(0, 0, 8, 8)})
	slime.look.sprite_frames = SpriteFrames.new()
	slime.look.sprite_frames.add_frame(&"default", frame)
	slime.vitals.splits_into = slime
	world.spawn(slime, Vector2(9, 9))
	world.step(3)
	var bytes := world.save_state()
	var before := world.state_hash()
	slime.vitals.splits_into = null
	world.reset()
	check(world.load_state(bytes), "it to load")
	var made := world.get_kind(world.read(everyone).kinds[0])
	world.update_drawing()
	same([world.state_hash(), world.get_stats().drawn], [before, 1])
	same([made == slime, made.vitals.splits_into == made, made.steering.target], [false, true, far])
	same(made.look.sprite_frames.get_frame_texture(&"default", 0).get_image().get_pixel(1, 1), Color.RED)
	made.vitals.splits_into = null


func test_a_resource_from_a_file_takes_its_saved_values() -> void:
	var path := "res://tests/upgraded.tres"
	same(ResourceSaver.save(weapon(1), path), OK)
	var bytes := save_with(load(path), weapon(2))
	var from_file: ThrongWeapon = load(path)
	DirAccess.remove_absolute(path)
	same(from_file.strike.amount, 1.0)
	check(world.load_state(bytes), "it to load")
	same([from_file.strike.amount, world.id_of(from_file)], [10.0, 0])


func test_a_load_and_a_restore_undo_upgrades() -> void:
	var man := mortal(10, {layers = PLAYER})
	man.weapons = [weapon(1)]
	var first := man.weapons[0]
	var magnet := ThrongMagnet.new()
	var agent := join(with(node_at(Vector2.ZERO), {name = "Hero"}), {kind = man, magnet = magnet})
	world.spawn(kind(), Vector2(50, 0))
	world.step()
	var snapshot := ThrongSnapshot.new()
	world.snapshot(snapshot)
	var bytes := world.save_state()
	var hashes := [world.state_hash()]
	world.step(5)
	hashes.append(world.state_hash())
	for rewind: Callable in [world.restore.bind(snapshot), world.load_state.bind(bytes), world.restore.bind(snapshot)]:
		first.strike.amount = 5
		man.weapons.append(weapon(7))
		man.vitals = null
		with(agent, {kind = mortal(99), magnet = null})
		world.step(2)
		first.set_cooldown(3)
		check(rewind.call(), "it to go back")
		same([agent.kind, agent.magnet, man.weapons, man.vitals.health], [man, magnet, [first], 10.0])
		same([first.strike.amount, first.cooldown, world.state_hash()], [1.0, 0.0, hashes[0]])
		world.step(5)
		same(world.state_hash(), hashes[1])


func test_a_refused_load_leaves_the_resources_alone() -> void:
	var path := "res://tests/lost.tres"
	same(ResourceSaver.save(square(Color.RED), path), OK)
	world.spawn(kind({look = with(ThrongLook.new(), {sheet = load(path)})}), Vector2.ZERO)
	whip = weapon(1)
	var bytes := save_with(whip, weapon(2))
	DirAccess.remove_absolute(path)
	whip.strike.amount = 3
	refused("needs res://tests/lost.tres", world.load_state.bind(bytes))
	same(whip.strike.amount, 3.0)
