"""What one sender, doing their worst on each route, costs the other players."""
