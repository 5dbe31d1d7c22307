extends "suite.gd"
## What the add-on does with a project's files, in the editor's binary and in an export.

const OWN: String = "res://own/settings.toml"


func test_a_games_own_toml_is_left_alone() -> bool:
	same(FileAccess.get_file_as_string(OWN), "format = 2\ndate_format = 'ymd'\n")
	same(FileAccess.get_file_as_string("res://own/kept.toml"), "kept = true\n")
	same(ResourceLoader.exists(OWN), false)
	same(FileAccess.file_exists("res://own/secret.toml"), OS.has_feature("editor"))
	same(FileAccess.file_exists("res://own/kept_secret.toml"), OS.has_feature("editor"))
	return true


func test_an_export_has_compiled_shops_and_notices() -> bool:
	var start: PackedByteArray = FileAccess.get_file_as_bytes("res://demo/smithy/shop.toml")
	same(start.get_string_from_ascii() == "Tradepost", OS.has_feature("template"))
	same(FileAccess.file_exists("res://demo/smithy/items.csv"), OS.has_feature("editor"))
	same("Inter" in FileAccess.get_file_as_string("res://addons/tradepost/bin/NOTICES.txt"), true)
	return true


func test_a_compiled_shop_loads_with_its_art() -> bool:
	var catalog: TradepostCatalog = load("res://own/built.tpshop")
	same(catalog.get_problems(), [])
	same(catalog.get_item("sword").get_texture() != null, true)
	return true


func test_a_shop_that_the_last_release_imported_keeps_its_id() -> bool:
	same((load("uid://b1d2yj3k4l5m6") as TradepostCatalog).has_item("old"), true)
	return true


func test_a_shop_loads_on_another_thread() -> bool:
	ResourceLoader.load_threaded_request("res://mossgate/shop.toml")
	var catalog: TradepostCatalog = ResourceLoader.load_threaded_get("res://mossgate/shop.toml")
	same(catalog.get_problems(), [])
	var thread := Thread.new()
	thread.start(TradepostCatalog.read.bind("res://demo/smithy/shop.toml"))
	same((thread.wait_to_finish() as TradepostCatalog).has_item("dagger"), true)
	return true
