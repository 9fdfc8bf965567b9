extends SceneTree
## Runs each test_ method of each file in a folder. A test fails if it leaves an error that it did not expect.
##   godot --headless --fixed-fps 60 --path PROJECT --script tests/run.gd -- headless

const Case := preload("case.gd")
const Errors := preload("errors.gd")

var errors := Errors.new()
var passed := 0
var failed := 0


func _initialize() -> void:
	OS.add_logger(errors)
	await process_frame
	var folder := "res://tests/" + OS.get_cmdline_user_args()[0]
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			await run_file(folder.path_join(file))
	print("%d passed, %d failed" % [passed, failed])
	OS.remove_logger(errors)
	quit(0 if passed > 0 and failed == 0 else 1)


func run_file(path: String) -> void:
	var script: GDScript = load(path)
	if not script or not script.can_instantiate():
		judge(path, false)
		return
	for method in script.get_script_method_list():
		if method.name.begins_with("test_"):
			var test: Case = script.new()
			test.errors = errors.messages
			test.warnings = errors.warnings
			root.add_child(test)
			await test.call(method.name)
			var has_checked := test.checks > 0
			test.free()
			judge("%s %s" % [path.get_file(), method.name], has_checked)


func judge(title: String, has_checked: bool) -> void:
	if has_checked and errors.messages.is_empty():
		passed += 1
		print("ok      ", title)
	else:
		failed += 1
		print("FAILED  ", title, " ", errors.messages)
	errors.messages.clear()
	errors.warnings.clear()
