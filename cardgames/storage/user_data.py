"""The settings, the history, and who is playing."""

from collections.abc import Mapping
from contextlib import suppress

from cardgames.engine.errors import BadValue, quoted
from cardgames.storage import paths
from cardgames.storage.history import History, Profile, Slot
from cardgames.storage.settings import NAME, SettingsFile, every_setting
from cardgames.table.entry import AdoptedPlan, Games
from cardgames.table.names import clean_name, name_key
from cardgames.table.options import Choices, Options, singly


class UserData:
    """It starts with the first player, who is named in the settings."""

    def __init__(self, games: Games, only_reading: bool = False) -> None:
        self.games, self._only_reading = games, only_reading
        options = every_setting(games)
        self._options = {option.setting: option for option in singly(options)}
        self._file = SettingsFile(paths.settings_file(), options)
        self.history = History(paths.history_file(), only_reading)
        self._flags: dict[str, object] = {}
        self._suggested = {o.setting: o.suggested for o in singly(options) if o.suggested}
        self._other: Profile | None = None
        self._told, self._was_saving = "", True
        self.plan: AdoptedPlan | None = None
        self._merge_settings()

    @property
    def warning(self) -> str:
        """Whatever is wrong with the files."""
        return " ".join(filter(None, [self._file.problem, self.history.warning]))

    def news(self) -> str:
        """The warning if it has changed, for a front end that cannot keep it in view."""
        told, self._told = self._told, self.warning
        is_saving = not (self.history.problem or self._file.is_unwritable)
        was_saving, self._was_saving = self._was_saving, is_saving
        if is_saving and not was_saving:
            return "Saving again."
        return "" if told == self._told else self._told

    @property
    def settings_problem(self) -> str:
        return self._file.problem

    @property
    def player(self) -> Profile:
        return self._other or Profile("", self.settings[NAME])

    @property
    def players(self) -> list[Profile]:
        return [Profile("", self.settings[NAME]), *self.history.profiles()]

    @property
    def misfit(self) -> str:
        """Why the player's plan no longer suits their settings, if it does not."""
        return self.plan.misfit(self.settings) if self.plan else ""

    def adopt(self, plan: AdoptedPlan | None) -> None:
        """Or with None, drop it. Its settings take the place of this run's flags."""
        brought = plan.settings(self.settings) if plan else {}
        self._flags = {key: value for key, value in self._flags.items() if key not in brought}
        self.history.save_plan(self.player.key, plan.body() if plan else None)
        self._merge_settings()

    def games_to_carry_on(self) -> list[Slot]:
        """One that a later release left, of a kind that is unknown here, stays where it is."""
        return self.history.to_resume(self.player.key, self.games.knows_record)

    def read_again(self) -> None:
        if self._file.problem:
            self._file.load()
            self._merge_settings()

    def override(self, flags: Mapping[str, object]) -> None:
        """Flags beat the file, for this run only."""
        self._flags |= flags
        self._merge_settings()

    def keep_to_defaults(self, options: Options) -> None:
        """Drop what the menus would suggest for these, for this run only."""
        for option in singly(options):
            self._suggested.pop(option.setting, None)
        self._merge_settings()

    def pick(self, profile: Profile) -> None:
        self._other = profile if profile.key else None
        self._merge_settings()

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

    def change(self, changes: Mapping[str, object]) -> None:
        """Save settings, by key.

        Those that a plan brought stay with it. Each player after the first keeps the personal
        ones apart.
        """
        if (namesake := self._find(str(changes.get(NAME.setting, "")))) and namesake.key:
            raise BadValue(f"Another player is called {namesake.name}.")
        changes = {
            k: value for k, value in changes.items() if self.settings[self._options[k]] != value
        }
        self._flags = {key: value for key, value in self._flags.items() if key not in changes}
        self._merge_settings()  # Another window may have adopted a plan.
        if self.plan and (brought := changes.keys() & self.plan.settings(self.settings)):
            body = self.plan.body({key: changes.pop(key) for key in sorted(brought)})
            self.history.save_plan(self.player.key, body)
        if self._other and (personal := [key for key in changes if self._options[key].personal]):
            self.history.save_profile(self._other, {key: changes.pop(key) for key in personal})
        if changes:
            self._file.save(changes)
        self._merge_settings()

    def _own_settings(self, player: Profile) -> dict[str, object]:
        """Those in which a player after the first differs from the settings file."""
        personal = {key: option for key, option in self._options.items() if option.personal}
        own = {key: option.default for key, option in personal.items() if not option.inherited}
        for key, text in self.history.settings(player.key).items():
            with suppress(KeyError, BadValue):  # A later release may have chosen it.
                own[key] = personal[key].read(text, key)
        return own

    def _merge_settings(self) -> None:
        """Each beats the one before: suggestions, the file, the player's own, a plan, and flags."""
        own = self._own_settings(self._other) if self._other else {}
        shared = Choices(settings=self._suggested | self._file.values | own)
        body = self.history.plan(key := self._other.key if self._other else "")
        self.plan = self.games.planner("read")(body, shared) if body else None
        if self.plan and self.plan.body() != body and not self._only_reading:
            self.history.save_plan(key, self.plan.body())  # With what an older release left out.
        brought = self.plan.settings(shared) if self.plan else {}
        self.settings = Choices(settings={**shared.settings, **brought, **self._flags})

    def _find(self, name: str) -> Profile | None:
        """A history may hold two players whose names only look alike, so the exact one wins."""
        alike = [p for p in self.players[::-1] if name_key(p.name) == name_key(name)]
        exact = [p for p in alike if p.name.casefold() == name.casefold()]
        return next(iter(exact or alike), None)
