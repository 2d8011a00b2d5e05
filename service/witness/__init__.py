"""Being a witness: cosigns the checkpoints of other logs, and gives stamps."""
