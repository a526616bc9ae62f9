"""`python -m cardgames`."""

import sys

if __name__ == "__main__":
    try:
        from cardgames.cli import main

        main()
    except ModuleNotFoundError as error:
        sys.exit(f"cardgames: {error}. In a clone, scripts/play installs what is needed and plays.")
