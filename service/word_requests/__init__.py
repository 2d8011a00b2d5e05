"""Players ask for words in mid-game, and opponents and arbiters answer."""
