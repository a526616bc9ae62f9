"""The page that gives a guest a seat in a browser, and how its files are served."""
