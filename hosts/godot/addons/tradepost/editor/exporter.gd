@tool
extends EditorExportPlugin
## Keeps the editor's part of the add-on out of a game, and tells of shops that do not load.

signal beginning

const Importer := preload("importer.gd")


## Plugins take their turns by name, and this must come before GDScript's.
func _get_name() -> String:
	return "Addon: Tradepost"


func _export_begin(
	_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int
) -> void:
	beginning.emit()


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path.begins_with((get_script() as Script).resource_path.get_base_dir() + "/"):
		skip()
	elif path.get_extension() == "toml" and Importer.is_shop(path):
		for problem: Dictionary in TradepostCatalog.read(path).get_problems():
			var level := EditorExportPlatform.EXPORT_MESSAGE_ERROR
			get_export_platform().add_message(level, "Tradepost", TradepostCatalog.explain(problem))
