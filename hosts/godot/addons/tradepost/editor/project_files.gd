@tool
extends RefCounted
## Finds a project's TOML files, and sets how Godot imports the files that shops use.


## Every TOML file and compiled shop. It reads the folders, so it also works before Godot's scan.
static func find(folder: String = "res://") -> PackedStringArray:
	var paths := PackedStringArray()
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return paths
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension().to_lower() in TradepostLoader.EXTENSIONS:
			paths.append(folder.path_join(file))
	for inner: String in DirAccess.get_directories_at(folder):
		if not inner.begins_with("."):
			paths.append_array(find(folder.path_join(inner)))
	return paths


## One of a file's import settings, or an empty text.
static func setting(path: String, key: String) -> String:
	var settings := ConfigFile.new()
	settings.load(path + ".import")
	return settings.get_value("remap", key, "")


## Keeps Godot from taking a shop's CSV tables for translations.
static func skip_tables(catalog: TradepostCatalog) -> void:
	for file: String in catalog.files:
		var table: String = catalog.locate(file)
		var is_table: bool = (
			file.get_extension().to_lower() == "csv" and catalog.files[file] != null
		)
		if is_table and setting(table, "importer") in ["", "csv_translation"]:
			var settings := ConfigFile.new()
			settings.set_value("remap", "importer", "skip")
			settings.save(table + ".import")


## Godot remembers a shop as plain text if it saw the file before the add-on, as in a fresh
## checkout. An export would leave such a shop out.
static func retype(paths: PackedStringArray) -> void:
	var project: EditorFileSystem = EditorInterface.get_resource_filesystem()
	for path: String in paths:
		if project.get_file_type(path) == "TextFile" and TradepostLoader.is_shop(path):
			project.update_file(path)


## Removes an [code].import[/code] file of version 0.1, or Godot would go on loading its stale copy.
static func migrate(path: String) -> void:
	if setting(path, "importer") != "tradepost.shop":
		return
	# Scenes refer to a shop by this id.
	var uid: String = setting(path, "uid")
	if uid and TradepostLoader.is_shop(path):
		FileAccess.open(path + ".uid", FileAccess.WRITE).store_line(uid)
	DirAccess.remove_absolute(path + ".import")
