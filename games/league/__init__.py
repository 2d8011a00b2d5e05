"""The rules of leagues: a thin layer that forms tournaments, season after season."""
