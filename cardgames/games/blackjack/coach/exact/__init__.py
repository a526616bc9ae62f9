"""The exact solver: each move's value, the chart and the edge. All of it loads NumPy."""
