"""Coup, by Rikki Tahta: claim any character you like, until somebody calls the bluff."""

from dataclasses import dataclass, field
from typing import Literal, Optional

from playspace import game, per_player, private, secret

CHARACTERS = ["Duke", "Assassin", "Captain", "Ambassador", "Contessa"]
ACTIONS = {
    "income": {"cost": 0, "claim": None, "blockers": [], "aimed": False},
    "foreign aid": {"cost": 0, "claim": None, "blockers": ["Duke"], "aimed": False},
    "coup": {"cost": 7, "claim": None, "blockers": [], "aimed": True},
    "tax": {"cost": 0, "claim": "Duke", "blockers": [], "aimed": False},
    "assassinate": {"cost": 3, "claim": "Assassin", "blockers": ["Contessa"], "aimed": True},
    "steal": {"cost": 0, "claim": "Captain", "blockers": ["Captain", "Ambassador"], "aimed": True},
    "exchange": {"cost": 0, "claim": "Ambassador", "blockers": [], "aimed": False},
}


@dataclass
class Player:
    coins: int = 2
    cards: list[str] = private([])
    revealed: list[str] = field(default_factory=list)

    @property
    def alive(self) -> bool:
        return bool(self.cards)


@dataclass
class Action:
    name: str
    actor: int
    target: Optional[int] = None
    blocker: Optional[int] = None
    blocked_with: Optional[str] = None

    @property
    def claim(self) -> tuple[int, str]:
        if self.blocker is None:
            return self.actor, ACTIONS[self.name]["claim"]
        return self.blocker, self.blocked_with


@game
class Coup:
    players: Literal[2, 3, 4, 5, 6] = 3

    class State:
        court = secret([])
        table = per_player(Player())
        phase = "act"
        action: Optional[Action] = None
        waiting = []  # Who has yet to answer.
        then = ""  # What comes after a card is lost.

    def start(self, s, rng):
        s.court = 3 * CHARACTERS
        rng.shuffle(s.court)
        for player in s.table:
            player.cards = [s.court.pop(), s.court.pop()]

    def others(self, s, seat):
        order = [(seat + i) % self.players for i in range(1, self.players)]
        return [p for p in order if s.table[p].alive]

    def legal(self, s):
        me = s.table[s.player]
        match s.phase:
            case "act":
                for name, rule in ACTIONS.items():
                    if rule["cost"] > me.coins or (me.coins >= 10 and name != "coup"):
                        continue
                    if rule["aimed"]:
                        yield from ((name, p) for p in self.others(s, s.player))
                    else:
                        yield name
            case "challenge":
                yield from ["pass", "challenge"]
            case "block":
                yield "pass"
                for character in ACTIONS[s.action.name]["blockers"]:
                    yield f"block with {character}"
            case "lose" | "return":
                for card in sorted(set(me.cards)):
                    yield s.phase, card

    def play(self, s, move, rng):
        me = s.table[s.player]
        match move:
            case "pass":
                self.ask(s, s.phase, s.waiting)
            case "challenge":
                self.challenge(s, rng)
            case str() if move.startswith("block"):
                s.action.blocker, s.action.blocked_with = s.player, move.split()[-1]
                self.ask(s, "challenge", self.others(s, s.player))
            case ("lose", card):
                me.cards.remove(card)
                me.revealed.append(card)
                if not me.alive and len(left := self.others(s, s.player)) == 1:
                    s.win(left[0])
                else:
                    getattr(self, s.then)(s)
            case ("return", card):
                me.cards.remove(card)
                s.court.append(card)
                if len(me.cards) + len(me.revealed) == 2:
                    rng.shuffle(s.court)
                    self.end_turn(s)
            case (name, target):
                self.declare(s, Action(name, s.player, target))
            case name:
                self.declare(s, Action(name, actor=s.player))

    def declare(self, s, action):
        s.action = action
        s.table[action.actor].coins -= ACTIONS[action.name]["cost"]
        self.ask(s, "challenge", self.others(s, action.actor) if action.claim[1] else [])

    def ask(self, s, phase, seats):
        if seats:
            s.phase, s.player, s.waiting = phase, seats[0], seats[1:]
        elif phase == "block":
            self.carry_out(s)
        elif s.action.blocker is None:
            self.offer_block(s)
        else:
            self.end_turn(s)

    def challenge(self, s, rng):
        claimant, character = s.action.claim
        cards, blocking = s.table[claimant].cards, s.action.blocker is not None
        if character in cards:
            s.court.append(cards.pop(cards.index(character)))
            rng.shuffle(s.court)
            cards.append(s.court.pop())
            self.lose_card(s, s.player, then="end_turn" if blocking else "offer_block")
        else:
            s.note(f"caught bluffing {character}", claimant)
            if not blocking:
                s.table[claimant].coins += ACTIONS[s.action.name]["cost"]
            self.lose_card(s, claimant, then="carry_out" if blocking else "end_turn")

    def lose_card(self, s, seat, *, then):
        s.phase, s.player, s.then = "lose", seat, then

    def offer_block(self, s):
        action = s.action
        seats = [p for p in self.others(s, action.actor) if action.target in (None, p)]
        self.ask(s, "block", seats if ACTIONS[action.name]["blockers"] else [])

    def carry_out(self, s):
        actor = s.table[s.action.actor]
        match s.action:
            case Action(name="coup" | "assassinate", target=target):
                if s.table[target].alive:
                    return self.lose_card(s, target, then="end_turn")
            case Action(name="steal", target=target):
                loot = min(2, s.table[target].coins)
                s.table[target].coins -= loot
                actor.coins += loot
            case Action(name="exchange"):
                actor.cards += [s.court.pop() for _ in range(2)]
                s.phase, s.player = "return", s.action.actor
                return
            case Action(name=name):
                actor.coins += {"income": 1, "foreign aid": 2, "tax": 3}[name]
        self.end_turn(s)

    def end_turn(self, s):
        s.player = self.others(s, s.action.actor)[0]
        s.phase, s.action, s.waiting = "act", None, []

    def is_reaction(self, s, move):
        return s.phase != "act"

    def score(self, s, player):
        return 7 * len(s.table[player].cards) + s.table[player].coins
