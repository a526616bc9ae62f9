"""A counter's plan: what to bet, what it wins and what it risks, as the rounds come in."""

import asyncio
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from cardgames.engine.errors import BadValue
from cardgames.engine.money import CHIP
from cardgames.table.options import Choices
from cardgames.table.scene import Page
from cardgames.ui.bars import Hint
from cardgames.ui.canvas import Canvas, Sheet, inks
from cardgames.ui.keys import key
from cardgames.ui.look import stylesheet
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.screens.form import field
from cardgames.ui.screens.play import sit_down
from cardgames.ui.shell import Shell

from ...entry import BANKROLL, BET, CASINO, COACH, COUNT, OTHERS, SYSTEM, YARDSTICK
from ...pages import in_a_line
from ...rules.house import MOST_CHIPS
from ..casino import Casino, Plan, casino_of
from ..outlook import (
    USUAL_BANKROLL_BETS,
    USUAL_ROUNDS_PER_HOUR,
    Outlook,
    best_betting,
    note_score,
    score_before,
)
from ..plan_words import CAVEAT, HOW_SURE, save_page
from ..ramp import Betting
from ..simulator.results import ByCount
from ..simulator.survey import USUAL_ROUNDS, Survey
from ..strategy import OWN, PUBLISHED, counting_strategy
from .base import think
from .plan_art import Shown, draw_prospects, draw_steps
from .plan_form import PlanForm, PlanRulesScreen, Stakes

_SETTLING_SECONDS = 0.15  # So that a held arrow starts no process for each table it passes.
_ROUNDS = "rounds"
_NOT_SAVED_YET = "The page of the plan on show will be saved once all the rounds are in."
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
        "It never replaces another plan's. The command cardgames plan --print prints it too."
    ],
    "Practising it": [
        "Adopt the plan, and its rules and system become your casino, which every drill follows. "
        "The coach at the Casino table then grades your bets and plays by it. "
        "Practise takes you there, with the coach and the count on. You get a "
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
        self._casino = casino_of(self.app.user)
        self._form = PlanForm(self._casino, self._changed)
        self._with_errors = self._save_when_complete = False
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
            return in_a_line(self._form.rules, self._form.system)
        doing = "Stopped at" if self._failure else "Playing…"
        return f"{doing} {self._found.rounds:,} of {self._survey.rounds:,} rounds"

    def at_stake(self) -> str:
        return "The page has not been saved yet." if self._save_when_complete else ""

    def hints(self) -> list[Hint]:
        return [
            Hint("up down left right", "Change"),
            Hint("r", "Rules"),
            Hint("e", "Errors"),
            Hint("s", "Save a page to print"),
            Hint("a", "Adopt", not self._is_adopted),
            Hint("d", "Drop", bool(self._casino.plan)),
            Hint("p", "Practise", bool(self._casino.plan)),
        ]

    def footer(self) -> list[Hint]:
        """It has no room for the page, which the line above it offers."""
        return [hint for hint in super().footer() if hint.key != "s"]

    @property
    def _is_complete(self) -> bool:
        return self._survey is not None and self._found.rounds == self._survey.rounds

    @property
    def _is_adopted(self) -> bool:
        kept, survey = self._casino.fitting_plan, self._survey
        if not (kept and survey and self._shown):
            return False
        outlook = self._shown.outlook
        return (
            kept.bankroll in (None, outlook.bankroll)
            and (kept.betting, kept.others) == (outlook.betting, survey.others)
            and (self._casino.rules, kept.system) == (survey.rules, survey.system)
            and kept.strategy == survey.strategy
        )

    def _changed(self) -> None:
        form, system = self._form, self._form.system
        strategy = casino_of(self.app.user, Choices({SYSTEM.name: system.name})).strategy
        yardstick = self.app.user.settings[YARDSTICK]
        if system == self._casino.system and yardstick in (PUBLISHED, OWN):
            strategy = counting_strategy(system, yardstick)  # It may be newer than the plan.
        survey = Survey(form.rules, form.others, strategy, USUAL_ROUNDS, system=system)
        if survey != self._survey:
            self._start(survey)
        try:
            self._stakes, self._mistake = self._form.read_stakes(), ""
        except BadValue as error:
            self._stakes, self._mistake = None, str(error)
        self._show(self._found)

    def _start(self, survey: Survey) -> None:
        self.workers.cancel_group(self, _ROUNDS)
        self._survey, self._failure = survey, ""
        self._found = survey.remembered() or ByCount()
        if not self._is_complete:
            # Not a coroutine, which would never be awaited if the next key cancelled it.
            self.run_worker(self._follow, group=_ROUNDS)  # type: ignore[arg-type]

    async def _follow(self) -> None:
        await asyncio.sleep(_SETTLING_SECONDS)
        assert self._survey
        try:
            await self._survey.follow(self._show)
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
        if self._save_when_complete and self._is_complete and self._shown:
            self.action_save()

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
        kept = self._casino.plan
        if self._save_when_complete:
            return _NOT_SAVED_YET
        if self._is_adopted:
            return "Adopted. Press p to practise it with this bankroll, or s for a page to print."
        if not self._is_complete:
            return "The figures sharpen as the rounds come in."
        if self._casino.misfit:
            return "Your adopted plan no longer fits your casino. Press a to adopt this one."
        if kept and self._survey and kept.strategy != self._survey.strategy:
            return "Your adopted plan has other indices than this one. Press a to adopt this one."
        if kept and self._shown and kept.ramp == self._shown.outlook.betting.ramp:
            return "Your adopted plan differs, though not in its bets. Press a to adopt this one."
        if kept:
            bets = ", ".join(map(str, kept.ramp))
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

    def action_save(self) -> None:
        """While the ramp may still change, the page waits for it."""
        shown = self._shown if self._is_complete else None
        self._save_when_complete = not (shown or self._mistake or self._failure)
        if self._survey and shown:
            self._say(news="Saving the page…")
            self.run_worker(partial(self._save, self._survey, shown))  # type: ignore[arg-type]
        else:
            problem = self._mistake or self._failure
            self._say(problem and f"Not saved. {problem}")

    async def _save(self, survey: Survey, shown: Shown) -> None:
        try:  # In the coach's thread, as the chart may have to be worked out.
            self._say(news=await think(save_page, survey, shown.outlook, shown.is_best))
        except OSError as error:
            self._say(f"The page could not be saved: {error}")

    async def action_adopt(self) -> None:
        if not (self._survey and self._shown and self._is_complete):
            self._say(self._mistake or self._failure or "Adopt it once all the rounds are in.")
        elif not self._is_adopted:
            plan = self._as_plan(self._survey, self._shown.outlook)
            warning = (
                f"Your casino becomes {in_a_line(plan.rules, plan.system)}, "
                "in every drill and at the table. Other players keep theirs."
            )
            await self.app.ask_first(warning, "Adopt this plan", partial(self._adopt, plan))

    def _as_plan(self, survey: Survey, outlook: Outlook) -> Plan:
        """A yardstick that was chosen under the last plan stays chosen."""
        betting, last = outlook.betting, self._casino.plan.changed if self._casino.plan else {}
        return Plan(
            betting.ramp,
            survey.rules,
            survey.others,
            {count: row.mean for count, row in outlook.found.counts.items()},
            survey.system.name,
            betting.steps,
            betting.sit_out_below,
            int(outlook.bankroll),
            survey.strategy,
            {name: value for name, value in last.items() if name == YARDSTICK.setting},
        )

    async def _adopt(self, plan: Plan) -> None:
        self.app.user.adopt(plan)
        self._casino = casino_of(self.app.user)
        self._say(self._mistake)

    async def action_drop(self) -> None:
        if self._casino.plan:
            warning = "You go back to the house rules in the settings, and keep your system."
            await self.app.ask_first(warning, "Drop your plan", self._drop)

    async def _drop(self) -> None:
        user = self.app.user
        user.adopt(None)
        user.change({SYSTEM.setting: self._casino.system.name})
        self._casino = casino_of(user)
        self._say(news=f"Dropped. Your casino is now {self._casino}.")

    async def action_practise(self) -> None:
        if not (kept := self._casino.fitting_plan):
            self._say("Adopt a plan first, with a.")
        elif self._stakes and self._stakes.bankroll < max(kept.ramp):
            self._say(f"The bankroll must cover your ramp's top bet, {max(kept.ramp):,}.")
        elif self._stakes:
            # Others hardly move the edges, so the player need not wait for their rounds.
            await practise(self.app, self._casino, self._stakes.bankroll, self._form.others)


async def practise(
    app: Shell, casino: Casino, bankroll: int = 0, others: int | None = None
) -> None:
    """Seat the player at their casino with practice chips, the coach and the count."""
    plan, settings = casino.fitting_plan, app.user.settings
    least = plan.ramp[0] if plan else casino.spread[0]
    usual = min(USUAL_BANKROLL_BETS * least, MOST_CHIPS)
    seat = {
        BANKROLL.name: max(least, bankroll or (plan and plan.bankroll) or usual) * CHIP,
        BET.name: least * CHIP,
        OTHERS.name: min(casino.others if others is None else others, casino.rules.most_seats - 1),
    }
    wanted = {COACH: "correct", COUNT: "shown", YARDSTICK: casino.strategy}
    if casino.plan:
        del wanted[YARDSTICK]  # It is already the plan's, unless the player chose another.
    aids = {option.name: on for option, on in wanted.items() if settings[option] == option.default}
    await sit_down(app, CASINO, Choices({**seat, **aids}))
