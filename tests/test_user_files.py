"""What all the files that users write have in common: text stays text, and limits come first."""

import json
import os
import random
import threading
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest

from hegauge import InputError, load_workload
from hegauge.auditing.problems import understood
from hegauge.auditing.sets import read_sets
from hegauge.drivers.manifest import read_manifest
from hegauge.files import read_text
from hegauge.forms import YamlFile, fill
from hegauge.reports.tidy import matches, tidy
from hegauge.studies.schema import StudyFile
from hegauge.studies.study import load_study
from hegauge.workloads.given import read_inputs
from hegauge_estimators import ProblemError

TEXTS = ["1.50", "0x10", "1_000", "+5", "1.0e+3", ".inf", "no", "On", "true", "2026-01-02", "="]
SWEEP = "sweeps: {driver: clear, workload: chain}\n"
MANIFEST = "name: mine\nfamily: clear\nstart: [sh]\n"


@pytest.fixture
def write(tmp_path):
    def write(text, name="s.yaml"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def test_a_workload_s_text_stays_as_typed(write):
    sweep = SWEEP.replace("chain", f"{{name: lowercase, text: [{', '.join(TEXTS)}]}}")
    assert [point.task.text for point in load_study(write(sweep)).points] == TEXTS


@pytest.mark.parametrize("text", [*TEXTS, "2026-13-45", "2026-01-02 10:00:00"])
def test_a_title_stays_as_typed(write, text):
    source = YamlFile(write(f"title: {text}\ntables:\n- name: 1.10\n  title: {text}\n"))
    file = fill(StudyFile, source.data)
    assert (file.title, file.tables[0].title, file.tables[0].name) == (text, text, "1.10")


def test_numbers_and_switches_keep_their_values(write):
    study = load_study(
        write(
            "measure: {seconds: 0.50}\n"
            "sweeps:\n"
            "  - driver: {name: two-level, window: 0x8}\n"
            "    workload: &chain {name: chain, modulus: 0x10001, length: 1_000}\n"
            "    security: 100.0\n"
            "    allow_below_target: yes\n"
            "  - {driver: clear, workload: {<<: *chain, length: }, tune: on}\n"
        )
    )
    first, second = study.points
    assert repr(first.settings) == "{'window': 8}"
    assert repr(first.workload_params) == "{'modulus': 65537, 'length': 1000}"
    assert (first.target, first.allow_below_target, study.file.measure.seconds) == (100, True, 0.5)
    assert (second.workload_params, second.tune is None) == ({"modulus": 65537}, False)


def test_a_driver_s_setting_is_text_only_where_it_takes_text(write):
    settings = (
        "settings: {tag: {type: str}, mode: {choices: ['on', 'off']}, fast: {default: no}, "
        "rate: {choices: [1.5, 2]}}"
    )
    write(MANIFEST + settings, "mine/driver.yaml")
    driver = "{name: mine, tag: 1.10, mode: off, fast: yes, rate: 1.50}"
    (point,) = load_study(write("driver_path: mine\n" + SWEEP.replace("clear", driver))).points
    assert point.settings == {"tag": "1.10", "mode": "off", "fast": True, "rate": 1.5}


def test_a_selector_finds_text_as_typed_and_numbers_by_value(write):
    texts = [*TEXTS, "1.5", "16", "2.0", "1.2345678"]
    study = load_study(
        write(
            SWEEP.replace("chain", f"{{name: lowercase, text: [{', '.join(texts)}]}}")
            + "tables: {name: t, where: {text: 1.50, target: 128.00, threads: 0x1}}\n"
            + f"expect_empty: [{', '.join(f'{{text: {text}}}' for text in texts)}]"
        )
    )
    rows = [tidy(point.blank_record()) for point in study.points]
    selectors = [study.tables[0].where, *study.expect_empty]
    found = [[row["text"] for row in rows if matches(row, each)] for each in selectors]
    assert found == [[text] for text in ["1.50", *texts]]


@pytest.mark.parametrize(
    ("setting", "default", "choices", "tune"),
    [
        ("type: str, default: 1.10, tune: [2, no]", "1.10", None, ["2", "no"]),
        ("type: str, choices: [1.1, 1.10], default: 1.10", "1.10", ["1.1", "1.10"], []),
        ("type: str, choices: [on, off], default: OFF, tune: [on]", "off", ["on", "off"], ["on"]),
        ("choices: [on, off], default: off", False, [True, False], []),
        ("choices: [true, false], default: no", False, [True, False], []),
        ("choices: [yes, no], default: true", True, [True, False], []),
        ("choices: [on, off], type: bool", None, [True, False], []),
        ("choices: [3.20, 0x10, auto], default: 0x10", 16, [3.2, 16, "auto"], []),
        ("default: off, tune: [on]", False, None, [True]),
        ("default: 1.10", 1.1, None, []),
    ],
)
def test_a_setting_s_values_are_text_where_it_takes_text(write, setting, default, choices, tune):
    read = read_manifest(write(MANIFEST + f"settings: {{x: {{{setting}}}}}")).settings["x"]
    assert json.dumps([read.default, read.choices, read.tune]) == json.dumps(
        [default, choices, tune]
    )


def test_choices_that_would_merge_are_refused(write):
    with pytest.raises(InputError, match=r":4: .*1\.1 and 1\.10 are one value.*type: str"):
        read_manifest(write(MANIFEST + "settings: {x: {choices: [1.1, 1.10]}}"))


def test_a_variant_is_selected_by_text_or_by_value(write):
    manifest = read_manifest(write(MANIFEST + "build: {variants: {v: {when: {x: [on, 1.10]}}}}"))
    values = ["on", True, "1.10", 1.1, "1.1", "off", False, None]
    assert [manifest.variant({"x": value}) for value in values] == ["v"] * 4 + [None] * 4


def test_a_manifest_s_text_stays_as_typed(write):
    manifest = read_manifest(
        write(
            "name: 1.10\nfamily: custom\nsummary: 2026-01-02\nstart: [true, 0x10, 1.50]\n"
            "build: {env: {VERSION: 3.10, FAST: ON}}\n"
            "parameter_sets:\n"
            "  - name: 2.0\n"
            "    params: {fast: on, q: 0x10, noise: [3.20]}\n"
            "    problems: [{kind: claim, bits: 1_28, source: 2103.16400}]\n"
        )
    )
    (preset,) = manifest.parameter_sets
    assert (manifest.name, manifest.summary) == ("1.10", "2026-01-02")
    assert manifest.start == ["true", "0x10", "1.50"]
    assert manifest.build.env == {"VERSION": "3.10", "FAST": "ON"}
    assert repr(preset.params) == "{'fast': True, 'q': 16, 'noise': [3.2]}"
    assert repr(preset.problems) == "[{'kind': 'claim', 'bits': 128, 'source': '2103.16400'}]"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SWEEP + SWEEP, ":2: sweeps: given twice"),
        (SWEEP + SWEEP.title(), "given twice"),
        (SWEEP + "expect_empty: {driver: clear, Driver: clear}", ":2: .*Driver: given twice"),
        (SWEEP + "expect_empty: {security: 128, target: 128}", ":2: .*target is given twice"),
        ("tables: {name: t, source: security.moduli, where: {n: 1, N: 2}}", "N: given twice"),
        (SWEEP.replace("chain", "'chain:name=ops'"), "name is given twice"),
        (SWEEP.replace("clear", "'clear:name=seal'"), "name is given twice"),
        (SWEEP + "---\n" + SWEEP, ":2: a second document"),
        (SWEEP.replace("chain", "{name: chain, Name: ops}"), "name: given twice"),
        (SWEEP.replace("chain", "{name: chain, depth: 1, Depth: 2}"), "Depth: given twice"),
        (SWEEP.replace("clear", "{name: seal, log_q: 100, log-q: 200}"), "log-q: given twice"),
        (SWEEP.replace("chain", "{name: chain, depth:3}"), "'depth:3' is a key with no value"),
        (SWEEP.replace("chain", "{name: chain, length: 1,000}"), "'000' is a key with no value"),
        (SWEEP.replace("chain", "{name: lowercase, text: a, b}"), "'b' is a key with no value"),
        (SWEEP.replace("chain", "{name: chain, depth: yes}"), "depth: .*integer.*'yes'"),
        (SWEEP + "measure: {processes: true}", "processes: .*integer"),
        ("title: 'tis\n" + SWEEP + "name: a'", ":1: a quote opens here"),
        (SWEEP.replace("chain", '"a\\0.py"'), "workload.0.: .*null"),
        ('parts: "a\\0.yaml"', "cannot hold a NUL"),
        ("title: !!binary YQ==", "the tag binary"),
        ("a: &a [*a]", "aliases nest deeper"),
        ("title: !!set {a: }", "the tag set"),
        ('title: "\\ud800"', "no character"),
    ],
)
def test_a_study_that_would_be_misread_is_refused(write, text, cause):
    with pytest.raises(InputError, match=cause):
        load_study(write(text))


@pytest.mark.parametrize("more", ["start: [b]", "Start: [b]", "limits: {depth: 1, DEPTH: 2}"])
def test_a_manifest_s_repeated_key_is_refused(write, more):
    with pytest.raises(InputError, match=r":[34]: .*given twice"):
        read_manifest(write(MANIFEST + more))


def test_a_device_is_refused():
    with pytest.raises(InputError, match=r"/dev/zero: a device.*limit of 1 MiB"):
        read_sets(Path("/dev/zero"))


def test_a_pipe_with_no_writer_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="a pipe with nothing in it"):
        read_text(tmp_path / "pipe", 2**20)


def read_pipe(content, repeats):
    reading, writing = os.pipe()

    def feed():
        with suppress(BrokenPipeError), os.fdopen(writing, "wb") as pipe:
            for _ in range(repeats):
                pipe.write(content)

    threading.Thread(target=feed).start()
    try:
        return read_text(Path(f"/dev/fd/{reading}"), 2**20)
    finally:
        os.close(reading)


def test_a_pipe_is_read_up_to_the_limit():
    assert read_pipe(b"n,log_q\r\n", 50_000) == "n,log_q\n" * 50_000
    with pytest.raises(InputError, match="larger than the limit of 1 MiB"):
        read_pipe(b"1" * 1000, 10**12)


def read_audit(path):
    return [understood(row, 128) for _, row in read_sets(path)]


def read_vectors(path):
    return read_inputs(path, load_workload("inner-product"))


PIECES = [
    *"\"',;:\t\n\r\0{}[]-+.#&*!|>?~= \\",
    *("", "0", "-1", "1e999", "1e-999", "9" * 5000, "0x" + "f" * 3900, "0x_", "1:30", ".nan", "٣"),
    *("yes", "null", "<<: ", "&a ", "*a", "!!int ", "!!bool ", "!!map ", "!!binary ", "\n---\n"),
    *('"\\ud800"', '"\\UFFFFFFFF"', "[]", "{}", "[[1]]", "Total", "n", "log_n", "bits", "seed"),
]


@pytest.mark.parametrize(
    ("name", "read", "parts"),
    [
        (
            "a.csv",
            read_audit,
            "name|,|n|,|log_q|,|stddev|\n|a|,|4096|,|50+50|,|3.2|\n|sum|,|8|,|9|,",
        ),
        ("a.yaml", read_audit, "- |{|n|: |512|, |prime_bits|: |[|60|]|}|\n- |curve|: |bn254|\n"),
        ("a.json", read_audit, '{|"a"|:|{|"log_n"|:|12|,|"log_q"|:|100|,|"security"|:|80|}|}'),
        ("i.csv", read_vectors, "label|,|x|,|y|\n|a|,|1|,|4|\n|b|,|2|,|5|\n|c|,|3|,|9|\n"),
        ("i.json", read_vectors, '{|"x"|:|[|1|,|0x2|]|,|"y"|:|[|"3"|,|4.0|]|}'),
        (
            "s.yaml",
            lambda path: fill(StudyFile, YamlFile(path).data),
            "title|: |a|\n|sweeps|: |{|driver|: |clear|, |workload|: |[|chain|]|, |tune|: |on|}",
        ),
        ("m.yaml", read_manifest, MANIFEST + "|limits|: |{|depth|: |2|}|\n|summary|: |a"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 9 else "",
)
def test_any_damaged_file_is_read_or_refused(write, name, read, parts):
    rng, outcomes = random.Random(0), Counter()
    for _ in range(200):
        damaged = parts.split("|")
        for place in rng.sample(range(len(damaged)), rng.randint(0, 2)):
            damaged[place] = rng.choice(PIECES) + rng.choice(["", damaged[place]])
        try:
            read(write("".join(damaged), name))
            outcomes["read"] += 1
        except (InputError, ProblemError):
            outcomes["refused"] += 1
    assert outcomes["read"] and outcomes["refused"]
