@tool
extends EditorPlugin
## Imports shop files, keeps them up to date with the files that they name, and adds the dock.

const Dock := preload("dock.gd")
const Exporter := preload("exporter.gd")
const Importer := preload("importer.gd")

var _importer := Importer.new()
var _exporter := Exporter.new()
var _dock: Dock
## By each shop's path, the time of each of its files when they were last compared.
var _stamps: Dictionary[String, Dictionary] = {}


func _enter_tree() -> void:
	_dock = Dock.new()
	_exporter.beginning.connect(refresh)
	add_import_plugin(_importer)
	add_export_plugin(_exporter)
	add_control_to_bottom_panel(_dock, "Tradepost")
	var timer := Timer.new()
	timer.autostart = true
	timer.timeout.connect(refresh)
	add_child(timer)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_find_shops)


func _exit_tree() -> void:
	EditorInterface.get_resource_filesystem().filesystem_changed.disconnect(_find_shops)
	remove_control_from_bottom_panel(_dock)
	remove_export_plugin(_exporter)
	remove_import_plugin(_importer)
	_exporter.beginning.disconnect(refresh)
	_dock.free()
	for timer: Node in get_children():
		timer.queue_free()


func _build() -> bool:
	refresh()
	return true


## Imports again each shop of which a file has changed. Godot itself watches only the shop file.
func refresh() -> void:
	var project: EditorFileSystem = EditorInterface.get_resource_filesystem()
	if (
		project.is_scanning()
		or project.has_method(&"is_importing") and project.call(&"is_importing")
	):
		return
	if _stamps.is_empty():
		_find_shops()
	var stale := PackedStringArray(_stamps.keys().filter(_is_stale))
	if not stale.is_empty():
		project.reimport_files(stale)


func _find_shops() -> void:
	var paths: PackedStringArray = _shops_in(
		EditorInterface.get_resource_filesystem().get_filesystem()
	)
	var known: Dictionary[String, Dictionary] = _stamps
	_stamps = {}
	for path: String in paths:
		_stamps[path] = known.get(path, {})
	_dock.set_shops(paths)


func _shops_in(folder: EditorFileSystemDirectory) -> PackedStringArray:
	var paths := PackedStringArray()
	for at: int in folder.get_file_count():
		var path: String = folder.get_file_path(at)
		if path.get_extension() == "toml" and Importer.is_shop(path):
			var is_ours: bool = folder.get_file_type(at) == &"Resource"
			if _is_new(path) or is_ours and folder.get_file_import_is_valid(at):
				paths.append(path)
	for at: int in folder.get_subdir_count():
		paths.append_array(_shops_in(folder.get_subdir(at)))
	return paths


## Godot lists as plain text a file that was there before the plugin was enabled.
func _is_new(path: String) -> bool:
	return FileAccess.file_exists(path) and not FileAccess.file_exists(path + ".import")


func _is_stale(path: String) -> bool:
	if _is_new(path):
		return true
	var stamps: Dictionary = _stamps[path]
	var is_unchanged := func(file: String) -> bool: return stamps[file] == _stamp(file)
	if (
		not FileAccess.file_exists(path)
		or not stamps.is_empty() and stamps.keys().all(is_unchanged)
	):
		return false
	var catalog := (
		ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE) as TradepostCatalog
	)
	if catalog == null:
		return false
	var is_stale: bool = catalog.source != path
	stamps.clear()
	for file: String in catalog.files:
		var whole: String = catalog.locate(file)
		var is_there: bool = FileAccess.file_exists(whole)
		stamps[whole] = _stamp(whole)
		var bytes: Variant = FileAccess.get_file_as_bytes(whole) as Variant if is_there else null
		is_stale = is_stale or bytes != catalog.files[file]
	# A shop that is imported again can name other files.
	if is_stale:
		stamps.clear()
	return is_stale


## Times are whole seconds, so a file from this very second may yet change unseen.
func _stamp(file: String) -> int:
	var time: int = FileAccess.get_modified_time(file) if FileAccess.file_exists(file) else 0
	return time if time < Time.get_unix_time_from_system() - 1.0 else -Time.get_ticks_usec()
