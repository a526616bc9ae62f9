"""The settings, the history, and who is playing."""

from dataclasses import replace
from typing import Any

from cardgames.engine.errors import BadValue, quoted
from cardgames.storage import paths
from cardgames.storage.history import History, Profile
from cardgames.storage.settings import Settings
from cardgames.storage.settings_file import SettingsFile
from cardgames.tables.names import clean_name, name_key
from cardgames.tables.snap.computer import SPEED_NAMES


class Home:
    """It starts with the first player, who is named in the settings."""

    def __init__(self, only_reading: bool = False) -> None:
        self._file = SettingsFile(paths.settings_file())
        self.history = History(paths.history_file(), only_reading)
        self._flags: dict[str, Any] = {}
        self._other: Profile | None = None
        self._told = ""
        self.settings: Settings = self._file.settings

    @property
    def warning(self) -> str:
        """Whatever is wrong with the files."""
        return " ".join(filter(None, [self._file.problem, self.history.warning]))

    def news(self) -> str:
        """The warning if it has changed, for a front end that cannot keep it in view."""
        told, self._told = self._told, self.warning
        if told == self._told:
            return ""
        is_mended = "Not saving" in told and "Not saving" not in self._told
        return "Saving again." if is_mended else self._told

    @property
    def settings_problem(self) -> str:
        return self._file.problem

    @property
    def player(self) -> Profile:
        return self._other or Profile("", self.settings.name)

    @property
    def players(self) -> list[Profile]:
        return [Profile("", self.settings.name), *self.history.profiles()]

    @property
    def snap_speed(self) -> str:
        own = self.player.speed
        return own if own and own in SPEED_NAMES else self.settings.snap_speed

    def read_again(self) -> None:
        if self._file.problem:
            self._file.load()
            self._apply_flags()

    def override(self, **flags: Any) -> None:
        """Flags beat the file, for this run only. None is a flag that was not given."""
        self._flags |= {name: value for name, value in flags.items() if value is not None}
        self._apply_flags()

    def pick(self, profile: Profile) -> None:
        self._other = profile if profile.key else None

    def pick_by_name(self, typed: str, add: bool) -> None:
        if not typed.strip():
            raise BadValue("A player needs a name.")
        name = clean_name(typed)
        if known := self._find(name):
            self.pick(known)
        elif add:
            self.pick(Profile(name.casefold(), name))
            self.history.save_profile(self.player)
        else:
            names = ", ".join(player.name for player in self.players)
            raise BadValue(f"There is no player called {quoted(name)}. The players are: {names}.")

    def change(self, **changes: Any) -> None:
        """Save settings. Each player after the first keeps a Snap speed of their own."""
        if (namesake := self._find(changes.get("name", ""))) and namesake.key:
            raise BadValue(f"Another player is called {namesake.name}.")
        if self._other and "snap_speed" in changes:
            self._other = self._other._replace(speed=changes.pop("snap_speed"))
            self.history.save_profile(self._other)
        if changes := {k: v for k, v in changes.items() if getattr(self.settings, k) != v}:
            self._flags = {k: v for k, v in self._flags.items() if k not in changes}
            self._file.save(**changes)
            self._apply_flags()

    def _apply_flags(self) -> None:
        self.settings = replace(self._file.settings, **self._flags)

    def _find(self, name: str) -> Profile | None:
        """A history may hold two players whose names only look alike, so the exact one wins."""
        alike = [p for p in self.players[::-1] if name_key(p.name) == name_key(name)]
        exact = [p for p in alike if p.name.casefold() == name.casefold()]
        return next(iter(exact or alike), None)
