"""A counter's plan: what to bet, what it wins and what it risks, as the rounds come in."""

import asyncio
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from cardgames.engine.errors import BadValue
from cardgames.engine.money import CHIP
from cardgames.games.blackjack.coach.plan.adopted import adopt, adopted, drop
from cardgames.games.blackjack.coach.plan.best import best_betting
from cardgames.games.blackjack.coach.plan.last_score import note_score, score_before
from cardgames.games.blackjack.coach.plan.outlook import USUAL_ROUNDS_PER_HOUR, Outlook
from cardgames.games.blackjack.coach.plan.outlook_words import CAVEAT, HOW_SURE
from cardgames.games.blackjack.coach.plan.page import save_page
from cardgames.games.blackjack.coach.plan.ramp import Betting
from cardgames.games.blackjack.coach.simulator import background
from cardgames.games.blackjack.coach.simulator.by_count import ByCount
from cardgames.games.blackjack.coach.simulator.survey import USUAL_ROUNDS, Survey
from cardgames.games.blackjack.coach.strategy import counting_strategy
from cardgames.games.blackjack.entry import CASINO
from cardgames.games.blackjack.options import (
    BANKROLL,
    BET,
    COACH,
    COUNT,
    HOUSE,
    OTHERS,
    SYSTEM,
    YARDSTICK,
    system_in,
)
from cardgames.games.blackjack.screens.coach_worker import think
from cardgames.games.blackjack.screens.plan_art import Shown, draw_prospects, draw_steps
from cardgames.games.blackjack.screens.plan_form import PlanForm, PlanRulesScreen, Stakes
from cardgames.table.options import Choices
from cardgames.table.page import Page
from cardgames.ui.bindings import key
from cardgames.ui.canvas import Canvas
from cardgames.ui.look import stylesheet
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.screens.play import sit_down
from cardgames.ui.widgets.bars import Hint
from cardgames.ui.widgets.fields import field
from cardgames.ui.widgets.painted import inks
from cardgames.ui.widgets.sheet import Sheet

_SETTLING_SECONDS = 0.15  # So that a held arrow starts no process for each table it passes.
_HELP = {
    "What you choose": [
        "The bankroll is all the chips that you can afford to lose. The spread is your least "
        "bet and your most. Type a number, or step through the usual ones with the arrows.",
        "Type a ramp of your own, as five bets, or steps, as the four counts at which it rises. "
        "Or type a count, and sit out every round below it. An arrow brings back the usual.",
        f"Hours is the length of a trip, at {USUAL_ROUNDS_PER_HOUR} rounds an hour. Others are "
        "the players who sit before you.",
    ],
    "What it finds": [
        "The best ramp is the five bets, in real chips, that win the most for their risk.",
        "The score compares games whatever their stakes: higher is better. Beside it is the "
        "change from the last plan.",
        "The risk of ruin is the chance of ever losing the whole bankroll. Two hours in three "
        "end within the usual swing of the win.",
        "In the fan, the line is the middle bankroll. Half of all trips keep to the inner band, "
        "and nine in ten to the whole fan.",
        f"Press e to see how sure each figure is. {HOW_SURE} {CAVEAT}",
    ],
    "Printing it": [
        "Press s to save one page with the ramp, the chart and the indices, as text and as CSV. "
        "The command cardgames plan --print makes such a page from its flags alone."
    ],
    "Practising it": [
        "Adopt the ramp, and the coach at the Casino table advises and grades your bets by it. "
        "Practise takes you there, under its rules, with the coach and the count on. You get a "
        "new shoe, and the bankroll and other players shown here. Your own chips are not at stake.",
        "There, l sits a round out, and k hides the count and asks you for it now and then.",
    ],
}


class PlanSheet(Sheet):
    COMPONENT_CLASSES = inks("loss middle")


class PlanScreen(BaseScreen):
    CSS_PATH = [stylesheet("page"), stylesheet("plan")]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]
    AUTO_FOCUS = "Choice"
    BINDINGS = [
        key("up", "app.focus_previous"),
        key("down", "app.focus_next"),
        key("r", "rules"),
        key("e", "errors"),
        key("s", "save"),
        key("a", "adopt"),
        key("d", "drop"),
        key("p", "practise"),
    ]
    heading = "Betting plan"

    def body(self) -> ComposeResult:
        self._adopted, settings = adopted(self.app.user), self.app.user.settings
        self._form = PlanForm(self._adopted, settings[HOUSE], system_in(settings), self._changed)
        self._with_errors = False
        self._best: dict[object, Betting] = {}
        self._survey: Survey | None = None
        self._found = ByCount()
        self._stakes: Stakes | None = None
        self._shown: Shown | None = None
        self._mistake = self._failure = ""
        self._steps, self._prospects = Sheet(self._paint_steps), PlanSheet(self._paint_prospects)
        self._note = Static(id="next")
        rows = [field(label, control) for label, control in self._form.controls.items()]
        top = Horizontal(Vertical(*rows, id="choices"), self._steps, id="top")
        yield Vertical(top, self._prospects, self._note, id="plan")

    def on_mount(self) -> None:
        self._changed()

    def page(self) -> Page:
        return Page("a betting plan", _HELP)

    def status(self) -> str:
        if self._survey is None or self._is_complete:
            return f"{self._found.rounds:,} rounds"
        doing = "Stopped at" if self._failure else "Playing…"
        return f"{doing} {self._found.rounds:,} of {self._survey.rounds:,} rounds"

    def hints(self) -> list[Hint]:
        return [
            Hint("up down left right", "Change"),
            Hint("r", "Rules"),
            Hint("e", "Errors"),
            Hint("s", "Save a page to print"),
            Hint("a", "Adopt", not self._is_adopted),
            Hint("d", "Drop", bool(self._adopted)),
            Hint("p", "Practise", bool(self._adopted)),
        ]

    def footer(self) -> list[Hint]:
        """It has no room for the page, which the line above it offers."""
        return [hint for hint in super().footer() if hint.key != "s"]

    @property
    def _is_complete(self) -> bool:
        return self._survey is not None and self._found.rounds == self._survey.rounds

    @property
    def _is_adopted(self) -> bool:
        kept, form = self._adopted, self._form
        if not (kept and self._shown and kept.bankroll in (None, self._shown.outlook.bankroll)):
            return False
        shown = (self._shown.outlook.betting, form.system, form.rules, form.others)
        return (kept.betting, kept.system, kept.rules, kept.others) == shown

    def _changed(self) -> None:
        form, system = self._form, self._form.system
        strategy = counting_strategy(system, self.app.user.settings[YARDSTICK])
        survey = Survey(form.rules, form.others, strategy, USUAL_ROUNDS, system=system)
        if survey != self._survey:
            self._start(survey)
        try:
            self._stakes, self._mistake = self._form.read_stakes(), ""
        except BadValue as error:
            self._stakes, self._mistake = None, str(error)
        self._show(self._found)

    def _start(self, survey: Survey) -> None:
        self.workers.cancel_node(self)
        self._survey, self._failure = survey, ""
        self._found = survey.remembered() or ByCount()
        if not self._is_complete:
            # Not a coroutine, which would never be awaited if the next key cancelled it.
            self.run_worker(self._follow)  # type: ignore[arg-type]

    async def _follow(self) -> None:
        await asyncio.sleep(_SETTLING_SECONDS)
        assert self._survey
        try:
            await background.follow(self._survey, self._show)
        except OSError as error:
            self._failure = f"The simulator stopped: {error}. Open the plan again to retry."
            self._show(self._found)

    def _show(self, found: ByCount) -> None:
        self._found, self._shown = found.pooled(self._form.system.pooled_from), None
        if found.rounds and self._survey and self._stakes:
            self._shown = self._work_out(self._survey, self._stakes)
        self._steps.redraw()
        self._prospects.redraw()
        self._say(self._mistake or self._failure)

    def _work_out(self, survey: Survey, stakes: Stakes) -> Shown:
        found, (bankroll, wishes, hours) = self._found, stakes
        # Finding steps takes a tenth of a second, too long for each digit of a bankroll.
        if (asked := (survey, found.rounds, wishes)) not in self._best:
            self._best = {asked: best_betting(found, survey, wishes)}
        self._form.offer(betting := self._best[asked])
        outlook = Outlook(found, betting, bankroll, hours, USUAL_ROUNDS_PER_HOUR, survey.system)
        last = score_before(outlook.walk.score) if self._is_complete else None
        if self._is_complete and not self._form.is_being_typed:  # Half a number is no plan.
            note_score(outlook.walk.score)
        return Shown(outlook, survey.rules, wishes.wants_the_best, last, self._with_errors)

    def _say(self, problem: str = "", news: str = "") -> None:
        if (note := Content(problem or news or self._what_next())) != self._note.content:
            self._note.update(note)  # It lays the whole screen out again.
        self._note.set_class(bool(problem), "-error")
        self.show_bars()

    def _what_next(self) -> str:
        if self._is_adopted:
            return "Adopted. Press p to practise it with this bankroll, or s for a page to print."
        if not self._is_complete:
            return "The figures sharpen as the rounds come in."
        if self._adopted and self._adopted.system != self._form.system:
            return (
                f"Your adopted plan is for {self._adopted.system.title}. Press a to adopt this one."
            )
        if self._adopted and self._shown and self._adopted.ramp == self._shown.outlook.betting.ramp:
            return "Your adopted plan differs, though not in its bets. Press a to adopt this one."
        if self._adopted:
            bets = ", ".join(map(str, self._adopted.ramp))
            return f"Your ramp is still {bets}. Press a to adopt this plan."
        return "Press a to adopt this plan and be coached by it, or s for a page to print."

    def _paint_steps(self, canvas: Canvas) -> None:
        if self._shown:
            draw_steps(canvas, self._shown)

    def _paint_prospects(self, canvas: Canvas) -> None:
        if self._shown:
            draw_prospects(canvas, self._shown)
        elif not (self._mistake or self._failure):
            canvas.centre(canvas.height // 2, "Working out how to play this table…", "quiet")

    async def action_rules(self) -> None:
        await self.app.open(PlanRulesScreen(self._form.rules, self._form.choose_rules))

    def action_errors(self) -> None:
        self._with_errors = not self._with_errors
        self._show(self._found)

    def _settled(self, verb: str) -> Shown | None:
        """The plan, unless there is none or it may still change."""
        if not (self._is_complete or self._mistake or self._failure):
            self.notify(f"The ramp may still change. {verb} it once all the rounds are in.")
        return self._shown if self._is_complete else None

    def action_save(self) -> None:
        if self._survey and (shown := self._settled("Save")):
            self._say(news="Saving the page…")
            self.run_worker(partial(self._save, self._survey, shown))  # type: ignore[arg-type]

    async def _save(self, survey: Survey, shown: Shown) -> None:
        try:  # In the coach's thread, as the chart may have to be worked out.
            self._say(news=await think(partial(save_page, survey, shown.outlook, shown.is_best)))
        except OSError as error:
            self._say(f"The page could not be saved: {error}")

    def action_adopt(self) -> None:
        if self._survey and (shown := self._settled("Adopt")):
            user, system = self.app.user, self._survey.system
            betting, bankroll = shown.outlook.betting, int(shown.outlook.bankroll)
            is_saved = adopt(user, betting, self._survey, self._found, bankroll)
            self._kept(is_saved)
            if is_saved and system != system_in(user.settings):
                user.change({SYSTEM.setting: system.name})
                self._say(news=f"Adopted, and you now count {system.title}. Press p to practise.")

    def action_drop(self) -> None:
        if self._adopted:
            self._kept(drop(self.app.user))

    def _kept(self, is_saved: bool) -> None:
        self._adopted = adopted(self.app.user)
        self._say(self._mistake if is_saved else "That could not be saved.")

    async def action_practise(self) -> None:
        """The rules are saved, as on any way to the Casino. The rest is for this run only."""
        if not (kept := self._adopted):
            self._say("Adopt a ramp first, with a.")
            return
        if not self._stakes:
            return
        if self._stakes.bankroll < max(kept.ramp):
            self._say(f"The bankroll must cover your ramp's top bet, {max(kept.ramp):,}.")
            return
        seat = {
            BANKROLL.name: self._stakes.bankroll * CHIP,
            BET.name: kept.ramp[0] * CHIP,
            # Others hardly move the edges, so the player need not wait for their rounds.
            OTHERS.name: min(self._form.others, kept.rules.most_seats - 1),
        }
        user, rules = self.app.user, Choices(HOUSE.values_of(kept.rules))
        user.change(rules.as_settings((HOUSE,)))
        yardstick = counting_strategy(kept.system, user.settings[YARDSTICK])
        wanted = {COACH: "correct", COUNT: "shown", YARDSTICK: yardstick}
        user.override({o.setting: on for o, on in wanted.items() if user.settings[o] == o.default})
        if system_in(user.settings) != kept.system:
            user.override({SYSTEM.setting: kept.system.name})
        await sit_down(self.app, CASINO, Choices({**rules.given, **seat}))
