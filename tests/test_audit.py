"""`audit` reads parameters as people keep them, and fails below a target."""

import json
import re

import pytest
import yaml

import hegauge
from hegauge.auditing.problems import understood
from hegauge.files import SHIPPED
from hegauge_estimators import Lwe, estimate

CSV = "name,n,log_q,stddev\nsafe,4096,100,3.2\nweak,4096,218,3.2\n"
YAML = """
- {name: safe, n: 4096, log_q: 100, stddev: 3.2}
- {name: weak, n: 4096, log_q: 218, stddev: 3.2}
"""


@pytest.fixture
def audited(tmp_path):
    def run(text, name="sets.csv", **options):
        (tmp_path / name).write_text(text)
        return hegauge.audit(tmp_path / name, **options)

    return run


def test_each_row_is_estimated(audited):
    safe, weak = audited(CSV)
    assert safe.security.bits == estimate(Lwe(4096, 100, "ternary", 3.2)).bits
    assert (safe.passed, weak.passed) == (True, False)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("sets.yaml", YAML),
        ("sets.YML", "sets:" + YAML.upper().replace("SAFE", "safe").replace("WEAK", "weak")),
        (
            "sets.yaml",
            "safe: {n: 4096, log q: 100, sigma: 3.2}\nweak: {logn: 12, logq: 218, sigma: 3.2}",
        ),
        (
            "sets.json",
            '{\n\t"safe": {"n": 4096, "log_q": 1e2, "stddev": 3.2},\n'
            '\t"weak": {"n": 0x1000, "log_q": [109, 109], "stddev": "3.2"}\n}',
        ),
        (
            "sets.yaml",
            "---\nsafe: &a {n: 04096, log_q: 0100, stddev: 3.20, note: 'a\n  b'}\n"
            "weak: {<<: *a, n: 4_096, log_n: 12, log_q: 0xda}\n",
        ),
        ("sets.csv", CSV.replace(",", ";")),
        ("sets.csv", CSV.replace(",", ";").replace(".", ",").replace("218", "2,18E+02")),
        ("sets.csv", CSV.replace("stddev", "stddev,note").replace("3.2", '3.2,"a, b\nc" ', 1)),
        ("sets.csv", CSV.replace("log_q", "prime_bits").replace("218", '"109, 109"')),
        ("sets.csv", CSV.replace(",", "\t").replace("\n", "\r\n\r\n")),
        ("sets.csv", "\ufeffOur parameters\n\n" + CSV.replace("name,n,log_q", "Name, N, Log Q")),
        ("sets.csv", "name,n,prime_bits,stddev\nsafe,4096,50+50,3.2\nweak,4096,109+109,3.2\n"),
        ("sets.csv", "name,n,log_q,log_p,stddev\nsafe,4096,100,,3.2\nweak,4096,100,118,3.2\n"),
    ],
)
def test_a_file_as_people_save_it(audited, name, text):
    assert audited(text, name) == audited(CSV)


def test_other_kinds_and_own_targets(audited):
    rows = "- {curve: bn254}\n- {curve: BN254, security: 100}\n- {bits: 4096}\n"
    assert [finding.passed for finding in audited(rows, "sets.yaml")] == [False, True, True]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("n,log_q\n", "not 0"),
        ("n,log_q\n4096,\n", "row 2: log_q is missing"),
        ("n,log_q,secrt\n4096,100,binary\n", "secret"),
        ("n,log_q\n4096,1,00\n", "row 2 has more cells"),
        ("n,,log_q\n4096,7,100\n", "row 2 has a cell with no heading"),
        ("n,log_q\n4096,nan\n", "expected a number"),
        ("n,log_q,prime_bits\n4096,100,60+60\n", "add up to 120"),
        ("n,log_q,logq\n4096,100,200\n", "twice"),
        ("degree,modulus\n4096,100\n", "header"),
    ],
)
def test_a_mistake_is_named(audited, text, cause):
    with pytest.raises(hegauge.InputError, match=cause):
        audited(text)


def test_the_exit_code_is_for_ci(cli, tmp_path):
    (tmp_path / "sets.csv").write_text(CSV)
    assert "1 of 2 reach" in cli("audit", "sets.csv", code=1).stdout
    assert json.loads(cli("audit", "sets.csv", "--security", 50, "--json").stdout)["passed"]
    assert "absent.csv" in cli("audit", "absent.csv", code=2).stderr


def test_key_switching_primes_alone_are_no_modulus(audited):
    with pytest.raises(hegauge.InputError, match="log_q, which is missing"):
        audited("name,n,log_p\nonly,4096,60\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('name,n,log_q,note\ngood,8192,200,"see ticket\nweak,1024,200,x\n', "row 2 has a quote"),
        ('n,log_q,note\n8192,200,"a\n1024,200,b\n8192,200,"c"\n', "row 2 has a quote"),
        ('n,log_q,note\n8192,200,"a\n1024,200,5"\n', "row 2 has a quote that closes on a later"),
        ('name;n;log_q\n"weak;1024;200\ngood";8192;200\n', "row 2 has a quote"),
        ('curve,note,t\nbls12-381,"a\nbn254,b"\n', "row 2 has a quote"),
        ("bn254\ncurve\nbls12-461\n", "row 1 is a parameter set above the header"),
        ("n,log_q,LOG Q\n4096,100,\n4096,,100\n", "row 1: the column log_q is given twice"),
        ("n,ring_dim,log_q\n8192,1024,100\n", "column n is given twice"),
        ("n,log_q,log_p\n4096,100\n", "row 2 has fewer cells"),
        ("n,log_q,note\n8192,1,200\n", "the comma in 1,200 splits it"),
        ('n,log_q\n8192,"1,200"\n', "could be 1200 or a fraction"),
        ("n;log_q\n8192;1.200\n", "could be 1200 or a fraction"),
        ("n;log_q\n2048;60,40\n", "could be one size or two"),
        ("n;log_q\n4.096;100\n", "write 4.096 as a whole number"),
        ("n,log_q\n,100\n", "row 2: n is missing"),
        ("n,log_q\n3.28E+04,800\n", "may have been rounded"),
        ("n,prime_bits\n4096,200+-120\n", "above 0, not -120"),
        ("name,n,log_q\na,4096,100\nb,8192,200\nTotal,12288,300\n", "row 4 holds the sums"),
        ("name,n,log_q\na,4096,100\nb,8192,200\nAverage,6144,150\n", "row 4 holds the sums"),
    ],
)
def test_a_table_that_could_hide_a_broken_set_is_refused(audited, text, cause):
    with pytest.raises(hegauge.InputError, match=cause):
        audited(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("- {name: weak, n: 4096, log_q: 200, log_p: -120}", "log_p: a size must be above 0"),
        ("{n: 4096, log_q: [200, -120]}", "log_q: a size must be above 0"),
        ("{n: 4096, log_q: 0, log_p: 60}", "log_q: a size must be above 0"),
        ("{n: 4096, prime_bits: [60, 60, -30]}", "prime_bits: a size must be above 0"),
        ("{n: 4096, prime_bits: [60, 0]}", "prime_bits: a size must be above 0"),
        ("{n: 4096, prime_bits: [], log_q: 60}", "prime_bits: a size must be above 0"),
        ("{n: 4096, prime_bits: [60, 0.5]}", "expected a whole number"),
        ("{n: 4096, prime_bits: 604061}", "or else only primes that are 1 mod 2n"),
        ("{n: 4096, coeff_modulus: [68719403009, 60]}", "or else only primes"),
        ("{n: 4096, log_q: [68719403009, 68719230977, 137438822401]}", "give 109$"),
        ("{n: 4096, log_q: .nan}", "expected a number"),
        ("{n: 4096, log_q: yes}", "log_q: expected a number such as 3.2, not 'yes'"),
        ("{n: 4096, log_q: 100, samples: true}", "samples: expected a number"),
        ("{n: 4096, log_q: 100, security: on}", "security: expected a number"),
        ("{n: 4096, log_q: 100, stddev: -3.2}", "stddev must be a positive"),
        ("{n: 4096, log_q: 100, stddev: [3, 200]}", "stddev: expected a number"),
        ("{n: 4096, log_q: 1:30}", "expected a number"),
        ("{n: 4096, log_q: !!int 1:30}", "expected a number"),
        ("{n: 4096, log_q: 1,200}", "'200' is a key with no value"),
        ("{n: 4096, log_q: 100, log_p}", "'log_p' is a key with no value"),
        ("{n: 0, prime_bits: 60}", "n must be a positive integer"),
        ("{n: 4096.5, log_q: 100}", "n: expected a whole number"),
        ("{log_n: 12.5, log_q: 100}", "log_n: expected a whole number"),
        ("{log_n: [6, 7], log_q: 100}", "log_n: expected a number"),
        ("- {name: weak, n: 4096, log_n: 13, log_q: 200}", "n and log_n disagree"),
        ("a: {n: 1024, log_q: 100}\n'a': {n: 4096, log_q: 100}", ":2: a: given twice"),
        ("n: 1024\nlog_q: 100\nn: 4096", ":3: n: given twice"),
        ("a: &a {n: 4096, log_q: 100}\nb: {<<: *a, N: 1024}", "n is given twice"),
        ("{n: 4096, log_q: 100}\n---\n{n: 1024, log_q: 100}", ":2: a second document"),
        ("n: 4096\nlog_q: 100\nnote:\n  - {n: 1024, log_q: 100}", "holds a parameter set"),
        (
            "- n: 4096\n  log_q: 100\n  note: 'tis\n- n: 1024\n  log_q: 100\n  note: users'",
            ":3: a quote opens here and closes only on line 6",
        ),
        (
            '- {n: 4096, log_q: 100, note: "a}\n- {n: 1024, log_q: 100, note: 5"}',
            ":1: a quote opens here",
        ),
    ],
)
def test_yaml_that_could_hide_a_broken_set_is_refused(audited, text, cause):
    with pytest.raises(hegauge.InputError, match=cause):
        audited(text, "sets.yaml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"n": 1024, "log_q": 100, "n": 4096}', "'n' is given twice"),
        ('{"a": {"n": 1024, "log_q": 100}, "a": {"bits": 4096}}', "'a' is given twice"),
        ('{"n": 4096, "log_q": NaN}', "expected a number"),
        ('{"n": 4096, "log_q": true}', "expected a number"),
        ('{"bits": 4096}\n{"bits": 512}', "not valid JSON: line 2"),
        ('{"bits": 4096, "name": "\\ud800"}', "no character"),
    ],
)
def test_json_that_could_hide_a_broken_set_is_refused(audited, text, cause):
    with pytest.raises(hegauge.InputError, match=cause):
        audited(text, "sets.json")


NAMES = ["1.1", "1.10", "1", "1.0", "true", "yes", "no", "0x1", "01", "1_0", "10", "2026-01-02"]


@pytest.mark.parametrize("row", ["{}: {{bits: {}}}\n", "- {{name: {}, bits: {}}}\n"])
def test_names_stay_as_typed_and_apart(audited, row):
    text = "".join(row.format(name, 512 if name == "1.1" else 4096) for name in NAMES)
    found = [(finding.name, finding.passed) for finding in audited(text, "sets.yaml")]
    assert found == [(name, name != "1.1") for name in NAMES]


def test_the_manual_s_example_is_understood():
    (example,) = re.findall(r"```yaml\n(.*?)```", (SHIPPED / "docs/auditing.md").read_text(), re.S)
    problems = [understood(row, 128).problem for row in yaml.safe_load(example)]
    assert [problem.get("log_q") for problem in problems] == [218, 820, None]


def test_sets_of_one_name_are_all_audited(audited):
    found = [(f.name, f.passed) for f in audited("name,bits\nsum,512\nsum,4096\n")]
    assert found == [("sum (row 2)", False), ("sum (row 3)", True)]


@pytest.mark.parametrize(
    ("name", "text", "log_q"),
    [
        ("a.yaml", "{n: 4096, coeff_modulus: [68719403009, 68719230977, 137438822401]}", 109),
        ("a.csv", "n,coeff_modulus\n4096,0xffffee001 0xffffc4001 0x1ffffe0001\n", 109),
        ("a.yaml", "{n: 256, coeff_modulus: 7681}", 13),
        ("a.yaml", "{n: 4096, coeff_modulus: 109}", 109),
        ("a.yaml", "{n: 4096, log_q: 109, log_p: 0}", 109),
        ("a.csv", "name,n,log_q\nweak,4096,1.2E+03\n", 1200),
        ("a.csv", "name;n;log_q;Remarks\nweak;4096;109,5;old set\n", 109.5),
    ],
)
def test_the_size_of_a_modulus(audited, name, text, log_q):
    (finding,) = audited(text, name)
    assert finding.problem["log_q"] == log_q
