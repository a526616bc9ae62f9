"""Many rounds, across processes: `simulation` on the engine, and `survey` in `lockstep`."""
