"""Who is told what about a tournament or a league."""
