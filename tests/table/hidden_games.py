"""Small games that hide things in ways that a deck of cards does not."""

from playspace import game, grid, per_player, private, secret


@game
class Quest:
    """One player is a traitor. Each helps or sabotages unseen, and only the count is shown."""

    players: int = 3
    at_once: bool = True

    class State:
        role = private(per_player(""))
        pile = secret(0)
        failures = 0

    def start(self, s, rng):
        s.role = ["traitor", "loyal", "loyal"]
        rng.shuffle(s.role)
        s.together = self.at_once

    def redeal(self, s, me, rng):
        if s.role[me] == "loyal":
            traitor = rng.choice([seat for seat in range(3) if seat != me])
            s.role = ["traitor" if seat == traitor else "loyal" for seat in range(3)]
            s.pile = rng.below(2) if traitor < s.turn else 0

    def legal(self, s):
        return ["help", "sabotage"] if s.role[s.player] == "traitor" else ["help"]

    def play(self, s, move, rng):
        s.pile += move == "sabotage"
        if s.turn == 3:
            s.failures, s.pile = s.pile, 0
            s.tie()
        s.next_player()

    def resolve(self, s, moves, rng):
        s.failures = moves.count("sabotage")
        s.tie()


@game
class Bids:
    """Sealed bids, made in turn. Only the winner pays."""

    class State:
        bid = private(per_player(0))
        gold = per_player(9)

    def redeal(self, s, me, rng):
        s.bid[1 - me] = 0

    def legal(self, s):
        return [("bid", gold) for gold in range(s.gold[s.player] + 1)]

    def play(self, s, move, rng):
        s.bid[s.player] = move[1]
        if s.player == 1:
            s.gold[s.bid.index(max(s.bid))] -= max(s.bid)
            s.bid = [0, 0]
        s.next_player()

    def draw(self, s):
        return "\n".join(f"seat {p} has {s.gold[p] - s.bid[p]} left" for p in range(2))


@game
class Ships:
    players: int = 1

    class State:
        sea = secret(grid(10, 10))

    def start(self, s, rng):
        self.redeal(s, 0, rng)

    def redeal(self, s, me, rng):
        ships = rng.sample(range(100), 5)
        s.sea = [[int(10 * row + column in ships) for column in range(10)] for row in range(10)]

    def legal(self, s):
        return ["give up"]

    def play(self, s, move, rng):
        s.lose()


@game
class Unfinished:
    """One of its moves is yet to be written."""

    class State:
        deck = secret([])
        hands = private(per_player([]))

    def start(self, s, rng):
        s.deck = [1, 2, 3, 4]
        rng.shuffle(s.deck)

    def legal(self, s):
        return ["draw", "trade"]

    def play(self, s, move, rng):
        if move == "trade":
            raise NotImplementedError
        s.hands[s.player].append(s.deck.pop())
        if not s.deck:
            s.tie()
        s.next_player()
