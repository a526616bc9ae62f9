"""Cards, chance and money, for every game. No I/O and no clock: chance comes in as an argument."""
