"""The crossword engine, and the rulesets that are data on it."""
