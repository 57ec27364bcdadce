"""What each kind of job is told, on its standard input."""

from pathlib import Path

from pydantic import BaseModel

from hegauge.attacks.sweep import AttackSweep
from hegauge.measuring.point import Method, Point


class BuildOrder(BaseModel):
    driver: str
    folder: Path
    variant: str | None
    receipt: Path


class MeasureOrder(BaseModel):
    points: list[Point]
    method: Method
    output: Path


class AttackOrder(BaseModel):
    plan: AttackSweep
    output: Path


class CrosscheckOrder(BaseModel):
    checks: list[str]
    output: Path


class GatherOrder(BaseModel):
    """For the tables, and for the figures."""

    study: Path
    driver_path: list[Path]
    full: bool
    groups: list[Path]
    findings: list[Path]


class ResultsOrder(BaseModel):
    """For the page, and for the verdict."""

    results: Path
