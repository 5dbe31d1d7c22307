extends Control
## A shop of plain Godot controls, which trades with the game's own hero.

const EXCUSES: Dictionary[String, String] = {
	"cannot_afford": "Come back with more gold.",
	"no_room": "You cannot carry that.",
	"sold_out": "That was the last one.",
}

@onready var shop: TradepostShop = $Shop
@onready var news: Label = $Page/News


func _ready() -> void:
	shop.player = $Hero
	shop.changed.connect(_list.unbind(1), CONNECT_DEFERRED)
	shop.refused.connect(func(code: String) -> void: news.text = EXCUSES.get(code, "No."))
	shop.bought.connect(_thank)
	shop.visit("smith")


func _thank(item: String, _quantity: int, total: int) -> void:
	news.text = "One %s, for %d gold. A fine choice." % [shop.catalog.get_item(item).name, total]


func _list() -> void:
	($Page/Gold as Label).text = "%d gold" % shop.get_money()
	for row: Node in $Page/Sides/Wares.get_children() + $Page/Sides/Bag.get_children():
		row.queue_free()
	for offer: TradepostOffer in shop.get_offers():
		var terms: String = "Buy %%s for %d (%d left)" % [offer.ask, offer.stock]
		_add_row($Page/Sides/Wares, offer.item, terms, shop.buy_offer.bind(offer.id, 1, offer.ask))
	var held: Dictionary[String, int] = shop.get_items()
	for item: String in held:
		var terms: String = "Sell %%s for %d (%d held)" % [shop.get_bids()[item], held[item]]
		_add_row($Page/Sides/Bag, item, terms, shop.sell.bind(item))


func _add_row(list: Node, id: String, terms: String, trade: Callable) -> void:
	var item: TradepostItem = shop.catalog.get_item(id)
	var button := Button.new()
	button.text = terms % item.name
	button.tooltip_text = item.description
	button.pressed.connect(trade)
	list.add_child(button)
