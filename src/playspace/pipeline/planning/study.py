"""Turn the config into jobs, from each study's shards to its page."""

import os
import shlex
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ...analysis.findings.evidence import Traits
from ...analysis.metrics.bunches import Reading
from ...analysis.metrics.registry import ROLES, names_of
from ...analysis.specs import listed
from ...analysis.statistics.optima import Goal
from ...engine.language.parameters import parameters, setting
from ...engine.puzzles.puzzle import solver_name
from ...errors import InputError, located
from ...games import built_in
from ...places import REPORTS, RESULTS, own_tracking_uri, workflow_folder
from ...publishing import check_free
from ...report.layout import Layout, Run
from ...sources import PACKAGE, Sources, files_in, game_files, key_of
from ...studies.definition.config import Config
from ...studies.definition.references import check_references, readings_of
from ...studies.definition.schema import Optimum
from ...studies.definition.sharding import Packer
from ...studies.definition.wanted import wanted_metrics
from ...studies.identity import identity
from ...studies.recipes.confirm import Confirmation
from ...studies.subjects import Source, Subject
from ...tables.schemas import PLAYED
from ..jobs import Job, Plan
from ..specs.analysing import CONCLUDED, ESTIMATED, Aggregate, Confirm, Fit
from ..specs.playing import Derive
from ..specs.presenting import Gather, Publish, Report, Track
from ..tracking.entry import Entry, chosen_prefix
from .keys import JobMaker
from .playing import PlayPlanner, files_of

TEMPLATES = PACKAGE / "report" / "templates"


def make_plan(config: Config) -> Plan:
    command = shlex.join(["playspace", "run", *config.overrides])
    run = Run(config.run, command, version("playspace"), config.scale.name, config.seed)
    maker, planned = JobMaker(Sources()), dict[str, StudyPlanner]()
    for name in sorted(config.studies, key=lambda name: bool(config.base_of(name))):
        with located(str(config.files[name])):
            base = planned.get(config.base_of(name))
            planned[name] = StudyPlanner(name, config, run, maker, base)
    studies = [planned[name] for name in config.studies]
    published, receipts = {x.name: x.published.makes for x in studies}, _receipts(run)
    report = Report(run, {study.name: study.layout for study in studies})
    index = maker.named(
        "report", "", report, published, {"page": _index(run)}, receipts, files_in(TEMPLATES)
    )
    track = Track({study.name: study.entry() for study in studies}, key_of(own_tracking_uri()))
    maker.named("track", "", track, published, {}, receipts)
    named = (job for job in maker.jobs.values() if job.is_named)
    advice = "move it away, or give the run another name, as with run=mine"
    check_free((Path(path) for job in named for path in job.outputs.values()), advice)
    front = studies[0].published if len(studies) == 1 else index
    return Plan(config.run, front.outputs["page"], list(maker.jobs.values()))


class StudyPlanner:
    def __init__(
        self, name: str, config: Config, run: Run, maker: JobMaker, base: "StudyPlanner | None"
    ) -> None:
        """`base` has planned the study whose claims this one judges again."""
        self.name, self.config, self.run, self.maker, self.base = name, config, run, maker, base
        self.study = study = config.studies[name]
        self.source = Source(study.game, str(_folder_of(config.files[name])))
        subject = Subject.load(self.source)
        self.game, self.packer = subject.game, Packer(study, subject.game, config)
        if not self.packer.shards:
            raise InputError(f"every count is 0 at {config.scale.name} scale, so there is no work")
        check_references(study, self.game, self.packer)
        self.designs = [{**design.values} for design in self.packer.designs.values()]
        shown = {key: getattr(study, key) for key in Layout.model_fields}
        self.layout: Layout = Layout.model_validate(shown | {"extends": config.base_of(name)})

        self.identity = ""  # All that a built-in game reads is known.
        with suppress(InputError):  # Its jobs will fail, and leave other studies to finish.
            if study.game not in built_in():
                self.identity = identity(subject, subject.design(self.designs[0]), [])
        self.playing = PlayPlanner(maker, subject, name, config.seed)
        self.files = self.playing.files
        for shard in sorted(self.packer.shards, key=lambda shard: shard[0].stage != "generate"):
            self.playing.add(shard, self.identity)
        readings = readings_of(study, self.game) if "moves" in self.files else []
        derived = [*map(self._derive, readings)]
        perfect = solver_name(self.game) if "attempts" in self.files else ""
        has_roles = not {*wanted_metrics(study, self.game)}.isdisjoint(names_of(ROLES))
        roles = subject.role_names(self.designs) if has_roles else []
        self.reading = Reading(self.packer.names, perfect, roles=roles)
        measured = [self._aggregate(), self._fit()] if study.models else [self._aggregate()]
        confirmed = [self._confirm(*each, measured) for each in study.optima.items()]
        self.gathered = self._gather([*measured, *confirmed, *derived])
        self.published: Job[Any] = self._publish()

    def entry(self) -> Entry:
        """What MLflow is told of this study."""
        sizes = {
            f"{name}.{key}".lstrip("."): size
            for name, part in self.study.all_parts.items()
            for key, size in part.sizes(self.config.scale).items()
        }
        sampling = {"scale": self.run.scale, "seed": self.run.seed, **sizes}
        return Entry(
            experiment=self.name,
            prefix=chosen_prefix(self.config.mlflow_prefix),
            key=self.gathered.key,
            run=self.run.name,
            command=self.run.command,
            version=self.run.version,
            question=self.study.question,
            parameters={"game": self.study.game, **self.packer.skills, **sampling},
            overrides=self.config.overrides,
            numbers=self.study.numbers,
            optima=list(self.study.optima),
            page=self.published.outputs["page"],
            tables={name: self.published.outputs[name] for name in ("estimates", "claims")},
        )

    def _derive(self, table: str) -> Job[Any]:
        spec, code = Derive(self.source, table, self.designs), game_files(self.game, ["readings"])
        inputs = {"moves": self.files["moves"]}
        job = self.maker.shard("derive", self.name, spec, inputs, ["rows", "warnings"], code)
        self.files[table].append(job.outputs["rows"])
        return job

    def _aggregate(self) -> Job[Any]:
        study, game = self.study, self.game
        traits = Traits(game.is_scored, game.hides) if study.findings else None
        metrics = wanted_metrics(study, game)
        spec = Aggregate(
            metrics, self.reading, self.designs, study.metrics, study.tests, traits, game.accepted
        )
        return self.maker.shard("aggregate", self.name, spec, self.files, ESTIMATED)

    def _fit(self) -> Job[Any]:
        models = {
            name: model.model_copy(update={"predict": self._typed(model.predict)})
            for name, model in self.study.models.items()
        }
        spec = Fit(self.study.counts, models, self.designs)
        inputs = {table: self.files[table] for table in ("games", "offers")}
        return self.maker.shard("fit", self.name, spec, inputs, CONCLUDED)

    def _typed(self, grid: dict[str, Any]) -> dict[str, list[Any]]:
        return {
            name: [setting(parameters(self.game.rules, {name: x}), name) for x in listed(values)]
            for name, values in grid.items()
        }

    def _confirm(self, name: str, optimum: Optimum, measured: list[Job[Any]]) -> Job[Any]:
        """Each shard learns the winner from the estimates, so all are planned beforehand."""
        scale, packer, counts = self.config.scale, self.packer, self.study.counts
        model = self.study.models.get(optimum.metric.rpartition(".")[0])
        goal = Goal(**optimum.model_dump(include=set(Goal.model_fields)))
        samples = scale.pick(optimum.samples, scale.samples)
        count = model.parsed(list(counts), packer.varied).response if model else None
        asked = Confirmation(
            goal, samples, packer.matches, packer.attempts, packer.names, count, counts
        )
        shards = min(scale.pick(optimum.shards, scale.shards), samples)
        trained = {**self.playing.trained}
        spec = Confirm(name, asked, self.source, self.config.seed, self.reading, trained, shards)
        seen = {"estimates": [measured[-1 if model else 0].outputs["estimates"]]}
        inputs, code = seen | {"agents": files_of(trained)}, self.playing.code(asked.pieces())
        tables, fresh = ["challenges", "attempts", *PLAYED], defaultdict(list, seen)
        for index in range(shards):
            share = replace(spec, shard=index)
            job = self.maker.shard("confirm", self.name, share, inputs, tables, code, self.identity)
            for table, path in job.outputs.items():
                fresh[table].append(path)
        return self.maker.shard("conclude", self.name, spec, fresh, CONCLUDED)

    def _gather(self, estimated: list[Job[Any]]) -> Job[Any]:
        study, inputs = self.study, defaultdict(list, self.files)
        for table in ESTIMATED if study.findings else CONCLUDED:
            inputs[table] = [job.outputs[table] for job in estimated if table in job.outputs]
        tables = [*inputs, "claims"]
        if not study.models and not study.optima:
            tables.remove("warnings")
        ladder = study.ladder or self.config.ladder_name
        spec = Gather(study.claims, tables, str(RESULTS / self.run.name / self.name), ladder)
        return self.maker.named("gather", self.name, spec, inputs, {}, _receipts(self.run))

    def _publish(self) -> Job[Any]:
        figures, gathered = self.study.figures, self.gathered
        matches = self.packer.matches if any(exhibit.replay for exhibit in figures) else []
        places = str(gathered.drafts), str(_index(self.run))
        spec = Publish(self.source, self.run, self.layout, self.packer.skills, matches, *places)
        spec = replace(spec, extenders=self._extenders())
        has_boards = any(exhibit.play or exhibit.explain for exhibit in figures)
        code = game_files(self.game, ["figures", "solver"] if has_boards else ["figures"])
        files = [*code, *filter(None, [self.game.board_script]), *files_in(TEMPLATES)]
        outputs = {x: Path(gathered.spec.folder, f"{x}.parquet") for x in gathered.spec.tables}
        page = {"page": REPORTS / self.run.name / f"{self.name}.html"}
        inputs, receipts = {"gathered": [gathered.receipt]}, _receipts(self.run)
        if self.base:
            spec, published = replace(spec, base=self.base.layout), self.base.published
            inputs["base"] = [published.receipt]
            inputs |= {table: [published.outputs[table]] for table in ("estimates", "claims")}
        return self.maker.named("publish", self.name, spec, inputs, outputs | page, receipts, files)

    def _extenders(self) -> dict[str, str]:
        """The labels of the studies that judge this one's claims again."""
        config = self.config
        return {
            k: v.label or k for k, v in config.studies.items() if config.base_of(k) == self.name
        }


def _folder_of(study: Path) -> Path:
    """From which its game and agents are found. A built-in study has the current one."""
    is_built_in = study.is_relative_to(workflow_folder() / "conf")
    return Path() if is_built_in else Path(os.path.relpath(study.parent))


def _receipts(run: Run) -> Path:
    return RESULTS / run.name / ".receipts"


def _index(run: Run) -> Path:
    return REPORTS / run.name / "index.html"
