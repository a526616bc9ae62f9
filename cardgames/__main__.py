"""Where the `cardgames` command and `python -m cardgames` begin."""

import sys


def main() -> None:
    try:
        from cardgames import cli

        cli.main()
    except KeyboardInterrupt:  # While it is still loading.
        sys.exit(130)
    except ModuleNotFoundError as error:
        sys.exit(f"cardgames: {error}. In a clone, scripts/play installs what is needed and plays.")


if __name__ == "__main__":
    main()
