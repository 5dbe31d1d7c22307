@tool
extends EditorExportPlugin
## Compiles each shop into an export, adds the notices, and leaves the editor's scripts out.

const Libraries := preload("libraries.gd")
const ProjectFiles := preload("project_files.gd")

var _addon: String = (get_script() as Script).resource_path.get_base_dir().get_base_dir()


## Plugins take their turns by name, and this must come before GDScript's.
func _get_name() -> String:
	return "Addon: Tradepost"


func _export_begin(features: PackedStringArray, _is_debug: bool, path: String, _flags: int) -> void:
	var is_pack: bool = path.get_extension() == "pck"
	var lacking: String = "" if is_pack else Libraries.lacking(_addon, features)
	if lacking:
		_fail(lacking)
		return
	ProjectFiles.retype(ProjectFiles.find())
	var notices: String = _addon.path_join("bin/NOTICES.txt")
	add_file(notices, FileAccess.get_file_as_bytes(notices), false)
	# On a desktop, players can also read them beside the game.
	if "pc" in features and path.get_extension() not in ["pck", "zip", "dmg"]:
		DirAccess.copy_absolute(notices, path.get_base_dir().path_join("NOTICES-tradepost.txt"))


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path.begins_with(_addon.path_join("editor/")):
		skip()
	elif TradepostLoader.is_shop(path):
		_compile(path)


## The compiled shop takes the place of its file, so scenes and [code]load()[/code] find it.
func _compile(path: String) -> void:
	var catalog := TradepostCatalog.read(path)
	var compiled: Variant = catalog.get_rules().compile()
	var problems: Array = [] if compiled is PackedByteArray else compiled
	for problem: Dictionary in problems + catalog.get_problems():
		_fail(TradepostCatalog.explain(problem))
	if compiled is PackedByteArray:
		skip()
		add_file(path, compiled as PackedByteArray, false)


func _fail(message: String) -> void:
	var level := EditorExportPlatform.EXPORT_MESSAGE_ERROR
	get_export_platform().add_message(level, "Tradepost", message)
	# A message alone does not stop an export, but a library that cannot be copied does.
	add_shared_object(_addon.path_join("stopped-by-the-error-above"), [], "")
