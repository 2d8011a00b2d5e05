"""Says and keeps what happened: event types, the hash chain, signatures and the store."""
