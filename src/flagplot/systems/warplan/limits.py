"""The designer's figures that no scenario changes. Those that it may are the defaults of `house.Scale`."""

LARGEST_PORT = 9  # WP1
AIR_STRENGTH = 10  # WP2
WEAK_SUBMARINES = ("Soviet Union", "Italy")  # WP2, with every minor country
MOST_AT_SEA, MOST_CARRIERS = 9, 3  # WP5
OPERATION_POINTS = 2  # WP6
MERCHANTS_AN_ESCORT, MOST_ESCORTS = 10, 10  # WP22

CAPITAL_SHIPS = ("carrier", "battle")
GUNSHIPS = ("battle", "cruiser", "patrol")  # WP12
