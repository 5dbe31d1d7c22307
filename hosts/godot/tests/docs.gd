extends "suite.gd"
## Runs the samples of the page that the second argument names.


func test_each_script_works_with_the_pages_shop() -> bool:
	var page: String = FileAccess.get_file_as_string(OS.get_cmdline_user_args()[1])
	var blocks := RegEx.create_from_string("(?s)```(\\w+)\\n(.*?) *```")
	var left: Array[int] = []
	var last: String
	for block: RegExMatch in blocks.search_all(page):
		var text: String = block.get_string(2).dedent()
		if block.get_string(1) == "toml":
			FileAccess.open("user://shop.toml", FileAccess.WRITE).store_string(text)
			continue
		if "get_instances" in text:
			_repair(last + text)
			continue
		last = text + "\n"
		var script := GDScript.new()
		script.source_code = text if text.begins_with("extends") else "extends Control\n" + text
		same(script.reload(), OK)
		var scene: Control = script.new()
		var shop := TradepostShop.new()
		shop.name = "Shop"
		shop.catalog = TradepostCatalog.read("user://shop.toml")
		scene.add_child(shop)
		add_child(scene)
		same(shop.player != null and shop.begin() or shop.get_vendor() == "smith", true)
		same(shop.buy("lamp"), true)
		left.append(scene.get(&"gold") if shop.player != null else shop.get_money())
	same(left, [60, 60])
	return true


## The sample of gear adds to the one before it.
func _repair(text: String) -> void:
	var script := GDScript.new()
	script.source_code = "extends Node\n" + text
	same(script.reload(), OK)
	var scene: Node = script.new()
	var shop: TradepostShop = bundled("forge")
	shop.name = "Shop"
	shop.reparent(scene)
	add_child(scene)
	same(shop.visit("smith") and shop.service("repair", 7001) and not shop.sell("sword"), true)
	var sword: Dictionary = scene.get(&"gear")[7001]
	same([scene.get(&"gold"), sword.traits[0].value, sword.data.name], [63, 10, "Biter"])
