"""A betting plan: its ramp, what that wins and risks, and the grading of bets by it."""
