"""The workload p256 under the real bgv, and the tables that the study adglr makes of it."""

import csv
from pathlib import Path

import pytest
import yaml

import hegauge
from hegauge.records.store import write_record
from hegauge.reports.sources import calculate
from hegauge.reports.table import render
from hegauge.studies.study import load_study
from hegauge.studies.views import Views

_, *_LINES = (Path(__file__).parent / "data" / "p256.csv").read_text().splitlines()
KNOWN = {key: [int(row[key], 16) for row in csv.DictReader(_LINES)] for key in "kxy"}
SCALARS = len(KNOWN["k"])


def bench(window, depth, **options):
    record = hegauge.bench(
        "bgv",
        f"p256:window={window},depth={depth}",
        inputs={"k": KNOWN["k"]},
        method=hegauge.Method(processes=1, seconds=0),
        **options,
    )
    assert (record.status, record.reason) == ("ok", None)
    return record


@pytest.fixture(scope="module")
def pinned():
    shapes = [(8, 2), (16, 8), (32, 4)]
    return [bench(window, depth, settings={"n": 1024}) for window, depth in shapes]


@pytest.fixture(scope="module")
def secure():
    return bench(32, 2, security=128)


def rows(source, records):
    return {(row["window"], row["depth"]): row for row in calculate(source, records).rows}


def test_known_answers(pinned, secure):
    for record in [*pinned, secure]:
        assert record.outputs == {key: KNOWN[key] for key in "xy"}


def test_the_modulus_holds_the_noise_with_little_to_spare(pinned, secure):
    for record in [*pinned, secure]:
        assert 0 < record.noise_bits < 40
    assert (secure.params["n"], secure.security.status) == (2**15, "ok")
    assert secure.security.bits >= 128


def test_table_2_agrees_with_the_paper(pinned):
    for row in calculate("adglr.table-2", pinned).rows:
        for key in ("points", "elements", "table", "layers"):
            assert row[key] == row[f"published_{key}"]
        is_stored = row["window"] < 32
        assert ("precompute" in row, row["table_mark"] is None) == (is_stored, is_stored)


def test_table_3_is_marked_broken(pinned, secure):
    table = rows("adglr.table-3", [*pinned, secure])
    assert {key: row["additions"] for key, row in table.items()} == {
        (8, 2): 16,
        (16, 8): 15,
        (32, 4): 6,
    }
    assert {row["security_mark"] for row in table.values()} == {"broken"}
    assert table[16, 8]["published_evaluate"] == 74.4
    assert table[16, 8]["published_upload"] == pytest.approx(195.7e6 / 8)


def test_the_costs_of_one_scalar(secure):
    (scalar,) = calculate("adglr.per-scalar", [secure]).rows
    (against,) = calculate("adglr.alternatives", [secure]).rows
    (rates,) = calculate("adglr.throughput", [secure]).rows
    client = sum(secure.seconds[phase] for phase in ("client", "encrypt", "decrypt"))
    traffic = secure.bytes["upload"] + secure.bytes["download"]
    assert scalar["client"] == pytest.approx(client / SCALARS)
    assert scalar["traffic"] == pytest.approx(traffic / SCALARS)
    assert against["over_local"] == pytest.approx(client / secure.seconds["local"])
    assert against["trans_encrypted"] == 8 * 64
    assert rates["rate"] == round(SCALARS / client)


def test_a_secure_row_is_stored_or_says_what_it_needs(pinned, secure, tmp_path):
    write_record(tmp_path / "kept.json", secure)
    content = {"stored": ".", "tables": [{"name": "secure", "source": "adglr.table-3-secure"}]}
    (tmp_path / "study.yaml").write_text(yaml.safe_dump(content))
    study = load_study(tmp_path / "study.yaml")
    table = Views(study, pinned).table(study.tables[0])
    (kept,) = (row for row in table.rows if row["status"] == "ok")
    assert (kept["window"], kept["depth"], kept["origin"]) == (32, 2, "stored")
    assert f"Stored records were measured on {secure.machine}." in table.notes
    assert len(table.rows) == 12
    for row in table.rows:
        assert row is kept or "inputs and keys alone take" in row["reason"]
    (link,) = filter(None, render(table).records)
    assert link.startswith(f"records/stored/{secure.id}-")
