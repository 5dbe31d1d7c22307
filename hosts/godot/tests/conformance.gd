extends "suite.gd"
## Plays the conformance scripts. The arguments are their folder, and the cases for a wallet.


class Wallet:
	var money: Dictionary = {}
	var items: Dictionary = {}
	var copies: Dictionary = {}
	var fault: String = "none"
	var number: int

	func get_money(currency: String) -> int:
		return money.get(currency, 0)

	func get_items() -> Dictionary:
		return items

	func get_instances() -> Array:
		return copies.values() + ([{"id": number, "item": "twin"}] if fault == "twin" else [])

	func has_room(_changes: Array) -> bool:
		return fault != "full"

	func add_money(currency: String, amount: int) -> void:
		money[currency] = get_money(currency) + amount * int(_works())

	func add_items(item: String, count: int) -> void:
		items[item] = items.get(item, 0) + count * int(_works())

	func store(instance: Dictionary) -> void:
		if _works():
			copies["@%d" % instance.id] = instance

	func discard(instance: Dictionary) -> void:
		if _works():
			copies.erase("@%d" % instance.id)

	func held() -> String:
		var all: Dictionary = money.merged(items)
		var each: Array = copies.keys().map(func(id: String) -> String: return id + "=1")
		for id: String in all:
			each += ["%s=%d" % [id, all[id]]] if all[id] != 0 else []
		each.sort()
		return " ".join(each)

	func _works() -> bool:
		number -= 1
		if fault == "throws" and number == -1:
			return (self as Variant).no_such_method()
		return fault == "none" or number != -1


func test_each_script_ends_on_its_hash() -> bool:
	var folder: String = OS.get_cmdline_user_args()[1]
	var pinned: String = FileAccess.get_file_as_string(folder.path_join("hashes.txt"))
	same(pinned.is_empty(), false)
	for line: String in pinned.split("\n", false):
		var words: PackedStringArray = line.split(" ")
		var shop: TradepostShop = bundled(words[0], _seed(words[1]))
		shop.run(FileAccess.get_file_as_string(folder.path_join(words[0] + ".txt")))
		same([words[0], shop.get_state_hash()], [words[0], words[2]])
	return true


func test_a_games_own_wallet_passes_the_cases() -> bool:
	var cases: String = FileAccess.get_file_as_string(OS.get_cmdline_user_args()[2])
	var shop: TradepostShop
	var wallet: Wallet
	for line: String in cases.split("\n", false):
		var fields: PackedStringArray = line.split("\t")
		match fields[0]:
			"shop":
				shop = bundled(fields[1], _seed(fields[2]))
				wallet = Wallet.new()
				shop.player = wallet
			"money", "items":
				wallet.get(fields[0])[fields[1]] = int(fields[2])
			"copy":
				wallet.copies[fields[1]] = JSON.parse_string(fields[2])
			"set":
				shop.set_variable(fields[1], float(fields[2]))
			"allow":
				shop.set_also_buys(fields[1], fields[2])
			"save":
				same(shop.save(), fields[1])
			"try":
				wallet.fault = fields[1]
				wallet.number = int(fields[2])
				var is_done: bool = _call(shop, JSON.parse_string(fields[3]) as Dictionary)
				var result: String = "ok" if is_done else shop.last_refusal
				wallet.fault = "none"
				same([result.replace("bad_player", "error"), wallet.held()], Array(fields.slice(4)))
	return shop != null


## Gives a command through its own method.
func _call(shop: TradepostShop, command: Dictionary) -> bool:
	var is_it := func(it: Dictionary) -> bool: return it.name == command.command
	var method: Dictionary = shop.get_method_list().filter(is_it)[0]
	var values: Array = []
	for at: int in method.args.size():
		var argument: Dictionary = method.args[at]
		var value: Variant = command.get("at" if argument.name == "seen_total" else argument.name)
		if value == null:
			value = method.default_args[at - method.args.size()]
		if value is Array:
			var type: int = TYPE_DICTIONARY if argument.name in ["lines", "traits"] else TYPE_INT
			value = Array(value as Array, type, &"", null)
		values.append(value)
	return shop.callv(method.name as String, values)


## The largest seeds wrap around, as they do in Godot's int.
func _seed(digits: String) -> int:
	var whole: int = 0
	for digit: String in digits:
		whole = whole * 10 + int(digit)
	return whole
