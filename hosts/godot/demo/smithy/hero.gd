extends Node
## The game's own wallet and inventory, with the methods that a shop needs.

const MOST_CARRIED: int = 6

var gold: int = 150
var bag: Dictionary[String, int] = {"nails": 2}


func get_money(_currency: String) -> int:
	return gold


func add_money(_currency: String, amount: int) -> void:
	gold += amount


func get_items() -> Dictionary:
	return bag


func add_items(item: String, count: int) -> void:
	bag[item] = bag.get(item, 0) + count


func has_room(changes: Array) -> bool:
	var carried: int = 0
	for count: int in bag.values():
		carried += count
	for change: Dictionary in changes:
		carried += change.items.count if change.has("items") else 0
	return carried <= MOST_CARRIED
