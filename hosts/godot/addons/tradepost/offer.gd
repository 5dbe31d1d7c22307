class_name TradepostOffer
extends RefCounted
## One slot of a shelf, as it was when [method TradepostShop.get_offers] was called.

## What to buy it by, with [method TradepostShop.buy_offer].
var id: String
## Its shelf's id.
var shelf: String
## Its place on the shelf, from 1.
var slot: int
## Its item's id.
var item: String
## Its rarity's id, or empty.
var rarity: String
## The price of one unit, or -1 if it has none just now.
var ask: int = -1
## The units left, or -1 if they are unlimited.
var stock: int = -1
## What was rolled for it.
var traits: Array
## The items and other currencies that it costs as well.
var costs: Dictionary
## What it gives in place of itself.
var gives: Dictionary
## Whether it is its vendor's sale.
var sale: bool
## Whether it keeps its place over rerolls.
var locked: bool
## Whether no [code]when[/code] keeps it from being bought.
var available: bool = true
## What to tell the player while it is not available.
var hint: String


func _init(fields: Dictionary) -> void:
	for key: String in fields:
		if fields[key] != null:
			set(key, fields[key])
