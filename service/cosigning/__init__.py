"""Being witnessed: has the ledger cosigned, and keeps the cosignatures."""
