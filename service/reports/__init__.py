"""Takes reports of names, texts and players, for the moderators to work through."""
