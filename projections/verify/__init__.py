"""Checks a record with no server and no database: its chain, seals and signatures, and then every rule."""

from projections.verify.examine import examine, verify
from projections.verify.record_file import LARGEST_RECORD, UnreadableRecord, parse_record
from projections.verify.terms import pinned_terms
from projections.verify.verdict import Fault, Remark, Verdict

__all__ = [
    "LARGEST_RECORD",
    "Fault",
    "Remark",
    "UnreadableRecord",
    "Verdict",
    "examine",
    "parse_record",
    "pinned_terms",
    "verify",
]
