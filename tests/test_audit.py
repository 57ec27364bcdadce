"""`audit` reads parameters as people keep them, and fails below a target."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hegauge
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
        ("sets.csv", CSV.replace(",", ";")),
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
        ("n,log_q\n4096,1,00\n", "row 2 has a cell with no heading"),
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


KEYS = [
    "n",
    "log_n",
    "log_q",
    "log_p",
    "prime_bits",
    "secret",
    "stddev",
    "kind",
    "security",
    "bits",
]
CELLS = ["", "0", "-1", "12", "1024", "1e999", "1e30", "0.5", "2+2", "lwe", "sparse:4", '"', "[1]"]


@settings(max_examples=60)
@given(st.dictionaries(st.sampled_from(KEYS), st.sampled_from(CELLS), min_size=1), st.booleans())
def test_any_file_is_audited_or_refused(tmp_path_factory, row, as_yaml):
    path = tmp_path_factory.mktemp("fuzz") / ("sets.yaml" if as_yaml else "sets.csv")
    lines = map(": ".join, row.items()) if as_yaml else map(",".join, [row, row.values()])
    path.write_text("\n".join(lines))
    with suppress(hegauge.InputError):
        assert len(hegauge.audit(path)) == 1


def test_key_switching_primes_alone_are_no_modulus(audited):
    with pytest.raises(hegauge.InputError, match="log_q, which is missing"):
        audited("name,n,log_p\nonly,4096,60\n")
