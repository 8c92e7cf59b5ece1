"""Turn the config into jobs, from each study's shards to its page."""

import os
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

from ...agents import agent_files, find_agent, is_trainee
from ...analysis.specs import listed
from ...engine.language.parameters import parameters, setting
from ...engine.puzzles.puzzle import solver_name
from ...errors import InputError, located
from ...games import find_game
from ...limits import DETAILED_GAMES, FRESH_SEEDS
from ...places import DATABASE, REPORTS, RESULTS, own_tracking_uri, workflow_folder
from ...report.layout import Layout
from ...sources import PACKAGE, files_called, files_in, game_files
from ...studies.config import Config
from ...studies.pieces import Piece
from ...studies.references import check_references, readings_of
from ...studies.schema import Optimum
from ...tables.labels import label
from ...tables.schemas import PLAYED
from ..jobs import Job, Plan, key_of
from ..tracking.entry import Entry, chosen_prefix
from .keys import JobMaker
from .sharding import Packer, Shard

# What each stage that plays writes, and the parts of a game that it runs besides the rules.
TABLES = {
    "generate": ["challenges"],
    "solve": ["attempts"],
    "simulate": list(PLAYED),
    "measure": ["rows"],
}
GAME_PARTS = {
    "generate": ["generator"],
    "solve": ["solver"],
    "simulate": ["generator"],
    "measure": ["generator", "solver", "measures"],
}
FINDINGS = ["estimates", "warnings"]
TEMPLATES = PACKAGE / "report" / "templates"


def make_plan(config: Config) -> Plan:
    maker, studies = JobMaker(config), []
    for name in config.studies:
        with located(str(config.files[name])):
            studies.append(StudyPlanner(name, config, maker))
    front = maker.stamped(
        "report",
        "",
        {"run": maker.run, "layouts": {study.name: study.layout for study in studies}},
        {study.name: study.published.makes for study in studies},
        {"page": REPORTS / config.run / "index.html"},
        files_in(TEMPLATES),
    )
    entries = {study.name: study.tracked() for study in studies}
    settings = {"run": maker.run, "studies": entries, "uri": key_of(own_tracking_uri())}
    inputs = {study.name: study.published.makes + study.page.makes for study in studies}
    track = maker.stamped("track", "", settings, inputs, {})
    if not own_tracking_uri() and not DATABASE.exists():
        Path(track.stamp).unlink(missing_ok=True)
    page = studies[0].page if len(studies) == 1 else front
    return Plan(config.run, page.outputs["page"], list(maker.jobs.values()))


class StudyPlanner:
    def __init__(self, name: str, config: Config, maker: JobMaker) -> None:
        self.name, self.config, self.maker, self.study = name, config, maker, config.studies[name]
        file = config.files[name]
        ours = file.is_relative_to(workflow_folder() / "conf")
        self.folder = Path() if ours else Path(os.path.relpath(file.parent))
        self.game = find_game(self.study.game, self.folder)
        self.packer = Packer(self.study, self.game, config, self.folder)
        if not self.packer.shards:
            raise InputError(f"every count is 0 at {config.scale.name} scale, so there is no work")
        check_references(self.study, self.game, self.packer)
        self.which: dict[str, Any] = {"game": self.study.game, "folder": str(self.folder)}
        self.layout = self.study.model_dump(mode="json", include=set(Layout.model_fields))
        self.files: dict[str, list[str]] = defaultdict(list)  # By table.
        self.generated: dict[str, list[tuple[Piece, str]]] = defaultdict(list)  # By design.
        self.trained: dict[str, dict[str, str]] = defaultdict(dict)  # Files, by design and agent.
        self._is_trainee = cache(lambda spec: is_trainee(find_agent(self.game, spec, self.folder)))
        self._agent_files = cache(lambda spec: agent_files(self.game, spec, self.folder))

        for shard in sorted(self.packer.shards, key=lambda shard: shard.stage != "generate"):
            self._play(shard)
        for table in readings_of(self.study, self.game) if "moves" in self.files else ():
            self._derive(table)
        self.perfect = solver_name(self.game) if "attempts" in self.files else None
        self.counts = {name: count.model_dump() for name, count in self.study.counts.items()}
        self.measuring = {
            "perfect": self.perfect,
            "agents": {self.packer.skills.get(name, name): name for name in self.packer.agents},
            "action_metrics": self.study.action_metrics,
        }
        measured = [self._aggregate(), *([self._fit()] if self.study.models else [])]
        confirmed = [self._confirm(*each, measured) for each in self.study.optima.items()]
        self.published = self._publish([*measured, *confirmed])
        self.page = self._report()

    def tracked(self) -> dict[str, Any]:
        """What MLflow is told of this study."""
        sizes = {
            f"{name}.{key}".lstrip("."): size
            for name, part in self.study.all_parts.items()
            for key, size in part.sizes(self.config.scale).items()
        }
        config, run = self.config, self.maker.run
        sampling = {"scale": config.scale.name, "seed": config.seed, **sizes}
        return Entry(
            experiment=self.name,
            prefix=chosen_prefix(config.mlflow_prefix),
            key=self.published.key,
            run=config.run,
            command=str(run["command"]),
            version=str(run["version"]),
            question=self.study.question,
            parameters={"game": self.study.game, **self.packer.skills, **sampling},
            overrides=config.overrides,
            numbers=self.study.numbers,
            optima=list(self.study.optima),
            page=self.page.outputs["page"],
            tables=dict(self.published.outputs),
        ).model_dump(mode="json")

    def _play(self, shard: Shard) -> None:
        stage, pieces = shard
        needed = [path for piece in pieces if stage == "solve" for path in self._challenges(piece)]
        inputs = {"challenges": list(dict.fromkeys(needed))} if needed else {}
        settings = self.which | {"seed": self.config.seed, "pieces": [*map(vars, pieces)]}
        if stage == "simulate":  # `choices` is by far the largest table.
            is_read = any(metric.table == "choices" for metric in self.study.metrics.values())
            settings["detailed"] = DETAILED_GAMES if is_read or self.study.action_metrics else 0
            trained = self._trained(pieces)
            settings |= {"trained": trained} if trained else {}
            inputs |= _files_of(trained)
        job = self.maker.shard(
            stage, self.name, settings, inputs, TABLES[stage], self._code([shard])
        )
        for table, path in job.outputs.items():
            self.files[pieces[0].what if stage == "measure" else table].append(path)
        for piece in pieces if stage == "generate" else ():
            self.generated[label(piece.design)].append((piece, job.outputs["challenges"]))

    def _trained(self, pieces: list[Piece]) -> dict[str, dict[str, str]]:
        """The files of the agents that these matches need trained, by design and agent."""
        needed: dict[str, dict[str, str]] = defaultdict(dict)
        for piece in pieces:
            design = label(piece.design)
            for spec in filter(self._is_trainee, piece.what):
                if spec not in self.trained[design]:
                    self._train(piece.design, spec)
                needed[design][spec] = self.trained[design][spec]
        return needed

    def _train(self, design: dict[str, Any], spec: str) -> None:
        code = self._code([Shard("simulate", [Piece(design, 0, 0, [spec])])])
        job = self.maker.training(self.name, self.which | {"design": design, "agent": spec}, code)
        self.trained[label(design)][spec] = job.outputs["agent"]
        self.files["trained_agents"].append(job.outputs["trained_agents"])

    def _challenges(self, wanted: Piece) -> list[str]:
        made = self.generated[label(wanted.design)]
        return [path for p, path in made if p.start < wanted.stop and wanted.start < p.stop]

    def _derive(self, table: str) -> None:
        settings = self.which | {"reading": table, "designs": [*self.packer.designs]}
        inputs, code = {"moves": self.files["moves"]}, game_files(self.game, ["readings"])
        job = self.maker.shard("derive", self.name, settings, inputs, ["rows"], code)
        self.files[table].append(job.outputs["rows"])

    def _aggregate(self) -> Job:
        metrics = {name: metric.model_dump() for name, metric in self.study.metrics.items()}
        settings = self.measuring | {"metrics": metrics, "designs": [*self.packer.designs]}
        settings["tests"] = {name: test.model_dump() for name, test in self.study.tests.items()}
        return self.maker.shard("aggregate", self.name, settings, self.files, ["estimates"])

    def _fit(self) -> Job:
        models = {
            name: model.model_dump() | {"predict": self._typed(model.predict)}
            for name, model in self.study.models.items()
        }
        settings = {"counts": self.counts, "models": models, "designs": [*self.packer.designs]}
        inputs = {table: self.files[table] for table in ("games", "offers")}
        return self.maker.shard("fit", self.name, settings, inputs, FINDINGS)

    def _typed(self, grid: dict[str, Any]) -> dict[str, list[Any]]:
        """Values as a design's label has them."""
        return {
            name: [setting(parameters(self.game.rules, {name: x}), name) for x in listed(values)]
            for name, values in grid.items()
        }

    def _confirm(self, name: str, optimum: Optimum, measured: list[Job]) -> Job:
        scale, done = self.config.scale, self.packer.done.items()
        model = self.study.models.get(optimum.metric.rpartition(".")[0])
        settings = self.which | self.measuring
        settings |= {
            "name": name,
            "goal": optimum.model_dump(exclude={"samples"}),
            "seed": self.config.seed + FRESH_SEEDS,
            "samples": scale.pick(optimum.samples, scale.samples),
            "count": model and model.parsed(list(self.counts), self.packer.varied).response,
            "counts": self.counts,
            "work": [(stage, vars(piece)) for (stage, _, _), piece in done if piece.stop],
        }
        code = self._code([shard for shard in self.packer.shards if shard.stage != "measure"])
        inputs = {"estimates": [measured[-1 if model else 0].outputs["estimates"]]}
        settings |= {"trained": self.trained} if self.trained else {}
        inputs |= _files_of(self.trained)
        return self.maker.shard("confirm", self.name, settings, inputs, FINDINGS, code)

    def _publish(self, estimated: list[Job]) -> Job:
        folder, inputs = RESULTS / self.config.run / self.name, defaultdict(list, self.files)
        for job in estimated:
            for table, path in job.outputs.items():
                inputs[table].append(path)
        outputs = {table: folder / f"{table}.parquet" for table in [*inputs, "claims"]}
        settings = {"claims": [claim.model_dump() for claim in self.study.claims]}
        return self.maker.stamped("publish", self.name, settings, inputs, outputs)

    def _report(self) -> Job:
        settings = self.which | {"run": self.maker.run, "layout": self.layout}
        settings["skills"] = self.packer.skills
        has_boards = any(exhibit.play or exhibit.explain for exhibit in self.study.figures)
        code = game_files(self.game, ["figures", *["solver"] * has_boards])  # The solver explains.
        files = [*code, *filter(None, [self.game.board_script])]
        return self.maker.stamped(
            "report",
            self.name,
            settings,
            {self.name: self.published.makes},
            {"page": REPORTS / self.config.run / f"{self.name}.html"},
            [*files, *files_in(TEMPLATES)],
        )

    def _code(self, shards: list[Shard]) -> list[Path]:
        matches = [p.what for shard in shards if shard.stage == "simulate" for p in shard.pieces]
        specs = {spec for match in matches for spec in match}
        agents = [file for spec in specs for file in self._agent_files(spec)]
        parts = {part for shard in shards for part in GAME_PARTS[shard.stage]}
        values = {
            v for s in shards for p in s.pieces for v in p.design.values() if isinstance(v, str)
        }
        named = [file for value in values for file in files_called(value, [Path()])]
        return [*game_files(self.game, parts), *agents, *named]


def _files_of(trained: dict[str, dict[str, str]]) -> dict[str, list[str]]:
    files = [file for agents in trained.values() for file in agents.values()]
    return {"agents": files} if files else {}
