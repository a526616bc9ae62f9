"""A slap table: the pace of the cards, the races and the computer."""
