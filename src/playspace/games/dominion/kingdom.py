"""What the action cards do. A card pushes steps, and a step with options waits for a move."""

from pathlib import Path

from playspace import Chance, Row, read_rows

from .state import Move, Step, Table, transfer, transfer_all


def offer(verb: str, cards: list[Row], only: str = "") -> list[Move]:
    """A move for each different card, or for each of one type."""
    return [(verb, card) for card in sorted(set(cards)) if not only or card.type == only]


def may(step: Step, moves: list[Move]) -> list[Move]:
    """A choice that the player is free to pass up."""
    return [*moves, ("pass", step.card)] if moves else []


class Kingdom:
    players: int
    cards = read_rows(Path(__file__).parent / "cards.csv")

    def take_effect(self, s: Table, card: Row, rng: Chance) -> None:
        me = s.seats[s.active]
        rivals = [(s.active + offset) % self.players for offset in range(1, self.players)]
        me.draw(card.cards, me.hand, rng)
        s.actions += card.actions
        s.buys += card.buys
        s.coins += card.coins
        if card.attack:
            for rival in reversed(rivals):
                s.push("attack", card, rival)
        match card.name:
            case "Artisan":
                s.push("put back", card, s.active)
                s.push("gain to hand", card, s.active, card.amount)
            case "Bandit":
                s.gain(self.cards["Gold"], me.discard)
            case "Bureaucrat":
                s.gain(self.cards["Silver"], me.on_deck)
            case "Council Room":
                for rival in rivals:
                    s.seats[rival].draw(card.amount, s.seats[rival].hand, rng)
            case "Merchant":
                s.silver_bonus += card.amount
            case "Poacher":
                s.push("discard", card, s.active, card.amount * s.empty_piles())
            case "Sentry":
                me.draw(card.amount, me.aside, rng)
                s.push("Sentry", card, s.active)
            case "Vassal":
                if me.draw(1, me.discard, rng) and me.discard[-1].type == "Action":
                    s.push("Vassal", card, s.active)
            case "Workshop":
                s.push("gain", card, s.active, card.amount)
            case "Cellar" | "Harbinger" | "Library" | "Mine" | "Moneylender" | "Remodel":
                s.push(card.name, card, s.active)
            case "Chapel" | "Throne Room":
                s.push(card.name, card, s.active, card.amount)

    def suffer(self, s: Table, card: Row, victim: int, rng: Chance) -> None:
        me = s.seats[victim]
        s.note("attacked", victim)
        match card.name:
            case "Bandit":
                me.draw(card.amount, me.aside, rng)
                s.push("discard aside", card, victim)
                s.push("Bandit", card, victim)
            case "Bureaucrat":
                s.push("Bureaucrat", card, victim)
            case "Militia":
                s.push("discard", card, victim, len(me.hand) - card.amount)
            case "Witch":
                for _ in range(card.amount):
                    s.gain(self.cards["Curse"], me.discard)

    def options(self, s: Table, step: Step) -> list[Move]:
        me = s.seats[step.player]
        match step.task:
            case "attack":
                return may(step, offer("reveal", [c for c in me.hand if c.name == "Moat"]))
            case "discard" if step.amount > 0:
                return offer("discard", me.hand)
            case "gain" | "gain to hand":
                return offer("gain", s.on_sale(step.amount))
            case "gain treasure":
                return offer("gain", s.on_sale(step.amount), "Treasure")
            case "put back":
                return offer("put back", me.hand)
            case "set aside":
                return may(step, [("set aside", me.hand[-1])])
            case "Bandit":
                return offer("trash", [c for c in me.aside if c.name != "Copper"], "Treasure")
            case "Bureaucrat":
                return offer("put back", me.hand, "Victory")
            case "Cellar":
                return may(step, offer("discard", me.hand))
            case "Chapel" if step.amount > 0:
                return may(step, offer("trash", me.hand))
            case "Harbinger":
                return may(step, offer("put back", me.discard))
            case "Mine":
                return may(step, offer("trash", me.hand, "Treasure"))
            case "Moneylender":
                return may(step, offer("trash", [c for c in me.hand if c.name == "Copper"]))
            case "Remodel":
                return offer("trash", me.hand)
            case "Sentry":
                verbs = ("trash", "discard", "put back")
                return [move for verb in verbs for move in offer(verb, me.aside)]
            case "Throne Room":
                return may(step, offer("play", me.hand, "Action"))
            case "Vassal":
                return may(step, [("play", me.discard[-1])])
        return []

    def answer(self, s: Table, step: Step, verb: str, card: Row) -> None:
        """The player has taken one of a step's options."""
        me = s.seats[step.player]
        match step.task:
            case "attack":
                s.note("attack blocked")
            case "discard":
                transfer(card, me.hand, me.discard)
                s.push("discard", step.card, step.player, step.amount - 1)
            case "gain":
                s.gain(card, me.discard)
            case "gain to hand" | "gain treasure":
                s.gain(card, me.hand)
            case "put back" | "Bureaucrat":
                transfer(card, me.hand, me.on_deck)
            case "set aside":
                transfer(card, me.hand, me.aside)
            case "Bandit":
                transfer(card, me.aside, s.trash)
            case "Cellar":
                transfer(card, me.hand, me.discard)
                s.push("Cellar", step.card, step.player, step.amount + 1)
            case "Chapel":
                transfer(card, me.hand, s.trash)
                s.push("Chapel", step.card, step.player, step.amount - 1)
            case "Harbinger":
                transfer(card, me.discard, me.on_deck)
            case "Mine" | "Remodel":
                transfer(card, me.hand, s.trash)
                task = "gain treasure" if step.task == "Mine" else "gain"
                s.push(task, step.card, step.player, card.cost + step.card.amount)
            case "Moneylender":
                transfer(card, me.hand, s.trash)
                s.coins += step.card.amount
            case "Sentry":
                kept = me.discard if verb == "discard" else me.on_deck
                transfer(card, me.aside, s.trash if verb == "trash" else kept)
                s.steps.append(step)
            case "Throne Room":
                transfer(card, me.hand, me.in_play)
                for _ in range(step.amount):
                    s.push("take effect", card, step.player)
            case "Vassal":
                me.in_play.append(me.discard.pop())
                s.push("take effect", card, step.player)

    def finish(self, s: Table, step: Step, rng: Chance) -> None:
        """The step has no options, or the player has passed them up."""
        me = s.seats[step.player]
        match step.task:
            case "take effect":
                self.take_effect(s, step.card, rng)
            case "attack":
                self.suffer(s, step.card, step.player, rng)
            case "Cellar":
                me.draw(step.amount, me.hand, rng)
            case "Library" if len(me.hand) < step.card.amount and me.draw(1, me.hand, rng):
                s.steps.append(step)
                if me.hand[-1].type == "Action":
                    s.push("set aside", step.card, step.player)
            case "Library" | "discard aside":
                transfer_all(me.aside, me.discard)
