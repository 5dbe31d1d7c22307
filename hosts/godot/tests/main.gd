extends Node
## Runs the test script that the first argument names, also in an exported game.


func _ready() -> void:
	var script: GDScript = load("res://tests/%s.gd" % OS.get_cmdline_user_args()[0])
	if script == null or not script.can_instantiate():
		get_tree().quit(1)
	else:
		add_child(script.new() as Node)
