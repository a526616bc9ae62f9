"""A game in time: seats, pacing, timers and races, and the contract that every game keeps."""
