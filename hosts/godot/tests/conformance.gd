extends "suite.gd"
## Plays the conformance scripts through the node's methods. The second argument is their folder.


func test_each_script_ends_on_its_hash() -> bool:
	var folder: String = OS.get_cmdline_user_args()[1]
	var pinned: String = FileAccess.get_file_as_string(folder.path_join("hashes.txt"))
	same(pinned.is_empty(), false)
	for line: String in pinned.split("\n", false):
		var words: PackedStringArray = line.split(" ")
		var run_seed: int = 0
		for digit: String in words[1]:
			run_seed = run_seed * 10 + int(digit)
		var shop: TradepostShop = bundled(words[0], run_seed)
		var script: String = FileAccess.get_file_as_string(folder.path_join(words[0] + ".txt"))
		for statement: String in script.split("\n", false):
			_run(shop, Array(statement.get_slice("#", 0).split(" ", false)))
		same([words[0], shop.get_state_hash()], [words[0], words[2]])
	return true


func test_the_node_has_every_command_and_event_of_the_protocol() -> bool:
	var schema: String = FileAccess.get_file_as_string(OS.get_cmdline_user_args()[2])
	var shop: TradepostShop = bundled("cards")
	var tags := RegEx.create_from_string('"(command|event)": {[^}]*"const": "(\\w+)"')
	same(tags.search_all(schema).size() >= 41, true)
	for found: RegExMatch in tags.search_all(schema):
		var word: String = found.get_string(2)
		var has: Callable = shop.has_method if found.get_string(1) == "command" else shop.has_signal
		same([word, has.call(word)], [word, true])
	return true


func _run(shop: TradepostShop, words: Array) -> void:
	if words.is_empty() or words[0] in ["look", "why", "hash"]:
		return
	var verb: String = words.pop_front()
	var at: int = words.find("at")
	var values: Array = words.slice(0, at if at >= 0 else words.size()).map(_value)
	var place: PackedStringArray = str(values[0] if values else "").split("/")
	if place.size() == 2 or verb == "lock":
		values = [place[0], int(place[1]) if place.size() == 2 else 0] + values.slice(1)
		verb = "buy_slot" if verb == "buy" else verb
	if at >= 0:
		values += [1] if verb != "reroll" and values.size() == place.size() else []
		values.append(int(words[at + 1] as String))
	if words.has("confirm"):
		values = [values[0], 1, -1, true]
	if verb == "basket":
		var lines: Array[Dictionary] = []
		lines.assign(Array(" ".join(words).split(" + ")).map(_line))
		values = [lines]
	var names: Dictionary = {"next": "next_visit", "set": "set_variable", "allow": "set_also_buys"}
	shop.callv(names.get(verb, verb) as String, values)


func _value(word: String) -> Variant:
	if word in ["off", "confirm"]:
		return word == "confirm"
	if word.contains("."):
		return float(word)
	return int(word.trim_prefix("@")) as Variant if word.trim_prefix("@").is_valid_int() else word


func _line(text: String) -> Dictionary:
	var words: PackedStringArray = (text + " 1").split(" ")
	return {"command": words[0], "item": words[1], "quantity": int(words[2])}
