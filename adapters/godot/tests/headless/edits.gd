extends "../fight.gd"
## An edit of a Resource reaches the world, however it is made.


## Its own script sets its properties by their setters, and not through `Object.set`.
class Sword:
	extends ThrongWeapon

	func slow_down() -> void:
		cooldown = 9


func test_a_kinds_contact_is_its_own() -> void:
	var biter := kind({contact = bite(3), collides = 0})
	world.spawn(kind({layers = PLAYER, collides = 0}), Vector2.ZERO)
	world.spawn(biter, Vector2(5, 0))
	world.spawn(kind({collides = 0}), Vector2(-5, 0))
	same(hits(), [3.0])
	biter.contact.damage.amount = 10
	same(hits(), [10.0])
	check(world.define(biter.contact) >= 0, "define to work")
	same(hits(), [10.0])
	biter.contact = null
	same(hits(), [])


func test_a_contact_holds_for_all_until_a_kind_has_it() -> void:
	var rule := bite(3)
	world.define(rule)
	world.spawn(kind({layers = PLAYER, collides = 0}), Vector2.ZERO)
	world.spawn(kind({collides = 0}), Vector2(-5, 0))
	rule.damage.amount = 4
	same(hits(), [4.0])
	world.spawn(kind({contact = rule, collides = 0}), Vector2(5, 0))
	same(hits(), [4.0])


func test_the_damage_of_a_weapons_projectile() -> void:
	var wand := sword(0)
	with(wand, {strike = null, projectile = with(ThrongProjectile.new(), {speed = 6000, damage = ThrongDamage.of(1)})})
	world.arm(world.spawn(kind({layers = PLAYER}), Vector2.ZERO), wand)
	world.spawn(kind(), Vector2(50, 0))
	same(hits(2), [1.0])
	wand.projectile.damage.amount = 7
	same(hits(2).back(), 7.0)
	wand.projectile.damage = ThrongDamage.of(9)
	world.define(wand.projectile)
	same(hits(2).back(), 9.0)


func test_lists_that_are_edited_in_place_and_parts_that_are_shared() -> void:
	var knight := kind({layers = PLAYER})
	world.spawn(knight, Vector2.ZERO)
	var dummy := world.spawn(kind(), Vector2(50, 0))
	knight.weapons.append(sword(1))
	same(hits(), [1.0])
	knight.weapons.append(with(sword(0), {strike = knight.weapons[0].strike}))
	knight.weapons[1].strike.amount = 2
	same(hits(), [2.0, 2.0])
	knight.weapons[0].strike.effects.append(ThrongEffect.of(ThrongEffect.KIND_SLOW, 0.5, 9))
	knight.weapons[1] = sword(5)
	same([hits(), world.read(dummy).statuses[0]], [[2.0, 5.0], ThrongEffect.STATUSES_SLOW])
	knight.weapons.clear()
	same(hits(), [])


func test_setters_and_scripts_of_its_own() -> void:
	var blade: Sword = with(Sword.new(), {aim = ThrongAim.within(99, ENEMIES), strike = ThrongDamage.of(1), cooldown = 0})
	world.arm(world.spawn(kind({layers = PLAYER}), Vector2.ZERO), blade)
	world.spawn(kind(), Vector2(50, 0))
	blade.strike.set_amount(2)
	same(hits(2), [2.0, 2.0])
	blade.slow_down()
	same(hits(5), [2.0])


func test_a_call_sees_the_edits_before_it() -> void:
	var ogre := mortal(100)
	var first := world.spawn(ogre, Vector2.ZERO)
	ogre.vitals.armor = 4
	world.damage(first, 5)
	same(world.read(first).health[0], 99.0)
	ogre.set_radius(20)
	same(world.read(world.spawn(ogre, Vector2(99, 0))).radii[0], 20.0)


func test_a_bad_value_is_one_error_and_the_last_good_one_stays() -> void:
	var knight := kind({layers = PLAYER})
	knight.weapons = [sword(1), sword(1)]
	var shared := knight.weapons[0].strike
	knight.weapons[1].strike = shared
	var agent := world.spawn(knight, Vector2.ZERO)
	world.spawn(kind(), Vector2(50, 0))
	shared.amount = -1
	refused("in the ThrongWeapon: the amount of damage is -1", world.step.bind(3), false)
	knight.radius = 9
	same([hits(), world.read(agent).radii[0]], [[1.0, 1.0], 9.0])
	refused("damage is -1", world.define.bind(knight.weapons[0]))
	shared.amount = 2
	same(hits(), [2.0, 2.0])
	knight.parent = knight
	refused("own ancestor", world.spawn.bind(knight, Vector2(900, 0)), false)
	same(world.count(knight), 2)
	knight.parent = null


func test_an_edit_that_waits_for_the_scene() -> void:
	var bat := kind()
	var agent := world.spawn(bat, Vector2.ZERO)
	bat.steering = ThrongSteering.seek()
	refused("no goal", world.step.bind(3), false)
	world.goal = node_at(Vector2(900, 0))
	world.step(5)
	check(world.position_of(agent).x > 0, "it to set off")
	world.goal.free()
	bat.radius = 3
	same(world.read(agent).radii[0], 3.0)


func test_each_world_follows_a_shared_resource() -> void:
	var other: ThrongWorld2D = with(ThrongWorld2D.new(), {name = "Other"})
	add_child(other)
	var bat := kind()
	for each: ThrongWorld2D in [world, other]:
		each.spawn(bat, Vector2.ZERO)
	bat.radius = 3
	same([world.read(bat).radii[0], other.read(bat).radii[0]], [3.0, 3.0])


func test_an_edit_that_is_undone_changes_nothing() -> void:
	var knight := mortal(9, {layers = PLAYER, contact = bite(1), behavior = ThrongBehavior.new()})
	knight.behavior.states = [state("rest", {attack = sword(1, 1.0)})]
	knight.weapons = [sword(1, 1.0)]
	world.spawn(knight, Vector2.ZERO)
	world.spawn(kind(), Vector2(50, 0))
	world.step(3)
	var before := world.state_hash()
	knight.weapons.append(null)
	knight.vitals = knight.vitals.duplicate()
	knight.behavior = knight.behavior.duplicate(true)
	same(world.state_hash(), before)


## A class that is declared in any other way would be deaf to edits, and left out of saves.
func test_every_resource_is_watched() -> void:
	for type in ClassDB.get_inheriters_from_class("Resource"):
		if type.begins_with("Throng"):
			var resource: Resource = ClassDB.instantiate(type)
			var holder := kind({steering = ThrongSteering.idle()})
			holder.steering.target = resource
			world.define(holder)
			var bytes := world.save_state()
			var before := {}
			for property in ClassDB.class_get_property_list(type, true):
				if property.type in [TYPE_INT, TYPE_FLOAT]:
					before[property.name] = resource.get(property.name)
					resource.set(property.name, 77)
			check(world.load_state(bytes), "it to load")
			for property: String in before:
				same([type, property, resource.get(property)], [type, property, before[property]])
