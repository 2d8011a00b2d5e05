"""What must hold after a run. Each check gives a line for every loss that it finds."""
