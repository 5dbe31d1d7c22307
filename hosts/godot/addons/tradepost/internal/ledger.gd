# gdlint: disable=max-returns
extends RefCounted
## Reads and changes the game's own wallet and inventory, and trusts neither.

const NEEDED: Array[StringName] = [&"get_money", &"add_money", &"get_items", &"add_items"]
const INSTANCED: Array[StringName] = [&"get_instances", &"store", &"discard"]

## What was wrong in the latest call that failed.
var fault: String

var _player: Object


func _init(player: Object) -> void:
	_player = player


## Returns the player's holdings in JSON, or else an empty text.
func read(currencies: PackedStringArray) -> String:
	if not is_instance_valid(_player):
		return _fail("it has been freed")
	var has_instances: bool = INSTANCED.any(_player.has_method)
	for method: StringName in NEEDED + INSTANCED if has_instances else NEEDED:
		if not _player.has_method(method):
			return _fail("it has no method `%s`" % method)
	var money: Dictionary = {}
	for currency: String in currencies:
		money[currency] = _whole(_player.call(&"get_money", currency))
		if money[currency] is not int:
			return _fail("`get_money` must return an int, and gave %s" % [money[currency]])
	var held: Variant = _player.call(&"get_items")
	if held is not Dictionary:
		return _fail("`get_items` must return a Dictionary of ints by item id")
	var items: Dictionary = {}
	for id: Variant in held as Dictionary:
		items[id] = _whole(held[id])
		if items[id] is not int:
			return _fail("`get_items` must give ints, and gave %s for `%s`" % [held[id], id])
	var instances: Variant = _player.call(&"get_instances") if has_instances else []
	if instances is not Array:
		return _fail("`get_instances` must return an Array")
	return JSON.stringify({"money": money, "items": items, "instances": instances})


## The refusal of changes that bring the player goods, or else an empty text.
func check_room(changes: Array) -> String:
	var is_gain := func(it: Dictionary) -> bool:
		return it.has("store") or it.has("items") and it.items.count > 0
	if not _player.has_method(&"has_room") or not changes.any(is_gain):
		return ""
	var answer: Variant = _player.call(&"has_room", changes.duplicate(true))
	if answer is not bool:
		push_error("Tradepost: `has_room` must return a bool, and gave %s." % [answer])
		return "bad_player"
	return "" if answer else "no_room"


## Asks the player to make these changes. A player that keeps no instances gets plain copies.
func apply(changes: Array) -> void:
	for change: Dictionary in changes:
		if not is_instance_valid(_player):
			return
		var kind: String = change.keys()[0]
		var what: Dictionary = change[kind]
		if kind == "money":
			_player.call(&"add_money", what.currency, what.amount)
		elif kind == "items":
			_player.call(&"add_items", what.item, what.count)
		elif _player.has_method(kind):
			_player.call(kind, what.duplicate(true))
		else:
			_player.call(&"add_items", what.item, 1 if kind == "store" else -1)


## Godot's JSON brings an int back as a float.
func _whole(value: Variant) -> Variant:
	var is_whole: bool = (
		value is float and absf(value as float) < 9e15 and value == roundf(value as float)
	)
	return int(value as float) as Variant if is_whole else value


func _fail(why: String) -> String:
	fault = why
	return ""
