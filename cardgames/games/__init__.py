"""One folder for each game. docs/architecture.md says what a folder holds."""
