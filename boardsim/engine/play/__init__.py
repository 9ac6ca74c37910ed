"""Playing games: the driver, seating, matches and look-ahead."""
