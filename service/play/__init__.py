"""Games as players and spectators meet them: seats, moves, views and lists."""
