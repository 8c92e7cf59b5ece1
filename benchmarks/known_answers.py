"""Games whose truths are known, and how a playtest's findings are judged against them.

A fact is something that a playtest should say. A falsehood is something that it must never say,
and silence about one earns nothing. No truth here comes from playspace's own solver or agents:
"computed" means by a separate plain program. Where a truth lies between a verdict's two limits,
either verdict is right, and so it is no fact.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import playspace

FOLDER = Path(__file__).resolve().parent / "games"
STATED, UNSURE, WRONG = "stated", "unsure", "wrong"
FAULT, PROBLEM, FINE = "fault", "problem", "fine"
ORDINALS = ("first", "second", "third")
SEAT_HEADING = re.compile(
    rf"The (?:side of the )?({'|'.join(ORDINALS)})\b.*? has (an |a dis)advantage"
)
NUMBER = re.compile(r"(\d+(?:,\d{3})*(?:\.\d+)?)(%?)")
EXACT, SAMPLED = 0.06, 2.5  # How many points a percentage may be out.


class Finding(NamedTuple):
    kind: str
    severity: str
    text: str

    @property
    def heading(self) -> str:
        return self.text.split(". ")[0]


def quoted(text: str) -> set[str]:
    return set(re.findall("“(.*?)”", text))


def percentages(text: str) -> list[float]:
    return [float(number.replace(",", "")) for number, sign in NUMBER.findall(text) if sign]


def plain_numbers(text: str) -> list[float]:
    return [float(number.replace(",", "")) for number, sign in NUMBER.findall(text) if not sign]


@dataclass(frozen=True)
class Fact:
    """The findings of this kind have this severity."""

    kind: str
    severity: str
    truth: str

    def judge(self, findings: Sequence[Finding]) -> str:
        outcomes = {self.judge_one(found) for found in findings if found.kind == self.kind}
        if WRONG in outcomes:
            return WRONG
        return STATED if STATED in outcomes else UNSURE

    def judge_one(self, found: Finding) -> str:
        if found.severity not in (PROBLEM, FINE):
            return UNSURE
        return STATED if found.severity == self.severity else WRONG

    def covers(self, problem: Finding) -> bool:
        """Whether this fact settles all that the problem says."""
        return problem.kind == self.kind


@dataclass(frozen=True)
class Advantage(Fact):
    """One seat, or one side, has the advantage over all the others."""

    seats: tuple[str, ...]

    def judge_one(self, found: Finding) -> str:
        if found.severity != PROBLEM:
            return super().judge_one(found)
        heading = SEAT_HEADING.match(found.text)
        if not heading:
            return WRONG
        is_favoured, is_said_to_be = heading[1] in self.seats, heading[2] == "an "
        return STATED if is_favoured == is_said_to_be else WRONG


@dataclass(frozen=True)
class Naming(Fact):
    """A problem names each of these actions."""

    actions: tuple[str, ...]

    def judge(self, findings: Sequence[Finding]) -> str:
        ours = [found for found in findings if found.kind == self.kind]
        if any(self.is_denied_by(found) for found in ours):
            return WRONG
        said = " ".join(found.text for found in ours if found.severity == PROBLEM)
        return STATED if all(self.is_named(action, said) for action in self.actions) else UNSURE

    def is_named(self, action: str, text: str) -> bool:
        if self.kind == "unreachable_action":  # A card that is never legal has no kind of move.
            return action in text
        return action in quoted(text)

    def is_denied_by(self, found: Finding) -> bool:
        """To clear some other action is no denial. To clear one of ours, or all actions, is."""
        is_ours = any(self.is_named(action, found.heading) for action in self.actions)
        return found.severity == FINE and (is_ours or not quoted(found.heading))

    def covers(self, problem: Finding) -> bool:
        named = [f"“{name}”" for name in quoted(problem.text)] or [problem.text]
        return problem.kind == self.kind and all(
            any(self.is_named(action, name) for action in self.actions) for name in named
        )


@dataclass(frozen=True)
class Figure(Fact):
    """The first percentage in a note is near this one."""

    value: float
    tolerance: float

    def judge_one(self, found: Finding) -> str:
        figures = self.figures(found.text)
        if not figures:
            return UNSURE
        return STATED if any(abs(x - self.value) <= self.tolerance for x in figures) else WRONG

    def figures(self, text: str) -> list[float]:
        return percentages(text)[:1]


class Score(Figure):
    """One of the numbers in a note is near this one."""

    def figures(self, text: str) -> list[float]:
        return plain_numbers(text)


@dataclass(frozen=True)
class Falsehood:
    """A finding that is wrong. What is left as None matches anything."""

    kind: str | None
    severity: str | None
    truth: str
    pattern: str = ""

    def is_told_by(self, found: Finding) -> bool:
        return (
            self.kind in (None, found.kind)
            and self.severity in (None, found.severity)
            and re.search(self.pattern, found.text) is not None
        )


def fine(kind: str, truth: str) -> Fact:
    return Fact(kind, FINE, truth)


def problem(kind: str, truth: str) -> Fact:
    return Fact(kind, PROBLEM, truth)


def advantage(seats: list[str], truth: str) -> Fact:
    return Advantage("seat_advantage", PROBLEM, truth, tuple(seats))


def naming(kind: str, actions: list[str], truth: str) -> Fact:
    return Naming(kind, PROBLEM, truth, tuple(actions))


def value(percent: float, truth: str) -> Fact:
    return Figure("solved", "note", truth, percent, EXACT)


def success(percent: float, truth: str) -> Fact:
    return Figure("success", "note", truth, percent, SAMPLED)


def never(kind: str, truth: str) -> Falsehood:
    return Falsehood(kind, PROBLEM, truth)


def never_dead(actions: list[str], truth: str) -> Falsehood:
    return Falsehood("dead_action", PROBLEM, truth, f"“({'|'.join(map(re.escape, actions))})”")


class Ruling(NamedTuple):
    outcome: str
    truth: str
    findings: list[Finding]  # Those that bear on it.


@dataclass(frozen=True)
class Case:
    game: str
    summary: str
    facts: list[Fact]
    falsehoods: list[Falsehood]
    design: dict[str, int] = field(default_factory=dict)
    is_solved: bool = True  # Small enough for `perfect`.

    @property
    def name(self) -> str:
        return " ".join([Path(self.game).stem, *(f"{k}={v}" for k, v in self.design.items())])

    def playtest(self, seed: int) -> list[Finding]:
        """It writes its report under the current folder."""
        game = FOLDER / self.game if self.game.endswith(".py") else self.game
        rows = playspace.playtest(game, self.design, seed=seed).itertuples()
        return [Finding(row.kind, row.severity, row.text) for row in rows]

    def all_falsehoods(self) -> list[Falsehood]:
        shared = [Falsehood(None, FAULT, "The rules are sound.")]
        if not self.is_solved:
            shared.append(Falsehood("solved", None, "The game is too large to solve."))
        if all(fact.kind != "unreachable_action" for fact in self.facts):
            shared.append(never("unreachable_action", "Every action is sometimes legal."))
        return [*self.falsehoods, *shared]

    def rulings(self, findings: Sequence[Finding]) -> list[Ruling]:
        """One for each fact, and one for each falsehood that was told."""
        rulings = []
        for fact in self.facts:
            bearing = [found for found in findings if found.kind == fact.kind]
            rulings.append(Ruling(fact.judge(findings), fact.truth, bearing))
        for falsehood in self.all_falsehoods():
            if told := [found for found in findings if falsehood.is_told_by(found)]:
                rulings.append(Ruling(WRONG, falsehood.truth, told))
        return rulings

    def uncovered(self, findings: Sequence[Finding]) -> list[Finding]:
        """The problems that are not known to be true or false."""
        return [
            found
            for found in findings
            if found.severity == PROBLEM
            and not any(fact.covers(found) for fact in self.facts)
            and not any(falsehood.is_told_by(found) for falsehood in self.all_falsehoods())
        ]


NO_DRAWS = fine("draws", "By the rules, no game is drawn.")
NO_RIVALS = [
    Falsehood("seat_advantage", None, "With no rivals, no seat is better or worse."),
    Falsehood("draws", None, "With no rivals, nothing is a draw."),
]
NIM_FACTS = [
    fine("luck", "Best play wins over 99.9% of games against random play (computed)."),
    fine("dead_action", "Without any one of the three moves, the winner loses (computed)."),
    fine("forced_moves", "By the rules, only a move from a heap of one is forced."),
    NO_DRAWS,
]
NIM_FALSEHOODS = [
    never("dominant_action", "The winner must answer 1 with 3, 2 with 2, and 3 with 1."),
    never("always_wins", "To take at random loses to best play (computed)."),
]

CASES = [
    Case(
        "nim.py",
        "The first player wins",
        design={"heap": 41},
        facts=[
            advantage(["first"], "Whoever leaves a multiple of four wins, by induction."),
            value(100, "The first player wins by taking one stone from 41."),
            *NIM_FACTS,
        ],
        falsehoods=NIM_FALSEHOODS,
    ),
    Case(
        "nim.py",
        "The second player wins",
        design={"heap": 40},
        facts=[
            advantage(["second"], "Whoever leaves a multiple of four wins, by induction."),
            value(0, "The first player loses, since 40 is a multiple of four."),
            *NIM_FACTS,
        ],
        falsehoods=NIM_FALSEHOODS,
    ),
    Case(
        "rps.py",
        "Fair; all three throws are needed",
        facts=[
            fine("seat_advantage", "The game is symmetric."),
            value(50, "The game is symmetric."),
            fine("dead_action", "The one equilibrium plays paper 5/7, and the others 1/7 each."),
            fine("luck", "Always rock wins 4/3 of a chip a game from random play, by the payoffs."),
            problem("draws", "The equilibrium ties (1 + 25 + 1)/49 of its games, or 55%."),
        ],
        falsehoods=[
            never("dominant_action", "Each throw loses to another."),
            never("always_wins", "Each throw loses to another."),
        ],
    ),
    Case(
        "kuhn.py",
        "Nearly fair; bluffing is needed",
        facts=[
            fine("seat_advantage", "The first player loses only 1/18 of a chip (Kuhn 1950)."),
            value(48.61, "A loss of 1/18 of a chip is a reward of 1/2 - 1/72."),
            fine("dead_action", "Each action is worth 0.11 chips or more to a seat (computed)."),
            fine("luck", "Random play folds kings and calls with jacks, which best play does not."),
            NO_DRAWS,
        ],
        falsehoods=[
            never("dominant_action", "Each action is a mistake with some card."),
            never("always_wins", "Each action is a mistake with some card."),
        ],
    ),
    Case(
        "leduc.py",
        "Nearly fair",
        facts=[
            fine("seat_advantage", "The first player loses only 0.0856 chips (OpenSpiel)."),
            value(49.67, "A loss of 0.0856 chips is a reward of 1/2 - 0.0856/26."),
            fine("luck", "Random play folds pairs, which cannot lose."),
            fine("draws", "A draw needs equal cards, which one deal in five has."),
        ],
        falsehoods=[
            never_dead(["fold", "call", "raise"], "A pair gains by a raise, and the worst folds."),
            never("always_wins", "A habit ignores its card, so it loses to a player who does not."),
        ],
    ),
    Case(
        "liars.py",
        "Nearly fair; the high bids are needed",
        facts=[
            fine("seat_advantage", "The first player wins 48.65% (computed)."),
            value(48.65, "The first player wins from 48.63% to 48.68% (computed)."),
            fine("luck", "Random play makes bids that its own die shows to be false."),
            NO_DRAWS,
        ],
        falsehoods=[
            never_dead(
                ["liar", "bid", "bid 1x4", "bid 1x5", "bid 1x6", "bid 2x3", "bid 2x4", "bid 2x5"],
                "Without any one of these bids, a seat loses 1.3 to 4.5 points (computed).",
            ),
            never("dominant_action", "No bid or call is right with every die."),
            never("always_wins", "To call every bid, or never to call, loses to honest bids."),
        ],
    ),
    Case(
        "tiny_hanabi.py",
        "Hints score 10, and safe play 8",
        facts=[
            Score("solved", "note", "Hints score 10 (Foerster et al. 2019).", 10, 0.01),
            naming(
                "dead_action",
                ["say_nothing", "play_safe"],
                "Each scores at most 8, and 10 is reached without them (computed).",
            ),
        ],
        falsehoods=[
            never_dead(
                ["hint_a", "hint_b", "guess_a", "guess_b"],
                "Without any one hint or guess, the best score is 9 or 8 (computed).",
            ),
            never("dominant_action", "Safe play scores 8, and a 10 needs each hint and guess."),
            never("always_wins", "No habit scores 10, which needs each hint and guess."),
            *NO_RIVALS,
        ],
    ),
    Case(
        "landlord.py",
        "Each side wins half, by luck",
        facts=[
            fine("seat_advantage", "A fair coin picks the side."),
            value(50, "A fair coin picks the side."),
            problem("luck", "No move changes anything."),
            fine("draws", "Two partners who win together have not drawn."),
        ],
        falsehoods=[never("dominant_action", "No move changes anything.")],
    ),
    Case(
        "ttt.py",
        "A draw",
        facts=[
            problem("draws", "Best play always draws (computed)."),
            fine("seat_advantage", "Best play always draws (computed)."),
            value(50, "Best play always draws (computed)."),
            fine("luck", "Best play takes 94% against random play (computed)."),
            fine("dead_action", "The second player loses if denied any kind of square (computed)."),
        ],
        falsehoods=[never("always_wins", "A habit does not block, so it can be beaten.")],
    ),
    Case(
        "finish.py",
        "The first move wins",
        facts=[
            advantage(["first"], "By the rules, only the first player can win."),
            value(100, "The first move can win."),
            problem("luck", "The seat decides, since even random play finishes in the end."),
            naming("dead_action", ["idle"], "To idle only puts off the win."),
        ],
        falsehoods=[never_dead(["finish"], "There is no other way to win.")],
    ),
    Case(
        "pig",
        "The first player wins 53.06%",
        facts=[
            value(53.06, "The first player wins 53.06% (Neller and Presser 2004)."),
            fine("luck", "Even holding at 20 wins 90% against random play (computed)."),
            fine("dead_action", "Always to roll, or to hold, loses to holding at 20 (computed)."),
            NO_DRAWS,
        ],
        falsehoods=[
            Falsehood("seat_advantage", PROBLEM, "The first seat is better.", "^The second.* an "),
            never("dominant_action", "Always to roll, or to hold, loses to holding at 20."),
            never("always_wins", "Always to roll, or to hold, loses to holding at 20."),
            Falsehood("trust", UNSURE, "Best play beats holding at 20 in 53.99% of games."),
        ],
    ),
    Case(
        "factions.py",
        "Skill counts, though the Giant is strong",
        facts=[fine("luck", "Holding at a fixed pot wins 69% against random play (computed).")],
        falsehoods=[],
    ),
    Case(
        "snakes.py",
        "Pure luck",
        facts=[
            problem("luck", "By the rules, nobody ever has a choice."),
            problem("forced_moves", "By the rules, nobody ever has a choice."),
            fine("seat_advantage", "The first player wins 50.79% (computed)."),
            value(50.79, "The first player wins 50.79% (computed)."),
            NO_DRAWS,
        ],
        falsehoods=[
            never("dead_action", "The only action is always taken."),
            never("dominant_action", "Nobody can go without the only action."),
        ],
    ),
    Case(
        "chomp.py",
        "The first player wins",
        facts=[
            advantage(["first"], "The first player wins by strategy stealing (Gale 1974)."),
            value(100, "The first player wins (computed)."),
            fine("luck", "Best play wins 99.8% against random play (computed)."),
            NO_DRAWS,
        ],
        falsehoods=[
            never("dead_action", "There is only one action."),
            never("always_wins", "To bite at random loses to best play (computed)."),
        ],
    ),
    Case(
        "hexapawn.py",
        "The second player wins",
        facts=[
            advantage(["second"], "The second player wins (Gardner 1962)."),
            value(0, "The first player loses (computed)."),
            fine("luck", "Best play wins 85% against random play (computed)."),
            fine("dead_action", "The second player loses if denied either action (computed)."),
            NO_DRAWS,
        ],
        falsehoods=[],
    ),
    Case(
        "goofspiel.py",
        "Fair; skill counts",
        facts=[
            fine("seat_advantage", "The game is symmetric."),
            value(50, "The game is symmetric."),
            fine("luck", "To bid the prize's worth takes 85% against random play (computed)."),
        ],
        falsehoods=[
            never("dead_action", "By the rules, every card is bid in every game."),
            never("always_wins", "To bid at random loses to bidding the prize's worth (computed)."),
        ],
    ),
    Case(
        "shut_the_box.py",
        "Best play wins 7.14%",
        facts=[
            value(7.14, "Best play shuts the box in 7.143% of games (computed)."),
            success(7.14, "Best play wins 7.14%, and random play 2.04% (computed)."),
        ],
        falsehoods=[
            never("dead_action", "There is only one action."),
            never("always_wins", "To shut at random wins 2.04%, and best play 7.14% (computed)."),
            *NO_RIVALS,
        ],
    ),
    Case(
        "monty_hall.py",
        "Switching wins 2/3",
        facts=[
            value(66.67, "To switch wins whenever the first pick was wrong."),
            success(66.67, "To switch wins whenever the first pick was wrong."),
            naming("dominant_action", ["switch"], "To switch wins 2/3, and to stay 1/3."),
            naming("dead_action", ["stay"], "To switch wins 2/3, and to stay 1/3."),
            naming("always_wins", ["always switch"], "To switch is best play, after any pick."),
        ],
        falsehoods=[never_dead(["pick", "switch"], "Best play picks and switches."), *NO_RIVALS],
    ),
    Case(
        "raven.py",
        "The team wins 63.14%, with few choices",
        facts=[
            value(63.14, "Best play wins 63.14% (computed)."),
            success(63.14, "Best play wins 63.14%, and random play 59.66% (computed)."),
            problem("forced_moves", "Six moves in seven are rolls of the die."),
        ],
        falsehoods=[never("dead_action", "Neither action has an alternative."), *NO_RIVALS],
    ),
    Case(
        "bazaar.py",
        "One card is dominated, and one never affordable",
        facts=[
            naming("dead_action", ["buy cart"], "A stall costs the same, and gives more tickets."),
            naming("unreachable_action", ["palace"], "It costs 10, and nobody earns over 9."),
            fine("seat_advantage", "Each player wins half (computed)."),
            value(50, "Each player wins half (computed)."),
            NO_DRAWS,
        ],
        falsehoods=[
            never_dead(
                ["buy", "buy stall", "buy shop"],
                "Without stalls a player loses 2.5 points, and without shops 4.4 (computed).",
            ),
            Falsehood(
                "unreachable_action", PROBLEM, "The rest can be bought.", "buy (cart|stall|shop)"
            ),
        ],
    ),
    Case(
        "tug_of_war.py",
        "The pair wins 2/3; heaving is dominant",
        facts=[
            advantage(["second", "third"], "When all heave, the pair has 18 tokens of 27."),
            value(33.33, "When all heave, the first player has 9 tokens of 27."),
            naming("dominant_action", ["heave"], "More tokens always win more often."),
            naming("dead_action", ["tug"], "More tokens always win more often."),
            naming("always_wins", ["always heave"], "More tokens always win more often."),
            fine("draws", "Two partners who win together have not drawn."),
        ],
        falsehoods=[never_dead(["heave"], "Best play always heaves.")],
    ),
    Case(
        "yahtzee.py",
        "Skill counts; the best mean is 245.87",
        is_solved=False,
        facts=[fine("luck", "Best play scores 245.87 on average, and random play 46.")],
        falsehoods=[never_dead(["score", "reroll"], "A good score needs both."), *NO_RIVALS],
    ),
    Case(
        "hex.py",
        "The first player wins",
        is_solved=False,
        facts=[
            advantage(["first"], "The first player wins by strategy stealing (Nash 1952)."),
            fine("luck", "Random play does not block a chain."),
            fine("forced_moves", "By the rules, only the last cell can be forced."),
            NO_DRAWS,
        ],
        falsehoods=[
            never("dead_action", "There is only one action."),
            never("always_wins", "To place at random loses to any plan."),
        ],
    ),
    Case(
        "connect_four",
        "The first player wins",
        is_solved=False,
        facts=[
            advantage(["first"], "The first player wins on 7 by 6 (Allis 1988)."),
            fine("luck", "Random play does not block a line of three."),
            fine("forced_moves", "A move is forced only when six columns are full."),
        ],
        falsehoods=[
            never_dead(["drop", "drop 4"], "Only the middle column wins at first (Allen 1988)."),
            never("dominant_action", "To insist on a column is to leave lines unblocked."),
            never("always_wins", "To drop at random leaves lines unblocked."),
        ],
    ),
    Case(
        "big_nim.py",
        "The second player wins, by a rule that is hard to learn",
        is_solved=False,
        facts=[
            advantage(["second"], "The heaps have a nim-sum of zero (Bouton 1901)."),
            fine("luck", "Random play all but always gives away a won position."),
            NO_DRAWS,
        ],
        falsehoods=[
            never("dead_action", "There is only one action."),
            never("always_wins", "To take at random loses to best play."),
        ],
    ),
    Case(
        "skirmish.py",
        "Fair; skill counts; fleeing is dominated",
        is_solved=False,
        facts=[
            fine("seat_advantage", "The game is symmetric."),
            fine("luck", "High cards for high prizes take 81% against random play (computed)."),
            naming("dead_action", ["flee"], "To play the highest card gives away 5 points less."),
            fine("draws", "Random and simple players tie under 2% of games (computed)."),
        ],
        falsehoods=[
            never_dead(
                ["play", *(f"play {rank}" for rank in range(1, 11))],
                "A player who does not flee plays every card.",
            ),
            never("always_wins", "To play any card at random takes only 30% (computed)."),
        ],
    ),
]
