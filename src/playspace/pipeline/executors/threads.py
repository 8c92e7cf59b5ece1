"""Carry out a plan in this process: one job after another, each on all the subject's threads."""

from dataclasses import replace

from ...studies.subjects import Subject
from ..jobs import Plan
from .debris import clear_debris
from .worker import work


def run_here(plan: Plan, subject: Subject | None = None) -> int:
    """It gives how many jobs ran. With no subject, each job loads its own game."""
    clear_debris(plan)
    jobs = plan.unfinished()
    for job in jobs:
        work(replace(job, subject=subject))
    return len(jobs)
