"""`./run bench fair-play`: how many games it takes to set a cheat apart from honest bots."""
