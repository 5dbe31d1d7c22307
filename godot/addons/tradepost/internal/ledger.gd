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


## Returns [money, items, instances] in JSON, or else an empty text.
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
	return JSON.stringify([money, items, instances])


## The refusal of changes that bring the player goods, or else an empty text.
func check_room(changes: Array) -> String:
	var is_gain := func(step: Array) -> bool: return step[0] != "money" and step[2] > 0
	if not _player.has_method(&"has_room") or not changes.map(_step).any(is_gain):
		return ""
	var answer: Variant = _player.call(&"has_room", changes.duplicate(true))
	if answer is not bool:
		push_error("Tradepost: `has_room` must return a bool, and gave %s." % [answer])
		return "bad_player"
	return "" if answer else "no_room"


## Makes all of the changes. If one does not take, those before it are undone.
func apply(changes: Array) -> bool:
	var made: Array[Array] = []
	for change: Dictionary in changes:
		var step: Array = _step(change)
		var before: Variant = _held(step)
		if before is int:
			made.push_front([step, before])
			_move(step, step[2] as int)
		var after: Variant = _held(step)
		if before is not int or after is not int or after != before + step[2]:
			fault = "it did not take the change %s, so the trade is undone" % change
			made.map(_undo)
			return false
	return true


## What a change is to, what it is of, and by how much.
func _step(change: Dictionary) -> Array:
	if change.has("money"):
		return ["money", change.money.currency, change.money.amount]
	if change.has("items"):
		return ["items", change.items.item, change.items.count]
	var instance: Dictionary = change.get("store", change.get("discard"))
	var by: int = 1 if change.has("store") else -1
	var is_kept: bool = is_instance_valid(_player) and _player.has_method(&"store")
	return ["instances", instance, by] if is_kept else ["items", instance.item, by]


func _held(step: Array) -> Variant:
	if not is_instance_valid(_player):
		return null
	if step[0] == "money":
		return _whole(_player.call(&"get_money", step[1]))
	var all: Variant = _player.call("get_" + step[0])
	if step[0] == "items":
		return _whole((all as Dictionary).get(step[1], 0)) if all is Dictionary else null
	var is_it := func(it: Variant) -> bool: return it is Dictionary and it.get("id") == step[1].id
	return (all as Array).filter(is_it).size() as Variant if all is Array else null


func _move(step: Array, by: int) -> void:
	if step[0] == "instances":
		_player.call(&"store" if by > 0 else &"discard", (step[1] as Dictionary).duplicate(true))
	else:
		_player.call("add_" + step[0], step[1], by)


func _undo(made: Array) -> void:
	var held: Variant = _held(made[0] as Array)
	if held is int and held != made[1]:
		_move(made[0] as Array, made[1] - held as int)


## Godot's JSON brings an int back as a float.
func _whole(value: Variant) -> Variant:
	var is_whole: bool = (
		value is float and absf(value as float) < 9e15 and value == roundf(value as float)
	)
	return int(value as float) as Variant if is_whole else value


func _fail(why: String) -> String:
	fault = why
	return ""
