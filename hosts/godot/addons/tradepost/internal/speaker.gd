@tool
extends Node
## Plays the screen's sounds, each at its time.


func play_all(sounds: Array[Dictionary], to_bus: StringName, now: float) -> void:
	for sound: Dictionary in sounds:
		var stream := AudioStreamWAV.new()
		var rate: int = sound.rate
		var silence := PackedByteArray()
		silence.resize(2 * int(clampf(sound.at_ms - now as float, 0.0, 60000.0) * rate / 1000.0))
		stream.format = AudioStreamWAV.FORMAT_16_BITS
		stream.mix_rate = rate
		stream.data = silence + sound.samples
		var voice := AudioStreamPlayer.new()
		voice.stream = stream
		voice.bus = to_bus
		voice.finished.connect(voice.queue_free)
		add_child(voice)
		voice.play()
