"""The coach at a Blackjack table: advice, corrections, the count and the review."""

from collections.abc import Sequence
from functools import partial

from cardgames.games.blackjack.coach.advice import Spot, Yardstick
from cardgames.games.blackjack.coach.decisions import Decisions
from cardgames.games.blackjack.coach.marks import Marks, Skill
from cardgames.games.blackjack.coach.plan.adopted import Adopted, adopted
from cardgames.games.blackjack.coach.plan.bet_words import (
    tell_bet_advice,
    tell_bet_correction,
    tell_other_system,
    tell_plan,
)
from cardgames.games.blackjack.coach.plan.bets import BetAdvice, GradedBet
from cardgames.games.blackjack.coach.plan.ramp import Ramp
from cardgames.games.blackjack.coach.sitting import BetSpot, Decision, Sitting
from cardgames.games.blackjack.coach.words import tell_advice, tell_correction
from cardgames.games.blackjack.options import COACH, COUNT, YARDSTICK, system_in
from cardgames.games.blackjack.rules.events import Event, Variant
from cardgames.games.blackjack.screens import coach_worker
from cardgames.games.blackjack.table.view import BlackjackUpdate, Phase, TableView
from cardgames.table.messages import NoticeKind
from cardgames.ui.screens.table import TableScreen
from cardgames.ui.shell import Shell
from cardgames.ui.widgets.bars import Hint
from cardgames.ui.widgets.menu import Item

_ROUNDS_BETWEEN_QUESTIONS = (3, 7)
_KEEP_THE_COUNT = "Press k to hide the count, keep it yourself, and be asked for it."


class TableCoach:
    """It knows only what the screen has been shown."""

    def __init__(self, screen: TableScreen[TableView, Event]) -> None:
        user = screen.app.user
        self._screen = screen
        self._mode, self._count = user.settings[COACH], user.settings[COUNT]
        self._yardstick = Yardstick(user.settings[YARDSTICK])
        self._saved = Decisions(user.history, user.player.key)
        self._sitting = Sitting(system_in(user.settings))
        self._marks = Marks(user.history, user.player.key, self._sitting.system)
        self._adopted = kept = adopted(user) if screen.view.rules else None
        self._plan = kept if kept and kept.system == self._sitting.system else None
        self._bets: list[GradedBet] = []
        review = partial(_review, screen.app, self._sitting, self._bets)
        self._follow_up = Item("v", "Review", "", review)
        self._greeted = False
        self._offered = False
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
                self._screen.app.follow_ups["v"] = self._follow_up
                if self._mode == "correct" and self._allowed:
                    self._screen.run_worker(self._correct(decision))
            # At a shared table, it is a timer that sits a player out.
            if update.notice and update.notice.kind == NoticeKind.SAT_OUT and self._is_local:
                self._sitting.sit_out(self._screen.my_seat or 0)
        if self._adopted and self._follows:
            self._greet(self._adopted)
        if self._plan and self._follows:
            self._grade_bets(self._plan)

    def _greet(self, plan: Adopted) -> None:
        view, greeted, self._greeted = self._screen.view, self._greeted, True
        me = view.player(self._screen.my_seat)
        if greeted or not (me and view.rules and self._allowed):
            return
        told = [tell_other_system(plan, self._sitting.system)]
        if plan is self._plan:
            told = tell_plan(plan, view.rules, me.chips, view.discards > 0)
        offer = _KEEP_THE_COUNT if self._count == "shown" and self._is_local else ""
        self._screen.messages.say(*(told if self._mode != "off" else ()), offer)

    def _advice(self, plan: Adopted, spot: BetSpot) -> BetAdvice:
        return BetAdvice(plan, spot, may_sit_out=self._is_local)

    def _grade_bets(self, plan: Adopted) -> None:
        for spot, bet in self._sitting.bets[len(self._bets) :]:
            self._bets.append(graded := GradedBet(self._advice(plan, spot), bet))
            self._marks.add(Skill.BET, graded.is_right)
            self._screen.app.follow_ups["v"] = self._follow_up
            if self._mode == "correct" and self._allowed:
                self._screen.messages.pin(tell_bet_correction(graded, self._count == "asked"))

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
        count = "Show the count" if self._count == "asked" else "Hide the count, and be asked"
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
        if self._count == "asked":
            self._plan_a_question()
        asked = "The count is hidden. You will be asked for it every few rounds; k shows it."
        self._screen.messages.hint(asked if self._count == "asked" else "")
        self._screen.show_bars()

    @property
    def _rounds_seen(self) -> int:
        return len(self._sitting.rounds) + self._sitting.rounds_sat_out

    def _plan_a_question(self) -> None:
        wait = self._screen.app.chance.randint(*_ROUNDS_BETWEEN_QUESTIONS)
        self._ask_at = self._rounds_seen + wait

    def advise(self) -> None:
        screen, spot = self._screen, self._sitting.spot
        if not self._allowed:
            screen.refused("There is no coach at this table.")
        elif self._mode == "off" and not self._offered:
            self._offered = True
            screen.refused("The coach is off. Press c again to call it, or turn it on in Settings.")
        else:
            self._mode = "request" if self._mode == "off" else self._mode
            screen.show_bars()
            if spot:
                screen.refused("The coach is thinking…")
                screen.run_worker(self._advise(spot), group="advice", exclusive=True)
            elif advice := self._bet_advice:
                screen.messages.say(*tell_bet_advice(advice))
            elif self._is_betting and not self._plan:
                screen.refused("Ask when it is your turn. For bets, adopt a plan in the trainer.")
            else:
                screen.refused("Ask when it is your turn.")

    async def _advise(self, spot: Spot) -> None:
        advice = await coach_worker.advise(spot, self._yardstick)
        if spot == self._sitting.spot:
            self._screen.messages.say(*tell_advice(spot, advice))

    async def _correct(self, decision: Decision) -> None:
        graded = await coach_worker.grade(decision, self._yardstick)
        self._screen.messages.pin(tell_correction(graded))

    async def review(self) -> None:
        if self._allowed and self._screen.view.phase is Phase.WAITING:
            await self._follow_up.choose()
        else:
            self._screen.refused("The review opens between rounds, or after you leave the table.")

    async def asks_the_count(self) -> bool:
        """Now and then, in place of a deal. Never at a shared table, whose timer would run on."""
        if self._count != "asked" or not self._is_local or self._rounds_seen < self._ask_at:
            return False
        from cardgames.games.blackjack.screens.count_drills import CountCheck

        self._plan_a_question()
        await self._screen.app.open(CountCheck(self._sitting.system, *self._sitting.count))
        return True


async def _review(app: Shell, sitting: Sitting, bets: list[GradedBet]) -> None:
    from cardgames.games.blackjack.screens.review import ReviewScreen

    await app.open(ReviewScreen(sitting, bets))
