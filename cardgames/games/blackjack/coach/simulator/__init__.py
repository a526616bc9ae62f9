"""Many rounds: a `survey` shares them among a `pool`, which plays them in `lockstep`."""
