"""Runs tournaments: takes their commands, starts their rounds and answers for them."""
