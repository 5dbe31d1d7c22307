extends "suite.gd"
## The shop node, also with a game that misbehaves.

const Hero := preload("res://demo/smithy/hero.gd")


class Clumsy:
	extends Hero
	var mishap: Callable

	func add_items(item: String, count: int) -> void:
		if mishap.call(item):
			super(item, count)


class Loaded:
	extends Hero
	var stored: Dictionary = JSON.parse_string('{"nails": 50}')

	func get_items() -> Dictionary:
		return stored

	func add_items(item: String, count: int) -> void:
		stored[item] += count

	func has_room(_changes: Array) -> bool:
		return false


class Collector:
	extends Hero
	var copies: Array = []

	func get_instances() -> Array:
		return copies

	func store(instance: Dictionary) -> void:
		copies.append(JSON.parse_string(JSON.stringify(instance)))

	func discard(instance: Dictionary) -> void:
		copies = copies.filter(func(it: Dictionary) -> bool: return it.id != instance.id)


func test_a_table_is_imported_with_its_shop_and_a_hero_trades() -> bool:
	var scene: Node = (load("res://demo/smithy/smithy.tscn") as PackedScene).instantiate()
	add_child(scene)
	await wait(0)
	var hero: Hero = scene.get_node("Hero")
	var wares: Node = scene.get_node("Page/Sides/Wares")
	same((wares.get_child(0) as Button).text, "Buy Dagger for 18 (3 left)")
	(wares.get_child(0) as Button).pressed.emit()
	same([hero.gold, hero.bag.dagger], [132, 1])
	var shop: TradepostShop = scene.get_node("Shop")
	same([shop.buy("nails", 3), shop.buy("dagger"), shop.last_refusal], [true, false, "no_room"])
	same([shop.sell("nails", 5), hero.gold], [true, 130])
	same(
		[Array(shop.catalog.get_item("dagger").price), shop.catalog.has_item("daggre")],
		[[18, 18], false]
	)
	return true


func test_a_script_error_leaves_no_trade_half_done() -> bool:
	var shop: TradepostShop = _smithy(Clumsy.new())
	var hero: Clumsy = shop.player
	var before: String = shop.save()
	hero.mishap = func(item: String) -> bool: return item == "nails"
	var lines: Array[Dictionary] = [
		{"command": "sell", "item": "nails"}, {"command": "buy", "item": "dagger"}
	]
	same([shop.basket(lines), shop.last_refusal], [false, "bad_player"])
	if OS.is_debug_build():
		hero.mishap = func(item: Variant) -> bool: return item.no_such_method()
		same(shop.buy("dagger"), false)
	same([hero.gold, hero.bag.nails, hero.bag.has("dagger"), shop.save()], [150, 2, false, before])
	return true


func test_wrong_types_and_missing_methods_are_refused() -> bool:
	var shop: TradepostShop = _smithy(Hero.new())
	var hero: Hero = shop.player
	hero.bag.nails = -1
	same([shop.buy("dagger"), shop.last_refusal, hero.gold], [false, "bad_player", 150])
	hero.free()
	same(shop.buy("dagger"), false)
	var floating := GDScript.new()
	floating.source_code = (
		"func get_money(_c: String) -> float: return 99.5\nfunc get_items() -> Array: return []\n"
		+ "func add_money(_c: String, _a: int) -> void: pass\n"
		+ "func add_items(_i: String, _n: int) -> void: pass"
	)
	floating.reload()
	for player: Object in [RefCounted.new(), floating.new()]:
		shop.player = player
		same(
			[shop.buy("dagger"), shop.last_refusal, shop.get_offers().size()],
			[false, "bad_player", 0]
		)
	same([bundled("nonesuch").begin(), bundled("cards").buy("nonesuch")], [false, false])
	return true


func test_a_bag_from_json_trades_and_nothing_keeps_the_player_at_the_counter() -> bool:
	var hero := Loaded.new()
	var shop: TradepostShop = _smithy(hero)
	same([shop.buy("dagger"), shop.last_refusal, shop.sell("nails")], [false, "no_room", true])
	hero.stored.nails = 0.5
	same([shop.sell("nails"), shop.last_refusal, shop.leave()], [false, "bad_player", true])
	return true


func test_a_missing_file_is_said_to_be_missing() -> bool:
	var problems: Array[Dictionary] = TradepostCatalog.read("user://nope.toml").get_problems()
	same(problems[0].message, "there is no such file or bundled shop")
	return true


func test_a_handler_can_call_the_shop_and_its_signals_come_in_order() -> bool:
	var shop: TradepostShop = bundled("market")
	var told: Array[String] = []
	shop.bought.connect(func(item: String, _n: int, _total: int) -> void: shop.sell(item))
	shop.bought.connect(
		func(item: String, n: int, total: int) -> void: told.append(str(item, n, total))
	)
	shop.sold.connect(func(item: String, _n: int, _total: int) -> void: told.append("sold " + item))
	same([shop.begin(), shop.buy("rope", 2), shop.get_items().rope], [true, true, 1])
	same(told, ["rope214", "sold rope"])
	return true


func test_the_games_own_methods_cannot_trade_in_the_middle_of_a_trade() -> bool:
	var shop: TradepostShop = _smithy(Clumsy.new())
	var hero: Clumsy = shop.player
	hero.mishap = func(_item: String) -> bool:
		return not shop.buy("shield") and shop.get_money() > 0
	same(
		[shop.buy("dagger"), shop.last_refusal, hero.gold, hero.bag.size()], [true, "busy", 132, 2]
	)
	hero.mishap = func(_item: String) -> bool: return shop.restore("") or true
	same([shop.buy("dagger"), hero.gold], [true, 114])
	return true


func test_instances_keep_their_traits_through_godots_json() -> bool:
	var shop: TradepostShop = bundled("tower")
	var hero := Collector.new()
	add_child(hero)
	hero.gold = 5000
	shop.player = hero
	same([shop.begin(), shop.buy_slot("goods", 1)], [true, true])
	var copy: Dictionary = shop.get_instances()[0]
	same(copy.traits, shop.get_offers()[0].traits)
	same([shop.sell_instances([copy.id]), hero.copies], [true, []])
	var before: int = hero.gold
	same([shop.next_visit(), hero.gold - before], [true, 300])
	return true


func test_a_shop_without_a_seed_takes_a_fresh_one() -> bool:
	var shops: Array[TradepostShop] = [TradepostShop.new(), TradepostShop.new()]
	for shop: TradepostShop in shops:
		add_child(shop)
	same(shops[0].run_seed == shops[1].run_seed, false)
	return true


func test_a_save_comes_back_and_a_damaged_one_changes_nothing() -> bool:
	var shop: TradepostShop = bundled("cards", 3)
	same([shop.begin(), shop.buy_slot("common", 1)], [true, true])
	var saved: String = shop.save()
	var other: TradepostShop = bundled("cards")
	same([other.restore(saved), other.restore(saved.left(40)), other.save()], [true, false, saved])
	same([other.get_offers()[4].stock, other.get_reroll_price("common"), other.run_seed], [0, 0, 3])
	return true


func test_an_items_picture_comes_from_the_imported_art() -> bool:
	var catalog: TradepostCatalog = load("res://emberdeep/shop.toml")
	same(
		[catalog.get_problems(), catalog.get_item("cinder").get_texture().get_width() > 8],
		[[], true]
	)
	return true


func test_only_the_editors_build_has_the_audit_and_the_dock() -> bool:
	var has_dock: bool = ResourceLoader.exists("res://addons/tradepost/editor/dock.gd")
	var is_editor: bool = OS.has_feature("editor")
	same([ClassDB.class_exists("TradepostAudit"), has_dock], [is_editor, is_editor])
	return true


func _smithy(hero: Hero) -> TradepostShop:
	var shop := TradepostShop.new()
	shop.catalog = load("res://demo/smithy/shop.toml")
	shop.player = hero
	add_child(shop)
	add_child(hero)
	same(shop.visit("smith"), true)
	return shop
