"""Games of turns, in which a seat may have secrets. Such a game needs no table of its own."""
