@tool
extends EditorImportPlugin
## Makes a catalog of a shop file, with the bytes of every file that it names.


## Other TOML files, such as skins, have no `format`.
static func is_shop(path: String) -> bool:
	var text: String = FileAccess.get_file_as_bytes(path).get_string_from_ascii()
	var is_wide: bool = text.length() < 4
	return (
		is_wide or RegEx.create_from_string("format\\s*=|\\[(vendor|currency)").search(text) != null
	)


func _get_importer_name() -> String:
	return "tradepost.shop"


func _get_visible_name() -> String:
	return "Tradepost Shop"


func _get_recognized_extensions() -> PackedStringArray:
	return ["toml"]


func _get_save_extension() -> String:
	return "res"


func _get_resource_type() -> String:
	return "Resource"


func _get_priority() -> float:
	return 0.9


## Before Godot takes a shop's table for a file of translations.
func _get_import_order() -> int:
	return IMPORT_ORDER_DEFAULT - 1


func _can_import_threaded() -> bool:
	return false


func _get_preset_count() -> int:
	return 0


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return []


func _import(
	path: String, into: String, _options: Dictionary, _variants: Array[String], _made: Array[String]
) -> Error:
	if not is_shop(path):
		return ResourceSaver.save(Resource.new(), into + ".res")
	var catalog := TradepostCatalog.read(path)
	# A shop with errors is still saved, so that the files which would mend it are watched.
	for problem: Dictionary in catalog.get_problems():
		push_error(TradepostCatalog.explain(problem))
	for file: String in catalog.files:
		if file.get_extension().to_lower() == "csv" and catalog.files[file] != null:
			_leave_alone(catalog.locate(file))
	return ResourceSaver.save(catalog, into + ".res", ResourceSaver.FLAG_COMPRESS)


func _leave_alone(table: String) -> void:
	var settings := ConfigFile.new()
	settings.load(table + ".import")
	if settings.get_value("remap", "importer", "csv_translation") == "csv_translation":
		settings.clear()
		settings.set_value("remap", "importer", "skip")
		settings.save(table + ".import")
