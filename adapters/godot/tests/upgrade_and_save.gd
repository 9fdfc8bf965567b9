extends SceneTree
## Plays the game in upgrader.gd, and prints its save. The tests run it as another process.

const Upgrader := preload("upgrader.gd")


func _initialize() -> void:
	await process_frame
	var game := Upgrader.new()
	root.add_child(game)
	game.play()
	print("\nsave ", game.world.save_state().hex_encode())
	quit()


## It needs `godot` on the PATH, as project.sh does.
static func in_another_process() -> PackedByteArray:
	var output := []
	var arguments := ["--headless", "--path", ProjectSettings.globalize_path("res://")]
	OS.execute("godot", arguments + ["--script", "tests/upgrade_and_save.gd"], output)
	var printed: String = output[0]
	return printed.get_slice("\nsave ", 1).get_slice("\n", 0).strip_edges().hex_decode()
