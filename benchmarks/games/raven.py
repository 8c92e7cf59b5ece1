"""A co-operative game after First Orchard. Pick four trees bare before the raven takes five steps.

Players take turns to roll a die. Four faces pick a fruit from one tree each, if it has any. The
fifth moves the raven. The sixth is the basket, with which the player picks from any tree.
"""

from playspace import array, game

TREES, FRUIT, STEPS = 4, 4, 5
RAVEN, BASKET = TREES, TREES + 1  # A lower face is that tree.
ROLL = TREES  # A lower move picks from that tree.


@game
class Raven:
    class State:
        fruit = array(TREES, FRUIT)
        steps = 0
        has_basket = False

    def legal(self, s):
        if s.has_basket:
            for tree in range(TREES):
                if s.fruit[tree] > 0:
                    yield tree
        else:
            yield ROLL

    def play(self, s, move, rng):
        face = rng.below(6) if move == ROLL else move
        s.has_basket = face == BASKET
        if s.has_basket:
            return
        if face == RAVEN:
            s.steps += 1
        elif s.fruit[face] > 0:
            s.fruit[face] -= 1
        if sum(s.fruit) == 0:
            for player in range(self.players):
                s.win(player)
        elif s.steps == STEPS:
            s.lose()
        s.next_player()

    def name(self, move):
        return "roll" if move == ROLL else "pick"
