"""The formats of a stream. Its first event fixes one, and so what the later events may hold."""

FIRST_FORMAT = 1
SIGNED_FORMAT = 2
LATEST_FORMAT = 2
