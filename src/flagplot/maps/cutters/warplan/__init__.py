"""WarPlan's hex maps: the places that one is cut from, the cut, and a first scenario on it."""
