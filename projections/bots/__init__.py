"""How bots choose their moves. All but `levels` loads the move search, so only workers import it."""
