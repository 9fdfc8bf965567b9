extends SceneTree
## Prints what scripts and saved scenes can depend on, for comparing with api/godot.txt.

## The add-on's own, which no script can use.
const INTERNAL: Array[String] = [
	"ThrongEditorPlugin", "ThrongInspectorPlugin", "ThrongListener", "ThrongPreview", "ThrongWatcher"
]


func _init() -> void:
	var lines := PackedStringArray()
	for type: String in ClassDB.get_class_list():
		if type.begins_with("Throng") and type not in INTERNAL:
			for member: String in members_of(type):
				lines.append("%s %s" % [type, member])
	lines.sort()
	print("\n".join(lines))
	quit()


func members_of(type: String) -> PackedStringArray:
	var members := PackedStringArray(["extends " + ClassDB.get_parent_class(type)])
	for method: Dictionary in ClassDB.class_get_method_list(type, true):
		var returned: Dictionary = method["return"]
		var title: String = method.name
		if not title.begins_with("_"):
			members.append("func %s -> %s" % [signature(method), type_of(returned)])
	for event: Dictionary in ClassDB.class_get_signal_list(type, true):
		members.append("signal " + signature(event))
	var fresh: Object = ClassDB.instantiate(type) if ClassDB.can_instantiate(type) else null
	for property: Dictionary in ClassDB.class_get_property_list(type, true):
		if not property.usage & (PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP):
			var initial := " = " + var_to_str(fresh.get(property.name)) if fresh else ""
			members.append("var %s: %s%s" % [property.name, type_of(property), initial])
	if fresh is Node:
		fresh.free()
	for constant: String in ClassDB.class_get_integer_constant_list(type, true):
		var value := ClassDB.class_get_integer_constant(type, constant)
		members.append("const %s = %d" % [constant, value])
	return members


func signature(method: Dictionary) -> String:
	var arguments := PackedStringArray()
	for argument: Dictionary in method.args:
		arguments.append("%s: %s" % [argument.name, type_of(argument)])
	var defaults: Array = method.default_args
	for place in defaults.size():
		arguments[arguments.size() - defaults.size() + place] += " = " + var_to_str(defaults[place])
	return "%s(%s)" % [method.name, ", ".join(arguments)]


func type_of(value: Dictionary) -> String:
	var object: String = value["class_name"]
	var type: int = value.type
	if type == TYPE_NIL:
		return "Variant" if value.usage & PROPERTY_USAGE_NIL_IS_VARIANT else "void"
	return object if object else type_string(type)
