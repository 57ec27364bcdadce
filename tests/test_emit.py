"""What `choose --emit` prints has the chosen parameters, and works with ordinary calls."""

import math
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import hegauge
from hegauge.choosing.emit import as_code, as_study
from hegauge.measuring.point import plan
from hegauge.studies.study import load_study

PROGRAMS = Path(__file__).parent / "ordinary_calls"
X, W = [2, 3, 65536, 40000], [5, 6, 7, 50000]
each_library = pytest.mark.parametrize("driver", ["seal", "openfhe", "lattigo"])
each_scheme = pytest.mark.parametrize("scheme", ["bfv", "bgv"])


def chosen(driver, workload, store=None, **settings):
    return hegauge.choose(
        str(workload),
        goal=hegauge.Goal(keys=2),
        drivers=[driver],
        settings=settings,
        run=store is not None,
        store=store,
        ordinary_calls=True,
    ).winner


def printed_by(winner, folder, rest=""):
    """The lines that the emitted code prints, if `rest` continues it."""
    winner.plan.build.ensure()
    code, command = as_code(winner), winner.plan.build.command()
    argv = [command.argv[0], "-c", code + rest]
    if winner.record.driver == "lattigo":
        module = shutil.copytree(command.folder.parent / "kit-go", folder / "kit-go").with_name("m")
        module.mkdir()
        for name in ("go.mod", "go.sum"):
            shutil.copy(command.folder / name, module)
        (module / "main.go").write_text(code.removesuffix("}\n") + rest if rest else code)
        argv, folder = ["env", "go", "run", "-trimpath", "."], module
    done = subprocess.run(argv, cwd=folder, env=command.env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


@each_library
@each_scheme
def test_a_tutorial_s_program_is_right_under_parameters_that_never_ran(driver, scheme, tmp_path):
    winner = chosen(driver, PROGRAMS / "two_circuits.py", scheme=scheme, batching=True)
    (program,) = PROGRAMS.glob(f"{driver}.*.in")
    _, negated, powers, total = printed_by(winner, tmp_path, program.read_text())
    assert negated.split() == [str((1 - (1 - x**2) ** 2) % 65537) for x in X]
    assert powers.split() == [str((x**8 + x**4 + x**2 + x) % 65537) for x in X]
    assert int(total) == sum((w * x + 7) * -3 * x for x, w in zip(X, W, strict=True)) % 65537


@pytest.mark.parametrize(
    ("driver", "scheme", "workload"),
    [
        ("seal", "bfv", "inner-product:length=4096,bits=2"),
        ("openfhe", "bgv", "inner-product:length=4096,bits=2"),
        ("lattigo", "bgv", "inner-product:length=4096,bits=2"),
        ("seal", "bgv", "chain:depth=2,length=1"),
        ("openfhe", "bfv", "chain:depth=2,length=1"),
    ],
)
def test_the_code_has_the_primes_that_ran(driver, scheme, workload, tmp_path):
    winner = chosen(driver, workload, tmp_path / "store", scheme=scheme)
    (line,) = printed_by(winner, tmp_path)
    n, t, q = re.fullmatch(r"n=(\d+) t=(\d+) q=([\d*]+)", line).groups()
    params = winner.record.params
    hidden = params["special_primes"] if driver == "openfhe" else 0
    primes = params["primes"][: len(params["primes"]) - hidden]
    assert (int(n), int(t)) == (params["n"], int(params["t"]))
    assert math.prod(map(int, q.split("*"))) == math.prod(map(int, primes))
    assert "IND-CPA" in as_code(winner)


def test_the_largest_integer_result_survives_a_signed_decoder(tmp_path):
    winner = chosen("openfhe", "inner-product:length=256,bits=8")
    rest = """
x = context.Encrypt(keys.publicKey, context.MakePackedPlaintext([255] * 256))
print(context.Decrypt(context.EvalInnerProduct(x, x, 256), keys.secretKey).GetPackedValue()[0])
"""
    assert printed_by(winner, tmp_path, rest)[-1] == str(256 * 255**2)
    assert "as signed values" in as_code(winner)
    pinned = chosen("seal", "inner-product:length=256,bits=8", t=16760833)
    assert "(v - low) mod 16760833" in " ".join(as_code(pinned).replace("#", "").split())


def test_a_single_value_may_be_put_into_a_slot(tmp_path):
    (tmp_path / "cube.py").write_text(
        (PROGRAMS / "two_circuits.py").read_text().partition("        x, w")[0]
        + """        x = 3 * circuit.input("x")
        circuit.output("y", x * x * 3)
        return circuit

    def expected(self, inputs):
        return {"y": [27 * inputs["x"][0] ** 2 % 65537]}
"""
    )
    rest = """
three = context.MakePackedPlaintext([3])
x = context.EvalMult(context.Encrypt(keys.publicKey, context.MakePackedPlaintext([5])), three)
y = context.EvalMult(context.EvalMult(x, x), three)
print(context.Decrypt(y, keys.secretKey).GetPackedValue()[0])
"""
    winner = chosen("openfhe", tmp_path / "cube.py", scheme="bfv")
    assert printed_by(winner, tmp_path, rest)[-1] == "675"


def test_openfhe_is_told_the_circuit_s_depth():
    code = as_code(chosen("openfhe", "chain:depth=3,modulus=65537", scheme="bfv"))
    assert int(re.search(r"SetMultiplicativeDepth\((\d+)\)", code)[1]) >= 3


def test_lattigo_s_own_calls_get_a_plaintext_modulus_that_they_take():
    winner = chosen("lattigo", "chain:depth=1,modulus=2,length=1", batching=False)
    assert winner.record.params["t"] % 16 == 1


def test_parameters_for_our_adapter_are_not_emitted_as_code(cli):
    tuned = hegauge.choose("chain", drivers=["seal"], run=False).winner
    with pytest.raises(hegauge.InputError, match="ordinary calls"):
        as_code(tuned)
    arguments = ["choose", "chain", "--driver", "seal", "--no-run", "--emit"]
    assert "ordinary calls" in cli(*arguments, "--set", "calls=tuned", code=2).stderr


@each_library
@each_scheme
@pytest.mark.parametrize("ordinary", [False, True])
def test_an_emitted_study_has_the_same_parameters(driver, scheme, ordinary, tmp_path):
    request = {"drivers": [driver], "settings": {"scheme": scheme}, "ordinary_calls": ordinary}
    winner = hegauge.choose("chain:depth=3", run=False, **request).winner
    (tmp_path / "chosen.yaml").write_text(as_study(winner))
    (point,) = load_study(tmp_path / "chosen.yaml").points
    assert plan(point).record.params == winner.plan.record.params
