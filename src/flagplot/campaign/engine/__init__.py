"""Working out what an act does to a position, and going back over past acts."""
