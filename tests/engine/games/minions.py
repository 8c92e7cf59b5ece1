"""Cardonomicon with piles and shuffled decks, where the built-in game has sets of bits.

Beyond the paper: summoning sickness, an opening hand of four, and a tie when no cards are left.
"""

from playspace import array, game, per_player, pile, secret

END, SUMMON, ATTACK = range(3)
MOST_CARDS = HERO = 20
CARDS = (  # name, health, cost, attack
    ("Stonetusk Boar", 1, 1, 1),
    ("Dire Wolf Alpha", 2, 2, 1),
    ("Defias Ringleader", 1, 2, 2),
    ("Kobold Geomancer", 2, 2, 2),
    ("Ironfur Grizzly", 2, 2, 1),
    ("SI Agent", 1, 2, 2),
    ("Fen Creeper", 7, 5, 3),
    ("Southsea Captain", 4, 4, 5),
    ("Abusive Sergeant", 1, 1, 1),
    ("Angry Chicken", 1, 1, 1),
    ("Blood Imp", 1, 1, 1),
    ("Super OP", 2, 3, 1),
    ("Aldor Peacekeeper", 3, 3, 3),
    ("Arcane Golem", 2, 3, 4),
    ("Dalaran Mage", 4, 3, 1),
    ("Dark Cultist", 4, 3, 2),
    ("Scarlet Crusader", 1, 3, 3),
    ("Ancient Brewmaster", 6, 4, 3),
    ("Chillwind Yeti", 5, 4, 4),
    ("Boulderfist Ogre", 7, 6, 6),
)


@game
class Minions:
    cards: tuple = CARDS
    hero_health: int = 20
    opening_hand: int = 4
    most_mana: int = 10

    class State:
        deck = secret(per_player(pile(MOST_CARDS)))
        hand = per_player(pile(MOST_CARDS))
        board = per_player(pile(MOST_CARDS))
        life = per_player(array(MOST_CARDS))
        hero = per_player(0)
        ready = pile(MOST_CARDS)  # minions that may still attack this turn
        turns = 0
        mana = 0

    def prepare(self):
        _, health, cost, attack = zip(*self.cards, strict=True)
        return {"health": health, "cost": cost, "attack": attack}

    def start(self, s, rng):
        for p in range(2):
            s.hero[p] = self.hero_health
            s.deck[p].extend(range(len(self.cost)))
            rng.shuffle(s.deck[p])
            for _ in range(self.opening_hand):
                s.hand[p].append(s.deck[p].pop())
        self.begin_turn(s)

    def begin_turn(self, s):
        me = s.player
        s.mana = min(s.turns // 2 + 1, self.most_mana)
        s.turns += 1
        s.ready.clear()
        s.ready.extend(s.board[me])
        if s.deck[me]:
            s.hand[me].append(s.deck[me].pop())
        elif not (s.hand[0] or s.hand[1] or s.board[0] or s.board[1] or s.deck[1 - me]):
            s.tie()

    def legal(self, s):
        yield END, 0, 0
        for card in s.hand[s.player]:
            if self.cost[card] <= s.mana:
                yield SUMMON, card, 0
        for card in s.ready:
            yield ATTACK, card, HERO
            for target in s.board[1 - s.player]:
                yield ATTACK, card, target

    def play(self, s, move, rng):
        action, card, target = move
        me, foe = s.player, 1 - s.player
        if action == END:
            s.player = foe
            self.begin_turn(s)
        elif action == SUMMON:
            s.mana -= self.cost[card]
            s.hand[me].remove(card)
            s.board[me].append(card)
            s.life[me][card] = self.health[card]
        else:
            s.ready.remove(card)
            if target == HERO:
                s.hero[foe] -= self.attack[card]
                if s.hero[foe] <= 0:
                    s.win(me)
            else:
                wound(s, foe, target, self.attack[card])
                wound(s, me, card, self.attack[target])


def wound(s, owner, card, damage):
    s.life[owner][card] -= damage
    if s.life[owner][card] <= 0:
        s.board[owner].remove(card)
