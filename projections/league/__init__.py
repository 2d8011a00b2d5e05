"""What readers are shown of a league, and how its divisions are read."""
