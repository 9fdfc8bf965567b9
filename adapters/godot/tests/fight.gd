extends "case.gd"
## What the tests of edits share.


func sword(amount: float, cooldown := 0.0) -> ThrongWeapon:
	var parts := {aim = ThrongAim.within(99, ENEMIES), strike = ThrongDamage.of(amount), cooldown = cooldown}
	return with(ThrongWeapon.new(), parts)


func bite(amount: float) -> ThrongContact:
	return with(ThrongContact.new(), {victims = PLAYER, damage = ThrongDamage.of(amount), cooldown = 0})


func state(title: String, properties := {}) -> ThrongState:
	return with(with(ThrongState.new(), {name = title}), properties)


## The damage of each hit in so many steps, least first.
func hits(steps := 1) -> Array:
	var all := []
	for _step in steps:
		world.step()
		all.append_array(world.get_events().hit_damage)
	all.sort()
	return all
