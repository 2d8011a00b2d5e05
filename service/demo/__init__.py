"""The cast of `vortejo demo`: two scratch clubs, players who sign, and an operator who cheats."""
