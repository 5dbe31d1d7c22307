extends Node
## Runs each `test_` method of a script, and ends the program with whether all have held.

var _failures: int = 0


func _ready() -> void:
	for method: Dictionary in (get_script() as Script).get_script_method_list():
		var test: String = method.name
		# A script error ends a test early, and so without its `true`.
		if test.begins_with("test_") and not await call(test):
			printerr("FAILED: %s did not reach its end" % test)
			_failures += 1
	print("%s: %s" % [(get_script() as Script).resource_path, "FAILED" if _failures else "passed"])
	get_tree().quit(mini(_failures, 1))


func same(found: Variant, expected: Variant) -> void:
	if typeof(found) != typeof(expected) or found != expected:
		printerr("FAILED: %s is not %s, at %s" % [found, expected, get_stack().slice(1, 2)])
		_failures += 1


func bundled(source: String, run_seed: int = 0) -> TradepostShop:
	var shop := TradepostShop.new()
	var catalog := TradepostCatalog.new()
	catalog.source = source
	shop.catalog = catalog
	shop.run_seed = run_seed
	add_child(shop)
	return shop


func wait(seconds: float) -> void:
	var until: float = Time.get_ticks_msec() + seconds * 1000.0
	while Time.get_ticks_msec() < until:
		await get_tree().process_frame
	await get_tree().process_frame
