"""The line-by-line front end, for screen readers and dumb terminals. It holds no rule."""
