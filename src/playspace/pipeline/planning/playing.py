"""Turn pieces of work into the jobs that train, generate, solve, simulate and measure."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from ...agents import agent_files, is_trainee, trainee_of
from ...sources import files_called, game_files
from ...studies.identity import identity
from ...studies.pieces import Attempts, Challenges, Games, Piece, Samples, Values
from ...studies.subjects import Subject
from ..jobs import Job
from ..specs.playing import Play, Train
from .keys import JobMaker


class PlayPlanner:
    def __init__(
        self, maker: JobMaker, subject: Subject, study: str, seed: int, is_checked: bool = False
    ) -> None:
        self.maker, self.subject, self.study = maker, subject, study
        self.spec: Play[Any] = Play(subject.source, seed, [], is_checked=is_checked)
        self.files: dict[str, list[str]] = defaultdict(list)  # By table.
        self.trained: dict[str, dict[str, str]] = defaultdict(dict)  # Files, by design and agent.
        self._generated: dict[str, list[tuple[Piece, str]]] = defaultdict(list)  # By design.
        self._agent_files = cache(lambda x: agent_files(subject.game, x, subject.game.folder))

    def add(self, pieces: Sequence[Piece], held: str = "") -> Job[Any]:
        """One shard, whose pieces are of one stage. Challenges must come before their attempts.

        `held` is the identity of the game and its agents as they are in memory.
        """
        first, trained = pieces[0], self.train(pieces, held)
        needed = [path for x in pieces if isinstance(x, Attempts) for path in self._challenges(x)]
        inputs = {"challenges": [*dict.fromkeys(needed)], "agents": files_of(trained)}
        spec = replace(self.spec, pieces=[*pieces], trained=trained)
        tables, code = first.tables, self.code(pieces)
        job = self.maker.shard(first.stage, self.study, spec, inputs, tables, code, held)
        for table, path in job.outputs.items():
            self.files[first.measure if isinstance(first, Samples) else table].append(path)
        for piece in pieces if isinstance(first, Challenges) else ():
            self._generated[piece.label].append((piece, job.outputs["challenges"]))
        return job

    def code(self, pieces: Iterable[Piece]) -> list[Path]:
        """The author's files that are known beforehand to be read."""
        game, agents, parts, texts = self.subject.game, set[str](), set[str](), set[str]()
        for piece in pieces:
            agents.update(piece.agents if isinstance(piece, Games) else ())
            parts.update(piece.parts)
            texts.update(value for value in piece.design.values() if isinstance(value, str))
        files = [x for name in agents - self.subject.given.keys() for x in self._agent_files(name)]
        files += [x for text in texts for x in files_called(text, {game.folder, Path()})]
        return [*game_files(game, parts), *files]

    def train(self, pieces: Sequence[Piece], held: str) -> dict[str, dict[str, str]]:
        """The files of the agents that need training, by design and name."""
        needed: dict[str, dict[str, str]] = defaultdict(dict)
        for piece in (piece for piece in pieces if isinstance(piece, Games)):
            for name in piece.agents:
                if is_trainee(self.subject.agent(name)):
                    needed[piece.label][name] = self._training(piece, name, held)
        return {**needed}

    def _training(self, piece: Games, name: str, held: str) -> str:
        known = self.trained[piece.label]
        if name not in known:
            parent = None if piece.parent == piece.design else piece.parent
            spec = Train(self.spec.source, piece.design, name, parent)
            inputs = {} if parent is None else self._inherited(parent, name)
            code, rules = self.code([Games(piece.design, 0, 0, (name,))]), held.split(" ")[0]
            job = self.maker.shard(
                "train", self.study, spec, inputs, ["trained_agents"], code, rules
            )
            known[name] = job.outputs["agent"]
            self.files["trained_agents"].append(job.outputs["trained_agents"])
        return known[name]

    def _inherited(self, parent: Values, name: str) -> dict[str, list[str]]:
        if not trainee_of(self.subject.agent(name)).starts_warm():
            return {}
        held = identity(self.subject, self.subject.design(parent), [])
        return {"agents": [self._training(Games(parent, 0, 0, (name,)), name, held)]}

    def _challenges(self, wanted: Piece) -> list[str]:
        made = self._generated[wanted.label]
        return [path for x, path in made if x.start < wanted.stop and wanted.start < x.stop]


def files_of(trained: dict[str, dict[str, str]]) -> list[str]:
    return [file for agents in trained.values() for file in agents.values()]
