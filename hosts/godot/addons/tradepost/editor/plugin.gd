@tool
extends EditorPlugin
## Keeps the editor's shops up to date with their files, and adds the dock and the exporter.

const Dock := preload("dock.gd")
const Exporter := preload("exporter.gd")
const ProjectFiles := preload("project_files.gd")

var _exporter := Exporter.new()
var _dock: Dock
## By each shop's path, the time of each of its files when the shop was last read.
var _stamps: Dictionary[String, Dictionary] = {}


func _enter_tree() -> void:
	_dock = Dock.new()
	add_export_plugin(_exporter)
	add_control_to_bottom_panel(_dock, "Tradepost")
	var timer := Timer.new()
	timer.autostart = true
	timer.timeout.connect(_refresh)
	add_child(timer)
	var project: EditorFileSystem = EditorInterface.get_resource_filesystem()
	project.filesystem_changed.connect(_find_shops)
	# A shop's tables must be marked before Godot imports them.
	project.resources_reimporting.connect(_find_shops.unbind(1))
	_find_shops()


func _exit_tree() -> void:
	var project: EditorFileSystem = EditorInterface.get_resource_filesystem()
	project.filesystem_changed.disconnect(_find_shops)
	project.resources_reimporting.disconnect(_find_shops.unbind(1))
	remove_control_from_bottom_panel(_dock)
	remove_export_plugin(_exporter)
	_dock.free()
	for timer: Node in get_children():
		timer.queue_free()


func _find_shops() -> void:
	var known: Dictionary[String, Dictionary] = _stamps
	_stamps = {}
	for path: String in ProjectFiles.find():
		ProjectFiles.migrate(path)
		if TradepostLoader.is_shop(path):
			_stamps[path] = known.get(path, {})
			_read_if_changed(path)
	_dock.set_shops(_stamps.keys())


## Godot itself watches none of the files that a shop names.
func _refresh() -> void:
	var shops: Array = _stamps.keys().filter(FileAccess.file_exists)
	for path: String in shops:
		_read_if_changed(path)
	if not EditorInterface.get_resource_filesystem().is_scanning():
		ProjectFiles.retype(shops)


func _read_if_changed(path: String) -> void:
	var stamps: Dictionary = _stamps[path]
	var is_unchanged := func(file: String) -> bool: return stamps[file] == _stamp(file)
	if not stamps.is_empty() and stamps.keys().all(is_unchanged):
		return
	# The one that open scenes use is reloaded in place.
	var catalog := ResourceLoader.get_cached_ref(path) as TradepostCatalog
	if catalog == null:
		catalog = TradepostCatalog.read(path)
	else:
		catalog.reload()
	ProjectFiles.skip_tables(catalog)
	stamps.clear()
	for file: String in catalog.files:
		stamps[catalog.locate(file)] = _stamp(catalog.locate(file))
	if stamps.values().min() >= 0:
		for problem: Dictionary in catalog.get_problems():
			push_error(TradepostCatalog.explain(problem))


## Times are whole seconds, so a file from this very second may yet change unseen. Such a file
## gets a stamp below 0 that never matches, and its errors are told when it is read again.
func _stamp(file: String) -> int:
	var time: int = FileAccess.get_modified_time(file) if FileAccess.file_exists(file) else 0
	var is_fresh: bool = absf(Time.get_unix_time_from_system() - time) <= 1.0
	return -Time.get_ticks_usec() if is_fresh else time
