"""Knows words: alphabets, tile sets, word graphs and glosses."""
