from playspace import game, pile, scratch, secret


@game
class Peek:
    """Guess whether the top card is odd or even."""

    class State:
        deck = secret(pile(20))

    def prepare(self):
        return {"work": scratch(pile(20))}

    def start(self, s, rng):
        self.work.clear()
        for c in range(20):
            self.work.append(c)
        rng.shuffle(self.work)
        s.deck = list(self.work)

    def legal(self, s):
        yield 0
        yield 1

    def play(self, s, move, rng):
        s.win(s.player if s.deck[-1] % 2 == move else 1 - s.player)
