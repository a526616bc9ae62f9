"""Games in time: seats, pacing, timers and the computer, on a clock that tests control."""
