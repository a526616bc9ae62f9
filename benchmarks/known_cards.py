"""The app, with the same shoes on every run of a game that is not practice.

The first argument is `saving`, or `unsaved` to stub out all that a table does to be saved.
"""

import sys
from itertools import count

from cardgames.cli import main
from cardgames.storage.local import LocalSaver
from cardgames.table import deals
from cardgames.table.publisher import Saver

if __name__ == "__main__":
    deals.new_deal_number = count(1).__next__
    if sys.argv.pop(1) == "unsaved":
        for hook in ("save_then", "finished", "chips", "given"):
            setattr(LocalSaver, hook, getattr(Saver, hook))
    main()
