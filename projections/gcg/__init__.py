"""GCG, the text format in which crossword programs exchange games: read, written, scored and exported."""
