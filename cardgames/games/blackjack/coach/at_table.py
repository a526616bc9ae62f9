"""The coach at a Blackjack table: advice, corrections, the count and the review."""

from collections.abc import Sequence

from cardgames.table.messages import NoticeKind
from cardgames.table.options import Choices, Option
from cardgames.ui.bars import Hint
from cardgames.ui.menu import Item
from cardgames.ui.screens.table import TableScreen

from ..entry import COACH, COUNT, YARDSTICK
from ..rules.events import Event, Variant
from ..view import AID, DISCARDS, BlackjackUpdate, Phase, TableView
from . import bets
from .advice import Spot, Yardstick
from .advisor import advise
from .bets import BetAdvice, GradedBet
from .casino import Plan, casino_of
from .decisions import Decisions
from .progress import Marks, Skill
from .ramp import Ramp
from .screens.base import grade, think
from .sitting import BetSpot, Decision, Sitting
from .words import tell_advice, tell_correction

_ROUNDS_BETWEEN_QUESTIONS = (3, 7)
_KEEP_THE_COUNT = "Press k to hide the count, keep it yourself, and be asked for it."


class TableCoach:
    """It knows only what the screen has been shown."""

    def __init__(self, screen: TableScreen[TableView, Event], choices: Choices) -> None:
        user, rules = screen.app.user, screen.view.rules
        aids, own = choices.over(user.settings), casino_of(user, choices)
        self._screen = screen
        self._mode, self._count = aids[COACH], aids[COUNT]
        self._yardstick = Yardstick(aids[YARDSTICK])
        self._casino = own._replace(rules=rules or own.rules, misfit="")
        """This table, which may be a friend's."""
        self._saved = Decisions(user.history, user.player.key)
        self._sitting = Sitting(own.system, aids[DISCARDS])
        self._is_carried_on = choices.has(DISCARDS)
        self._marks = Marks(user.history, user.player.key, own.system)
        is_a_guide = rules and own.plan and own.plan.is_a_guide_to(rules, own.system)
        self._plan = own.plan if is_a_guide else None
        self._bets: list[GradedBet] = []
        self._app = screen.app  # The review outlasts the screen.
        self._follow_up = Item("v", "Review", "", self._open_review)
        self._greeted = self._offered = False
        self._plan_a_question()

    @property
    def _follows(self) -> bool:
        return (
            self._screen.my_seat is not None and self._screen.view.variant is not Variant.SHOWDOWN
        )

    @property
    def _allowed(self) -> bool:
        return self._follows and (not self._screen.client.is_remote or self._screen.view.coach)

    @property
    def _is_local(self) -> bool:
        return not self._screen.client.is_remote

    def see(self, updates: Sequence[BlackjackUpdate]) -> None:
        for update in updates if self._follows else ():
            if decision := self._sitting.see(update, self._screen.my_seat or 0):
                self._saved.add(decision, self._yardstick)
                self._app.follow_ups["v"] = self._follow_up
                if self._mode == "correct" and self._allowed:
                    self._screen.run_worker(self._correct(decision))
            # At a shared table, it is a timer that sits a player out.
            if update.notice and update.notice.kind == NoticeKind.SAT_OUT and self._is_local:
                self._sitting.sit_out(self._screen.my_seat or 0)
        if not self._greeted and self._allowed:
            self._greet()
        if self._plan and self._follows:
            self._grade_bets(self._plan)

    def _greet(self) -> None:
        view, kept = self._screen.view, self._casino.plan
        if not ((me := view.player(self._screen.my_seat)) and view.rules):
            return
        self._greeted, told = True, []
        if self._mode != "off":
            told.append(f"The coach is set for {self._casino}.")
        if kept and self._mode != "off" and not self._is_carried_on:
            in_mid_shoe = view.discards > 0
            guided = bets.tell_plan(kept, view.rules, me.chips, in_mid_shoe)
            told += guided if self._plan else [bets.tell_no_guide(kept)]
        if self._is_carried_on and self._count == "asked":
            told.append(f"The running count so far is {self._sitting.count[0]:+}.")
        if kept and self._count == "shown" and self._is_local:
            told.append(_KEEP_THE_COUNT)
        self._screen.messages.say(*told, whole=True)

    def _keep(self, aid: Option[str], value: str) -> None:
        """A local table saves it with the round."""
        if self._is_local and self._screen.view.rules:
            self._screen.send(f"{AID}{aid.name}={value}")

    def _advice(self, plan: Plan, spot: BetSpot) -> BetAdvice:
        return BetAdvice(plan, spot, may_sit_out=self._is_local)

    def _grade_bets(self, plan: Plan) -> None:
        for spot, bet in self._sitting.bets[len(self._bets) :]:
            self._bets.append(graded := GradedBet(self._advice(plan, spot), bet))
            self._marks.add(Skill.BET, graded.is_right)
            self._app.follow_ups["v"] = self._follow_up
            if self._mode == "correct" and self._allowed:
                self._screen.messages.pin(bets.tell_bet_correction(graded, self._count == "asked"))

    @property
    def _is_betting(self) -> bool:
        view = self._screen.view
        return view.rules is not None and view.may_start(self._screen.my_seat)

    @property
    def _bet_advice(self) -> BetAdvice | None:
        if not (self._plan and self._is_betting):
            return None
        spot = self._sitting.bet_spot(self._screen.my_seat or 0)
        return self._advice(self._plan, spot) if spot else None

    @property
    def ramp(self) -> Ramp:
        """Empty unless one is adopted."""
        return self._plan.ramp if self._plan else ()

    def hints(self) -> list[Hint]:
        if not self._allowed:
            return []
        on, between = self._mode != "off", self._screen.view.phase is Phase.WAITING
        count = "Show the count" if self._count == "asked" else "Quiz me on the count"
        return [
            *([Hint("k", count)] if self._is_local and self._screen.view.rules else []),
            Hint("c", "Coach", on and bool(self._sitting.spot or self._bet_advice)),
            Hint("v", "Review", on and between and bool(self._sitting.decisions or self._bets)),
        ]

    @property
    def count_line(self) -> str:
        if self._count != "shown" or not (self._allowed and self._screen.view.rules):
            return ""
        system, (running, true) = self._sitting.system, self._sitting.count
        if system.has_true_count:
            return f"Count {running:+}, true {true:+}"
        return f"{system.title} count {running:+}"

    def hide_or_show_the_count(self) -> None:
        """For this sitting only."""
        if not (self._is_local and self._screen.view.rules):
            return
        self._count = "shown" if self._count == "asked" else "asked"
        self._keep(COUNT, self._count)
        if self._count == "asked":
            self._plan_a_question()
        asked = "The count is hidden. You will be asked for it every few rounds; k shows it."
        self._screen.messages.hint(asked if self._count == "asked" else "")
        self._screen.show_bars()

    @property
    def _rounds_seen(self) -> int:
        return len(self._sitting.rounds) + self._sitting.rounds_sat_out

    def _plan_a_question(self) -> None:
        wait = self._app.chance.randint(*_ROUNDS_BETWEEN_QUESTIONS)
        self._ask_at = self._rounds_seen + wait

    def advise(self) -> None:
        screen, spot = self._screen, self._sitting.spot
        if not self._allowed:
            screen.refused("There is no coach at this table.")
        elif self._mode == "off" and not self._offered:
            self._offered = True
            screen.refused("The coach is off. Press c again to call it, or turn it on in Settings.")
        else:
            if self._mode == "off":
                self._mode = "request"
                self._keep(COACH, self._mode)
            screen.show_bars()
            if spot:
                screen.refused("The coach is thinking…")
                screen.run_worker(self._advise(spot), group="advice", exclusive=True)
            elif advice := self._bet_advice:
                screen.messages.say(*bets.tell_bet_advice(advice), whole=True)
            elif self._is_betting and not self._plan:
                screen.refused("Ask when it is your turn. For bets, adopt a plan in the trainer.")
            else:
                screen.refused("Ask when it is your turn.")

    async def _advise(self, spot: Spot) -> None:
        advice = await think(advise, spot, self._yardstick)
        if spot == self._sitting.spot:
            self._screen.messages.say(*tell_advice(spot, advice), whole=True)

    async def _correct(self, decision: Decision) -> None:
        graded = await grade(decision, self._yardstick)
        self._screen.messages.pin(tell_correction(graded))

    async def review(self) -> None:
        if self._allowed and self._screen.view.phase is Phase.WAITING:
            await self._follow_up.choose()
        else:
            self._screen.refused("The review opens between rounds, or after you leave the table.")

    async def _open_review(self) -> None:
        from .screens.review import ReviewScreen

        await self._app.open(ReviewScreen(self._casino, self._yardstick, self._sitting, self._bets))

    async def asks_the_count(self) -> bool:
        """Now and then, in place of a deal. Never at a shared table, whose timer would run on."""
        if self._count != "asked" or not self._is_local or self._rounds_seen < self._ask_at:
            return False
        from .screens.drills import CountCheck

        self._plan_a_question()
        await self._app.open(CountCheck(self._casino, *self._sitting.count))
        return True
