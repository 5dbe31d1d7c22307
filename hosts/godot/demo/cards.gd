extends Control
## A whole run of `cards`: shop, play a round, and shop again.

@onready var shop: TradepostShop = $Shop
@onready var onward: Button = $Onward


func _ready() -> void:
	($Screen as TradepostScreen).closed.connect(_between_rounds)
	onward.pressed.connect(_play_a_round)
	shop.begin()


func _between_rounds() -> void:
	onward.text = "You hold %d cards. Play the next round" % shop.get_items().size()
	onward.show()
	onward.grab_focus()


func _play_a_round() -> void:
	onward.hide()
	if not shop.next_visit():
		shop.restart(randi())
		shop.begin()
