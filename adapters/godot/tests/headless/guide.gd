extends "../case.gd"
## The guide, as the zip has it.

const ADDON := "res://addons/throng"


func pages(folder: String) -> Array:
	var files := Array(DirAccess.get_files_at(folder)).filter(func(file: String) -> bool: return file.ends_with(".md"))
	return files.map(func(file: String) -> String: return folder.path_join(file))


## What each match of a pattern's group is, outside blocks of code.
func found(pattern: String, page: String) -> Array:
	var prose := RegEx.create_from_string("(?s)```.*?```").sub(FileAccess.get_file_as_string(page), "", true)
	var matches := RegEx.create_from_string(pattern).search_all(prose)
	return matches.map(func(each: RegExMatch) -> String: return each.get_string(1))


func anchor_of(heading: String) -> String:
	return RegEx.create_from_string("[^\\w -]").sub(heading.to_lower(), "", true).replace(" ", "-")


## The first page's first block is a whole script. Each block of another page is run as a method of it.
func test_its_code_runs() -> void:
	get_window().size = Vector2i(1280, 720)
	var first := guide("gdscript", ADDON + "/GUIDE.md")
	same(first.size(), 1)
	var count := 0
	for page: String in pages(ADDON + "/godot"):
		var blocks := guide("gdscript", page)
		if page.ends_with("cookbook.md") or blocks.is_empty():
			continue
		var script := GDScript.new()
		script.source_code = first[0]
		for place in blocks.size():
			script.source_code += "\nfunc block_%d() -> void:\n%s" % [place, blocks[place].indent("\t")]
		same(script.reload(), OK)
		var game: Node2D = script.new()
		add_child(game)
		await frames(2)
		game.world.update_drawing()
		same(game.world.get_stats().drawn, 10000)
		for place in blocks.size():
			game.call("block_%d" % place)
			game.world.step(2)
		game.free()
		count += blocks.size()
	check(count >= 12, "the pages' code to be found")


func test_every_link_leads_into_the_zip() -> void:
	var unreached := pages(ADDON + "/godot")
	check(unreached.size() > 5, "the pages to be packed")
	for page: String in pages(ADDON) + unreached:
		for link: String in found("\\]\\(([^)]*)\\)", page):
			var file := link.get_slice("#", 0)
			var target := page.get_base_dir().path_join(file).simplify_path() if file else page
			check(target.begins_with(ADDON) and FileAccess.file_exists(target), "%s, for %s" % [target, page])
			if "#" in link:
				check(link.get_slice("#", 1) in found("(?m)^#+ (.*)$", target).map(anchor_of), link + ", for " + page)
			unreached.erase(target)
	same(unreached, [])
