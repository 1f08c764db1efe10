"""The search for a game's broken strategies, idle values and unused rules."""
