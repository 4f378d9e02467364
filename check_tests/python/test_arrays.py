"""References and errors on arrays, and the calls for triage and for a user's function."""

import math
import random
from fractions import Fraction

import pytest
from binding import SMALL, clv, pocl  # noqa: F401


def test_references_are_correctly_rounded():
    draw = random.Random(1)
    x, y = ([draw.uniform(-1e9, 1e9) for _ in range(500)] for _ in "xy")
    assert clv.reference("math.divide_double", x, y) == [a / b for a, b in zip(x, y)]
    assert clv.reference("math.exp_double", [1.0, -math.inf, 710.0]) == [math.e, 0, math.inf]
    assert math.isnan(clv.reference("math.log_half", [-1.0])[0])
    assert clv.reference("math.frexp_float", [8.0]) == ([0.5], [4])
    assert clv.reference("conversion.int_sat_rte_float", [2.5, 1e30, math.nan]) == [2, 2**31 - 1, 0]
    assert clv.reference("operator.divide_int", [7, 7], [-2, 0]) == [-3, None]
    assert clv.reference("math.sin_float", []) == []


def test_errors_are_in_units_of_the_last_place():
    third = 1 / 3
    results = [third, math.nextafter(third, 1)]
    exact = [abs(Fraction(r) - Fraction(1, 3)) / Fraction(math.ulp(third)) for r in results]
    errors = clv.ulp_error("math.divide_double", [1, 1], [3, 3], results)
    assert errors == pytest.approx([float(error) for error in exact], abs=1e-3)
    assert clv.ulp_error("math.sin_float", [-0.0, -0.0], [-0.0, 0.0]) == [0, math.inf]
    right, wrong, undefined = clv.ulp_error("operator.divide_int", [7] * 3, [2, 2, 0], [3, 4, 0])
    assert (right, wrong) == (0, math.inf) and math.isnan(undefined)


def test_numpy_arrays_keep_their_shape_and_their_type():
    numpy = pytest.importorskip("numpy")
    x = numpy.linspace(0, 9, 24, dtype=numpy.float32).reshape(4, 6).T
    roots = clv.reference("math.sqrt_float", x)
    assert roots.dtype == numpy.float32 and numpy.array_equal(roots, numpy.sqrt(x))
    assert 0.3 < clv.ulp_error("math.sqrt_float", x, roots).max() <= 0.5
    ints = numpy.array([4, 0], numpy.int32)
    assert clv.reference("operator.divide_int", ints, ints).tolist() == [1, None]
    with pytest.raises(clv.InvalidArgumentError, match="holds float64; give one of float32"):
        clv.reference("math.sqrt_float", x.astype(float))


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (("math.expp_float", [1]), "there is no case"),
        (("printf.text", [1]), "no call on scalars"),
        (("geometric.cross_float", [1], [1]), "3 or 4 lanes"),
        (("math.pow_float", [1]), "needs 2 arrays"),
        (("math.pow_float", [1], [1, 2]), "differ in length"),
        (("integer.clz_uchar", [256]), "values of the type"),
    ],
)
def test_what_is_refused(arguments, cause):
    with pytest.raises(clv.InvalidArgumentError, match=cause):
        clv.reference(*arguments)


def test_a_function_is_judged_and_triaged(pocl, tmp_path, monkeypatch):  # noqa: F811
    (tmp_path / "f.cl").write_text("float mine(float x) { return exp2(x * 1.44269504f); }")
    with clv.Context(isolated=True) as isolated:
        monkeypatch.chdir(tmp_path)
        run = isolated.run("exp_float", implementation="f.cl:mine", results="run", **SMALL)
        (result,) = run
    assert result.failed and result.built_in.passed and result.mismatches[0].is_range
    assert result.accuracy.worst_ulp > 3 > result.built_in.accuracy.worst_ulp
    assert ", worst " in result.summary and " or from " in str(result.mismatches[0])
    (bug,) = clv.triage("run")
    assert [bug] == run.bugs and bug.cases == ("math.exp_float",) and "exp2(x" in bug.markdown
    assert clv.triage("run", waivers="ulp") == []
