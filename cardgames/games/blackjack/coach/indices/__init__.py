"""Index plays, worked out for one table and one counting system."""
