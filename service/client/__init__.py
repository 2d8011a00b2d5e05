"""A client of the API that can lose any answer and ask again, and that keeps its proof."""
