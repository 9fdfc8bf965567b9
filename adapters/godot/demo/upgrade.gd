extends Resource
## What a level-up can give: a weapon the first time, and a better one after that.

@export var title := ""
@export var text := ""
@export var weapon: ThrongWeapon
## Both go by paths into the weapon, such as "projectile:damage:amount".
@export var adds := {}
@export var factors := {}


## The world follows these edits, and its saves hold them.
func improve() -> void:
	for path: String in adds:
		weapon.set_indexed(path, weapon.get_indexed(path) + adds[path])
	for path: String in factors:
		weapon.set_indexed(path, weapon.get_indexed(path) * factors[path])
