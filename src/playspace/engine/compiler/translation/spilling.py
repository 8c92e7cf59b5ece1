"""Keep in memory every word that is used outside its own block. LLVM takes them out again.

A generator that is made in one branch runs after the branches meet, where LLVM would not let its
words be used.
"""

import re
from collections.abc import Mapping

WORD = re.compile(r"%v\d+")
ARRIVAL = re.compile(r"\[(%v\d+), %(b\d+)\]")  # In a phi: a word, and the block that it comes from.


def spilled(
    blocks: Mapping[str, list[str]], kinds: Mapping[str, str]
) -> tuple[list[str], dict[str, list[str]]]:
    """The variables that this takes, and the new blocks. `kinds` has the type of each word."""
    homes = {_defined(line): label for label, lines in blocks.items() for line in lines}
    loads: dict[str, dict[str, None]] = {label: {} for label in blocks}

    def as_seen_in(label: str, word: str) -> str:
        if homes[word] == label:
            return word
        loads[label][word] = None
        return f"{word}.{label}"

    def rewritten(label: str, line: str) -> str:
        if _is_phi(line):
            return ARRIVAL.sub(lambda x: f"[{as_seen_in(x[2], x[1])}, %{x[2]}]", line)
        return WORD.sub(lambda x: as_seen_in(label, x[0]), line)

    bodies = {label: [rewritten(label, x) for x in lines] for label, lines in blocks.items()}
    kept = {word: None for words in loads.values() for word in words}

    def stored(line: str) -> list[str]:
        word = _defined(line)
        return [f"store {kinds[word]} {word}, ptr {word}.kept"] if word in kept else []

    for label, lines in bodies.items():
        phis = [*filter(_is_phi, lines)]
        body = phis + [store for phi in phis for store in stored(phi)]
        body += [f"{x}.{label} = load {kinds[x]}, ptr {x}.kept" for x in loads[label]]
        for line in lines[len(phis) :]:
            body += [line, *stored(line)]
        bodies[label] = body
    return [f"{word}.kept = alloca {kinds[word]}" for word in kept], bodies


def _defined(line: str) -> str:
    return line.partition(" = ")[0] if line.startswith("%v") else ""


def _is_phi(line: str) -> bool:
    return " = phi " in line
