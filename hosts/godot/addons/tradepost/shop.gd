# gdlint: disable=max-public-methods
class_name TradepostShop
extends Node
## One player's shop: its commands, its answers and its events.
##
## A command happens whole and returns [code]true[/code], or changes nothing and emits
## [signal refused]. Money is in a currency's smallest part. A signal's handler may give further
## commands; their signals follow those that are already due.

## A command came to nothing. [param code] is such as [code]cannot_afford[/code].
signal refused(code: String)
## Anything may be different. It comes before the events' own signals, and has all their fields.
signal changed(events: Array[Dictionary])
## The player has come to a counter.
signal entered(vendor: String, visit: int)
## The player has left a counter.
signal left(vendor: String)
## A shelf was filled afresh.
signal stocked(vendor: String, shelf: String)
## The player bought something.
signal bought(item: String, quantity: int, total: int)
## The last offer has gone.
signal sold_out(vendor: String)
## The player sold something.
signal sold(item: String, quantity: int, total: int)
## A sale was undone.
signal bought_back(item: String, quantity: int, total: int)
## A bought slot was drawn again.
signal refilled(shelf: String, slot: int)
## An offer was locked or unlocked.
signal locked(shelf: String, slot: int, on: bool)
## Copies left a pool, or came back to it.
signal withdrawn(item: String, copies: int)
## A shelf was rerolled.
signal rerolled(shelf: String, price: int)
## A recipe was made.
signal crafted(recipe: String, quantity: int)
## Parts became an assembly.
signal assembled(item: String, instance: int)
## An assembly became its parts.
signal taken_apart(item: String, instance: int)
## An assembly joined the roster, or left it.
signal rostered(item: String, instance: int, on: bool)
## The player was given money.
signal earned(currency: String, amount: int)
## The player was given goods.
signal given(item: String, quantity: int)
## A vendor now wants an item.
signal wanted(vendor: String, item: String)
## Money passed its cap.
signal money_lost(currency: String, amount: int)
## A loot was drawn. [param item] is empty if it gave nothing.
signal drawn(loot: String, item: String, rarity: String)
## A choice has opened. See [method choose].
signal offered(loot: String, quantity: int)

const Ledger := preload("internal/ledger.gd")

## The shop file. Setting it begins a new run.
@export var catalog: TradepostCatalog:
	set(value):
		catalog = value
		restart(run_seed)
## Decides every roll. Setting it begins a new run. If it is left at 0 in the inspector, each run of
## the game takes a fresh one.
@export var run_seed: int:
	get:
		return _core.get_seed() if _core != null else run_seed
	set(value):
		run_seed = value
		_core = null
		_is_broken = false
		_tell([])

## The game's own wallet and inventory, or [code]null[/code] for the file's stand-in player.
## It needs these methods:
## [codeblock]
## func get_money(currency: String) -> int
## func add_money(currency: String, amount: int) -> void
## func get_items() -> Dictionary  # counts by item id
## func add_items(item: String, count: int) -> void
## [/codeblock]
## It can also have [code]has_room(changes: Array) -> bool[/code]; and, to keep rolled rarities and
## traits, all of [code]get_instances() -> Array[/code], [code]store(instance: Dictionary)[/code]
## and [code]discard(instance: Dictionary)[/code].
var player: Object:
	set(value):
		player = value
		_ledger = Ledger.new(value) if value != null else null
		_holdings = ""
## The code of the latest refusal.
var last_refusal: String

var _core: TradepostCore
var _ledger: Ledger
var _holdings: String
var _fault: String
var _is_broken: bool
## Whether the game's own code is running in the middle of a command.
var _is_busy: bool
var _is_telling: bool
var _untold: Array[Array] = []


func _init() -> void:
	# A generator of its own leaves the game's random numbers as they are.
	var random := RandomNumberGenerator.new()
	run_seed = random.randi() << 31 | random.randi()


## Begins a new run.
func restart(new_seed: int) -> void:
	run_seed = new_seed


## Goes to the first counter: the run's first visit, or else the first vendor that is open.
func begin() -> bool:
	return _go_on(true)


## Earns the reward of the file's [code][lb]run][/code], and begins its next visit.
func next_visit() -> bool:
	return _go_on(false)


## Goes to a vendor. The same [param number] again finds the shelves as they were left.
func visit(vendor: String, number: int = 0) -> bool:
	return _do("visit", {"vendor": vendor, "number": number})


## Leaves the counter.
func leave() -> bool:
	return _do("leave", {})


## Buys an item's cheapest offer. With [param seen_total], any other total is refused.
func buy(item: String, quantity: int = 1, seen_total: int = -1) -> bool:
	return _do("buy", {"item": item, "quantity": quantity}, seen_total)


## Buys from a shelf's slot, counted from 1.
func buy_slot(shelf: String, slot: int, quantity: int = 1, seen_total: int = -1) -> bool:
	return _do("buy_slot", {"shelf": shelf, "slot": slot, "quantity": quantity}, seen_total)


## Buys by [member TradepostOffer.id], and is refused if that offer has gone.
func buy_offer(offer: String, quantity: int = 1, seen_total: int = -1) -> bool:
	return _do("buy_offer", {"offer": offer, "quantity": quantity}, seen_total)


## Sells an item. [param confirm] accepts the loss of what would pass the money's cap.
func sell(item: String, quantity: int = 1, seen_total: int = -1, confirm: bool = false) -> bool:
	return _do("sell", {"item": item, "quantity": quantity, "confirm": confirm}, seen_total)


## Sells instances by their ids.
func sell_instances(instances: Array[int], seen_total: int = -1, confirm: bool = false) -> bool:
	return _do("sell_instances", {"instances": instances, "confirm": confirm}, seen_total)


## Draws a shelf afresh.
func reroll(shelf: String, seen_total: int = -1) -> bool:
	return _do("reroll", {"shelf": shelf}, seen_total)


## Makes a recipe.
func craft(recipe: String, quantity: int = 1) -> bool:
	return _do("craft", {"recipe": recipe, "quantity": quantity})


## Makes an assembly of these instances, or else of the newest that fit.
func assemble(item: String, parts: Array[int] = []) -> bool:
	return _do("assemble", {"item": item, "parts": parts})


## Turns an assembly back into its parts.
func take_apart(assembly: int) -> bool:
	return _do("take_apart", {"assembly": assembly})


## Puts an assembly on the roster, or takes it off.
func roster(assembly: int, on: bool = true) -> bool:
	return _do("roster", {"assembly": assembly, "on": on})


## Gives the player money, up to its cap.
func earn(amount: int, currency: String = "") -> bool:
	return _do("earn", {"amount": amount, "currency": _or_null(currency)})


## Undoes a sale. 1 is the latest.
func buy_back(number: int = 1) -> bool:
	return _do("buy_back", {"number": number})


## Settles several purchases and sales at once. Each line is as for [method execute].
func basket(lines: Array[Dictionary], seen_total: int = -1, confirm: bool = false) -> bool:
	return _do("basket", {"lines": lines, "confirm": confirm}, seen_total)


## Keeps an offer over rerolls, or with slot 0 all of a shelf's.
func lock(shelf: String, slot: int = 0, on: bool = true) -> bool:
	return _do("lock", {"shelf": shelf, "slot": _or_null(slot), "on": on})


## Takes copies from an item's pool, or returns them if [param copies] is negative.
func withdraw(item: String, copies: int) -> bool:
	return _do("withdraw", {"item": item, "copies": copies})


## Gives the player goods.
func give(item: String, quantity: int = 1, rarity: String = "") -> bool:
	return _do("give", {"item": item, "quantity": quantity, "rarity": _or_null(rarity)})


## Makes a vendor want an item this week.
func want(vendor: String, item: String) -> bool:
	return _do("want", {"vendor": vendor, "item": item})


## Keeps one of the open choice, counted from 1, or with 0 none.
func choose(slot: int) -> bool:
	return _do("choose", {"slot": _or_null(slot)})


## Carries out any command of the protocol, such as
## [code]{"command": "buy", "item": "rope"}[/code].
func execute(command: Dictionary) -> bool:
	var reply: Dictionary
	if _is_busy:
		reply = _failed("busy")
	elif _ledger != null and command.get("command") != "leave":
		reply = _exchange(command)
	else:
		reply = _ask({"execute": command})
	if reply.refused != null:
		return _refuse(reply.refused as String)
	_tell(reply.events as Array)
	return true


## What a command would cost and certainly give: [code]refused[/code] or else null, its
## [code]changes[/code] and its [code]events[/code]. It tells nothing that would be drawn.
func plan(command: Dictionary) -> Dictionary:
	var reply: Dictionary = _ask({"plan": command}) if not _is_busy else _failed("busy")
	var refusal: String = _check_room(reply)
	return reply if refusal.is_empty() else _failed(refusal)


## The counter: [code]offers[/code], [code]bids[/code], [code]rerolls[/code], [code]wanted[/code],
## [code]glut[/code], and any [code]buyback[/code] and [code]choices[/code].
func look() -> Dictionary:
	return _ask({"look": {}}).get("view", {})


## Every offer at the counter, sold ones too.
func get_offers() -> Array[TradepostOffer]:
	var offers: Array[TradepostOffer] = []
	for fields: Dictionary in look().get("offers", []):
		offers.append(TradepostOffer.new(fields))
	return offers


## What the vendor pays for each item that it takes, by id.
func get_bids() -> Dictionary[String, int]:
	var bids: Dictionary[String, int] = {}
	bids.assign(look().get("bids", {}) as Dictionary)
	return bids


## What a shelf's reroll costs, or -1 if it has none.
func get_reroll_price(shelf: String) -> int:
	return (look().get("rerolls", {}) as Dictionary).get(shelf, -1)


## The steps to an item's [code]ask[/code] and to its [code]bid[/code].
func why(item: String) -> Dictionary:
	return _ask({"why": {"item": item}})


## The odds [code]now[/code] and in the [code]long_run[/code] of a loot, or of
## [code]VENDOR/SHELF[/code].
func get_odds(of: String) -> Dictionary:
	return _ask({"odds": {"of": of}})


## The id of the vendor at the counter, or empty.
func get_vendor() -> String:
	return _core.get_vendor() if get_core() != null else ""


## How much the player has of a currency, or of the default one.
func get_money(currency: String = "") -> int:
	if _sync() != "":
		return 0
	var all: PackedStringArray = catalog.get_currencies()
	if not currency.is_empty() and currency not in all:
		push_error("Tradepost: there is no currency `%s`, only %s." % [currency, all])
	return _core.get_money(all[0] if currency.is_empty() else currency)


## How many the player holds of each item, by id.
func get_items() -> Dictionary[String, int]:
	var items: Dictionary[String, int] = {}
	items.assign(_core.get_pack().items as Dictionary if _sync() == "" else {})
	return items


## The copies held that have an [code]id[/code], with their rarities, traits and parts.
func get_instances() -> Array[Dictionary]:
	var instances: Array[Dictionary] = []
	instances.assign(_core.get_pack().instances as Array if _sync() == "" else [])
	return instances


## Takes an instance from the stand-in player.
func destroy(instance: int) -> bool:
	var was_held: bool = _is_free() and _core.destroy(instance)
	_tell([])
	return was_held


## Sets [code]standing[/code], [code]day[/code] or another variable, and stocks what is then due.
func set_variable(variable: String, value: float) -> void:
	var events: Variant = _core.set_variable(variable, value) if _is_free() else []
	if events == null:
		push_error("Tradepost: the shop has no variable `%s` that can be %s." % [variable, value])
	else:
		_tell(events as Array)


## Says whether a vendor takes an item of its [code]may_buy[/code] list.
func set_also_buys(vendor: String, item: String, takes: bool = true) -> void:
	if _is_free():
		var mistake: String = _core.set_also_buys(vendor, item, takes)
		if mistake != "":
			push_error("Tradepost: %s." % mistake)
		_tell([])


## The shop's state as text, with the stand-in player's if there is no [member player].
func save() -> String:
	return _core.save() if _is_free() else ""


## Returns to a saved state. A save that is newer, cut or damaged changes nothing.
func restore(saved: String) -> bool:
	var result: Dictionary = (
		_core.restore(saved) if _is_free() else {"error": "the shop is not ready"}
	)
	if result.has("error"):
		push_error("Tradepost: the save cannot be restored: %s." % result.error)
		return false
	for warning: String in result.warnings:
		push_warning("Tradepost: %s." % warning)
	_tell(result.events as Array)
	return true


## Sixteen digits that are the same for the same state on any platform.
func get_state_hash() -> String:
	return _core.get_state_hash() if _sync() == "" else ""


## Emits [signal changed] if the game has changed its [member player]. A screen calls this itself.
func refresh() -> void:
	var before: String = _holdings
	if _sync() == "" and _holdings != before:
		_tell([])


## The engine's side of the shop, or [code]null[/code] if the catalog does not load.
func get_core() -> TradepostCore:
	if _core == null and not _is_broken and catalog != null:
		_core = TradepostCore.create(catalog.get_rules(), run_seed)
		_is_broken = _core == null
		_holdings = ""
		for problem: Dictionary in catalog.get_problems():
			push_error(TradepostCatalog.explain(problem))
	return _core


func _do(verb: String, fields: Dictionary, seen_total: int = -1) -> bool:
	return execute(fields.merged({"command": verb, "at": _or_null(seen_total, -1)}))


func _or_null(value: Variant, unset: Variant = null) -> Variant:
	return null if (value == unset if unset != null else not value) else value


func _go_on(begins: bool) -> bool:
	var obstacle: String = "busy" if _is_busy else _sync()
	var way: Variant = _core.get_way_on(begins) if obstacle == "" else obstacle
	if way is String:
		return _refuse(way as String)
	# No handler comes between the reward and the visit.
	var was_telling: bool = _is_telling
	_is_telling = true
	var has_gone: bool = (way as Array).all(execute)
	_is_telling = was_telling
	_drain()
	return has_gone


## The game makes a command's changes first, and the shop follows only if they took.
func _exchange(command: Dictionary) -> Dictionary:
	var obstacle: String = _sync()
	if obstacle != "":
		return _failed(obstacle)
	# The game's code may replace either of these.
	var core: TradepostCore = _core
	var ledger: Ledger = _ledger
	var currencies: PackedStringArray = catalog.get_currencies()
	var proposal: Dictionary = core.propose(JSON.stringify(command))
	if proposal.has("mistake"):
		return _mistaken(proposal)
	var preview: Dictionary = proposal.preview
	obstacle = preview.refused if preview.refused != null else _check_room(preview)
	if obstacle == "" and preview.has("room"):
		obstacle = _check_room(proposal)
	if obstacle != "":
		return _failed(obstacle)
	_is_busy = true
	ledger.apply(proposal.changes as Array)
	var review: Dictionary = core.review(ledger.read(currencies))
	if review.fault != null:
		push_error("Tradepost: the trade is undone, since %s." % review.fault)
		ledger.apply(review.undo as Array)
	_is_busy = false
	_holdings = ""
	return core.commit() if review.fault == null else _failed("bad_player")


## Why the game's own pack cannot take a plan, whatever it draws; or else an empty text.
func _check_room(reply: Dictionary) -> String:
	var refusal: String = ""
	for drawn: Array in reply.get("room", [[]]):
		var changes: Array = reply.changes + drawn
		if refusal.is_empty() and _ledger != null and not changes.is_empty():
			_is_busy = true
			refusal = _ledger.check_room(changes)
			_is_busy = false
	return refusal


func _ask(request: Dictionary) -> Dictionary:
	var obstacle: String = _sync()
	# A fault of the game's never keeps the player at the counter.
	var command: Dictionary = request.get("execute", request.get("plan", {}))
	if obstacle != "" and not (command.get("command") == "leave" and _core != null):
		return _failed(obstacle)
	var reply: Dictionary = _core.request(JSON.stringify(request))
	return _mistaken(reply) if reply.has("mistake") else reply


func _mistaken(reply: Dictionary) -> Dictionary:
	push_error("Tradepost: %s" % reply.mistake)
	return _failed("bad_request")


func _failed(code: String) -> Dictionary:
	return {"refused": code, "changes": [], "events": []}


## Copies the game's player for the engine. Returns why the shop cannot work, if it cannot.
func _sync() -> String:
	if get_core() == null:
		if catalog == null:
			push_error("Tradepost: `%s` has no `catalog`. Drag a shop file onto it." % name)
		return "bad_catalog"
	if _ledger == null or _is_busy:
		return ""
	var ledger: Ledger = _ledger
	_is_busy = true
	var holdings: String = ledger.read(catalog.get_currencies())
	_is_busy = false
	var fault: String = ledger.fault if holdings.is_empty() else ""
	if fault.is_empty() and holdings != _holdings and get_core() != null:
		fault = _core.set_holdings(holdings)
	if fault != "" and fault != _fault:
		push_error("Tradepost: the shop's `player` is at fault: %s." % fault)
	_fault = fault
	_holdings = holdings if fault.is_empty() else ""
	return "" if fault.is_empty() and _core != null else "bad_player"


func _is_free() -> bool:
	if _is_busy:
		push_error("Tradepost: the shop cannot be changed from within its `player`'s methods.")
	return not _is_busy and _sync() == ""


func _refuse(code: String) -> bool:
	last_refusal = code
	_untold.append([&"refused", code])
	_drain()
	return false


func _tell(events: Array) -> void:
	_untold.append([&"changed", Array(events, TYPE_DICTIONARY, &"", null)])
	for event: Dictionary in events:
		for declared: Dictionary in get_signal_list():
			if declared.name == event.event:
				var field := func(it: Dictionary) -> Variant:
					return event[it.name] if event[it.name] != null else ""
				_untold.append([declared.name] + (declared.args as Array).map(field))
	_drain()


func _drain() -> void:
	if _is_telling or _is_busy:
		return
	_is_telling = true
	while not _untold.is_empty():
		callv(&"emit_signal", _untold.pop_front() as Array)
	_is_telling = false
