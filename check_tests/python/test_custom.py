"""Custom cases, with references in Python."""

import math
from dataclasses import replace
from fractions import Fraction

import pytest
from binding import SMALL, clv, context, pocl

TRIPLE = clv.Custom("triple", "x * 3u + y", ["uint", "uint"], "uint", lambda x, y: 3 * x + y)


def test_an_exact_reference_convicts_an_edge(context):
    assert context.test_custom(TRIPLE, level="smoke", widths=(1, 3)).passed
    wrong = replace(TRIPLE, expression="x * 3u + y + (x == 1234567)", edges=[(1234567, 1)])
    first = context.test_custom(wrong, **SMALL).mismatches[0]
    assert (first.input, first.expected, first.got) == ((1234567, 1), (3703702,), (3703703,))


def test_an_added_case_is_in_the_contexts_catalogue(context):
    context.add_custom(replace(TRIPLE, widths=1))
    assert context.cases("custom") == ["custom.triple"] and "custom.triple" not in clv.cases()
    assert [result.verdict for result in context.run("triple", level="smoke")] == ["pass"]
    with pytest.raises(clv.InvalidArgumentError, match="triple"):
        context.add_custom(TRIPLE)


def test_an_exact_float_rounds_and_overflows_as_in_c(context):
    product = clv.Custom("product", "x * y", ["float", "float"], "float", lambda x, y: x * y)
    assert context.test_custom(product, **SMALL).passed


def test_a_bitwise_reference_sees_bits(context):
    negate = clv.Custom("negate", "-x", "float", "float", lambda x: x ^ 1 << 31, bitwise=True)
    assert context.test_custom(negate, **SMALL).passed


def test_a_fraction_gives_a_double_its_true_error(context):
    def third(x):
        return Fraction(x) / 3 if x and math.isfinite(x) else x

    case = clv.Custom("third", "x / 3", "double", "double", third, max_ulp=0.5, binades=(-4, 4))
    result = context.test_custom(case, **SMALL)
    assert result.passed and result.accuracy.worst_ulp == pytest.approx(1 / 3, abs=1e-6)
    assert max(binade.worst_ulp for binade in result.binades) == result.accuracy.worst_ulp
    assert [0, 0.3333] in result.to_dict()["accuracy"]["binades"]["positive"]


def test_undefined_inputs_are_not_judged(context):
    def reference(x):
        return x if x >= 0 else clv.UNDEFINED

    case = clv.Custom("positive", "max(x, 0)", "int", "int", reference)
    assert context.test_custom(case, **SMALL).passed
    assert context.test_custom(replace(case, reference=int), **SMALL).failed


def test_a_block_reference_answers_many_inputs_on_many_threads(context):
    def reference(block):
        block.results[:] = block.operands[0]

    same = clv.Custom("same", "x", "long", "long", block_reference=reference)
    assert context.test_custom(same, samples=2**21, widths=4, threads=4).passed
    assert context.test_custom(replace(same, expression="~x"), **SMALL).failed


@pytest.mark.parametrize(
    ("changes", "kind", "told"),
    [
        ({"reference": lambda x, y: x // 0}, ZeroDivisionError, "zero"),
        ({"reference": lambda x, y: None}, TypeError, "UNDEFINED"),
        ({"reference": None}, ValueError, "either reference or block_reference"),
        ({"edges": [1]}, ValueError, "must have 2 operands"),
        ({"operand_types": []}, ValueError, "1 to 3 types"),
        ({"name": "two words"}, ValueError, "name"),
    ],
)
def test_a_mistake_reaches_the_caller(context, changes, kind, told):
    with pytest.raises(kind, match=told):
        context.test_custom(replace(TRIPLE, **changes), level="quick", widths=1, threads=4)
