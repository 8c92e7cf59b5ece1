"""Find the plays that a rack allows, after Appel and Jacobson (1988).

A play is found from the first anchor that it covers. Before that anchor it has either old tiles, or
only new ones that cross nothing. Those openings do not depend on the board, so they are listed
once for a rack. `free` has a bit for each of the rack's tiles that is still unused. The search
takes a blank only for a letter that it lacks, and `designate` finds the other ways to use one.
"""

from typing import Any

import numpy as np

from playspace import Bits, Chance, array, pile, scratch

from .board import cost_of_blank, face_score, is_anchor, read_on, run_end
from .lexicon import IS_WORD, follow, length, letter_of
from .moves import play_of, start_of, way_of, with_blank, word_of
from .state import ANY_LETTER, BLANK, DOWN, EMPTY, NO_WORD, RACK, Position, stride

EVERY, BEST, WORDS = range(3)  # What is kept: each placement, each word's best, or only the word.
WHOLE_RACK = (1 << RACK) - 1
MOST_PLAYS = 1 << 20


def working_space(words: int) -> dict[str, Any]:
    openings = ("opening_node", "opening_word", "opening_free", "opening_letter")
    return {name: scratch(pile(RACK * words + 1, np.int64)) for name in openings} | {
        "openings_within": scratch(array(RACK + 1, kind=np.int32)),  # By their most letters.
        "slots": scratch(array(BLANK + 1)),  # By tile: a bit for each of its places in the rack.
        "letters_in": scratch(array(WHOLE_RACK + 1, kind=np.int32)),  # By `free`.
        "found": scratch(pile(MOST_PLAYS, np.int64)),
        "points": scratch(pile(MOST_PLAYS)),
        "found_at": scratch(array(words, kind=np.int32)),  # True only if `found` agrees.
    }


def find_plays(game: Any, s: Position, rack: list[int], keeping: int) -> None:
    """Fill `found` and `points`."""
    take_up(game, rack)
    for anchor in s.anchors:
        for way in range(2):
            search(game, s, anchor, way, keeping)


def sample_words(game: Any, s: Position, rack: list[int], enough: int, rng: Chance) -> None:
    """Search anchors in a random order, only until `found` has enough words."""
    take_up(game, rack)
    count = 2 * len(s.anchors)
    at, hop = rng.below(max(count, 1)), HOPS[rng.below(len(HOPS))] % max(count, 1)
    for _ in range(count):
        search(game, s, s.anchors[at >> 1], at & 1, WORDS)
        if len(game.found) >= enough:
            break
        at = at + hop if at + hop < count else at + hop - count


HOPS = (457, 461, 463, 467, 479, 487, 491, 499, 503, 509, 521, 523)  # Primes above any count.


def best_play(game: Any, s: Position, word: int) -> int:
    """Of a word that the last search found."""
    game.found.clear()
    game.points.clear()
    size, letters = length(game, word), 0
    for place in range(size):
        letters |= 1 << letter_of(game, word, place)
    for anchor in s.anchors:
        for way in range(2):
            if not s.allowed[way][anchor] & letters:
                continue
            step = stride(way)
            old = (anchor - run_end(s, anchor, -step)) // step
            for place in range(old, min(old or room(s, anchor, step), size - 1) + 1):
                if fits(game, s, word, anchor - place * step, way):
                    note(game, s, word, anchor - place * step, way, BEST)
    return game.found[0]


def fits(game: Any, s: Position, word: int, square: int, way: int) -> bool:
    free = WHOLE_RACK
    for place in range(length(game, word)):
        letter = letter_of(game, word, place)
        if not s.allowed[way][square] >> letter & 1:
            return False
        if s.board[square] == EMPTY:
            if not game.letters_in[free] >> letter & 1:
                return False
            free = without(game, free, letter)
        square += stride(way)
    return s.board[square] == EMPTY


def take_up(game: Any, rack: list[int]) -> None:
    game.found.clear()
    game.points.clear()
    for tile in range(BLANK + 1):
        game.slots[tile] = 0
    game.letters_in[0] = 0
    for slot in range(RACK):
        letters = 0
        if slot < len(rack):
            game.slots[rack[slot]] |= 1 << slot
            letters = ANY_LETTER if rack[slot] == BLANK else 1 << rack[slot]
        for others in range(1 << slot):
            game.letters_in[1 << slot | others] = game.letters_in[others] | letters
    list_openings(game)


def without(game: Any, free: int, letter: int) -> int:
    slots = free & game.slots[letter] or free & game.slots[BLANK]
    return free ^ slots & -slots


def list_openings(game: Any) -> None:
    """All beginnings of words that the rack spells, the shortest first."""
    game.opening_node.clear()
    game.opening_word.clear()
    game.opening_free.clear()
    game.opening_letter.clear()
    add_opening(game, game.root, 0, WHOLE_RACK, 0)
    done = 0
    for letters in range(RACK):
        game.openings_within[letters] = last = len(game.opening_node)
        for at in range(done, last):
            node, word, free = game.opening_node[at], game.opening_word[at], game.opening_free[at]
            for letter in Bits(node & game.letters_in[free]):
                child, number = follow(game, node, word, letter)
                add_opening(game, child, number, without(game, free, letter), 1 << letter)
        done = last
    game.openings_within[RACK] = len(game.opening_node)


def add_opening(game: Any, node: int, word: int, free: int, last_letter: int) -> None:
    game.opening_node.append(node)
    game.opening_word.append(word)
    game.opening_free.append(free)
    game.opening_letter.append(last_letter)


def room(s: Position, anchor: int, step: int) -> int:
    """How many new tiles can lie before an anchor."""
    tiles, square = 0, anchor - step
    while tiles < RACK - 1 and s.allowed[0][square] == ANY_LETTER and not is_anchor(s, square):
        tiles, square = tiles + 1, square - step
    return tiles


def search(game: Any, s: Position, anchor: int, way: int, keeping: int) -> None:
    step, allowed = stride(way), s.allowed[way][anchor] & game.letters_in[WHOLE_RACK]
    if not allowed:
        return
    if s.board[anchor - step] != EMPTY:
        node, word, _ = read_on(game, s, game.root, 0, run_end(s, anchor, -step), step)
        extend(game, s, anchor, way, node & ~IS_WORD, word, WHOLE_RACK, keeping)
        return
    for at in range(game.openings_within[room(s, anchor, step) + 1]):
        if game.opening_letter[at] & allowed:
            node, free = game.opening_node[at], game.opening_free[at]
            if node & onward(game, s, anchor + step, way, free):
                extend(game, s, anchor + step, way, node, game.opening_word[at], free, keeping)


def onward(game: Any, s: Position, square: int, way: int, free: int) -> int:
    """The bits of which a node needs one, to be of any use at a square."""
    allowed = s.allowed[way][square]
    return allowed if s.board[square] != EMPTY else allowed & game.letters_in[free] | IS_WORD


def extend(
    game: Any, s: Position, square: int, way: int, node: int, word: int, free: int, keeping: int
) -> None:
    step = stride(way)
    node, word, square = read_on(game, s, node, word, square, step)
    if node & IS_WORD:
        note(game, s, word, square - length(game, word) * step, way, keeping)
    for letter in Bits(node & s.allowed[way][square] & game.letters_in[free]):
        (child, number), left = follow(game, node, word, letter), without(game, free, letter)
        if child & onward(game, s, square + step, way, left):
            extend(game, s, square + step, way, child, number, left, keeping)


def note(game: Any, s: Position, word: int, start: int, way: int, keeping: int) -> None:
    first, last = game.starts[word], game.starts[word + 1]
    score, factor, new = face_score(game, s, start, way, game.letters, first, last)
    is_lone = way == DOWN and not new & new - 1
    if is_lone and s.cross[DOWN][start + Bits(new).lowest() * stride(DOWN)] != NO_WORD:
        return  # One tile that makes words both ways is one play, and goes by the word across.
    play = play_of(word, start, way, new)
    if game.slots[BLANK] and keeping != WORDS:
        designate(game, s, play, score, factor, new, WHOLE_RACK, keeping)
    else:
        keep(game, play, score, keeping)


def designate(
    game: Any, s: Position, play: int, score: int, factor: int, rest: int, free: int, keeping: int
) -> None:
    """Keep each way to give the places in `rest` a real tile or a blank."""
    blanks, way = free & game.slots[BLANK], way_of(play)
    for place in Bits(rest):
        letter, rest = letter_of(game, word_of(play), place), rest & rest - 1
        if blanks:
            square = start_of(play) + place * stride(way)
            less = score - cost_of_blank(game, s, square, way, letter, factor)
            left = free ^ blanks & -blanks
            designate(game, s, with_blank(play, place), less, factor, rest, left, keeping)
        if not free & game.slots[letter]:
            return
        free = without(game, free, letter)
    keep(game, play, score, keeping)


def keep(game: Any, play: int, score: int, keeping: int) -> None:
    """Of equal scores the best is the least move, which spares blanks, whichever came first."""
    if keeping != EVERY:
        at = game.found_at[word_of(play)]
        if at < len(game.found) and word_of(game.found[at]) == word_of(play):
            if (score, -play) > (game.points[at], -game.found[at]):
                game.found[at], game.points[at] = play, score
            return
        game.found_at[word_of(play)] = len(game.found)
    game.found.append(play)
    game.points.append(score)
