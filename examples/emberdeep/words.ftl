# Any message of Tradepost's en.ftl can be put in the game's own voice.
leave = FAREWELL
pack = Satchel
reroll = RUMMAGE { $price }
all-sold = Picked clean
refused-cannot_afford = Your purse is too light.
