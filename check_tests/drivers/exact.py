"""Settles a reported mismatch by exact rational arithmetic, apart from the library's reference."""

import math
from fractions import Fraction

FLOATS = {"half": (10, 5), "float": (23, 8), "double": (52, 11)}
INTEGERS = {"char": 8, "short": 16, "int": 32, "long": 64}
ROUNDERS = {"rte": round, "rtp": math.ceil, "rtn": math.floor, "rtz": math.trunc}


def value_of(type_name, text):
    """A Fraction, or a float for an infinity or a NaN."""
    bits = int(text, 16)
    if type_name not in FLOATS:
        size = INTEGERS[type_name.removeprefix("u")]
        return Fraction(bits - (bits >> (size - 1) << size) * (type_name[0] != "u"))
    fraction_bits, exponent_bits = FLOATS[type_name]
    sign = -1 if bits >> (fraction_bits + exponent_bits) else 1
    exponent, fraction = bits >> fraction_bits & (2**exponent_bits - 1), bits % 2**fraction_bits
    if exponent == 2**exponent_bits - 1:
        return math.nan if fraction else sign * math.inf
    scale = Fraction(2) ** (max(exponent, 1) - 2 ** (exponent_bits - 1) + 1 - fraction_bits)
    return sign * (fraction + bool(exponent) * 2**fraction_bits) * scale


def converted(name, x):
    """The value that the conversion `name` must give."""
    dest, *suffixes, _ = name.split("_")
    default = "rte" if dest in FLOATS else "rtz"
    rounder = ROUNDERS[next((suffix for suffix in suffixes if suffix != "sat"), default)]
    if dest in FLOATS:
        fraction_bits, exponent_bits = FLOATS[dest]
        binade = abs(x.numerator).bit_length() - x.denominator.bit_length()
        step = Fraction(2) ** (max(binade, 2 - 2 ** (exponent_bits - 1)) - fraction_bits)
        rounded, sign = rounder(x / step) * step, -1 if x < 0 else 1
        largest = (2 - Fraction(1, 2**fraction_bits)) * 2 ** (2 ** (exponent_bits - 1) - 1)
        if abs(rounded) <= largest:
            return rounded
        rounds_outwards = rounder(sign * Fraction(3, 4)) != 0
        return sign * (math.inf if rounds_outwards else largest)
    size = INTEGERS[dest.removeprefix("u")]
    least = 0 if dest[0] == "u" else -(2 ** (size - 1))
    most = least + 2**size - 1
    if "sat" in suffixes:
        return 0 if x != x else rounder(min(max(x, least), most))
    assert least <= rounder(x) <= most, "an undefined result was judged"
    return rounder(x)


def settle_conversion(name, mismatch):
    right = converted(name, value_of(mismatch["input_types"][0], mismatch["input"][0]))
    dest = mismatch["output_types"][0]
    assert value_of(dest, mismatch["expected"][0]) == right
    assert value_of(dest, mismatch["got"][0]) != right


def right_bits(name, mismatch):
    """What the specification demands, for the functions that some driver gets wrong."""
    function, type_name = name.rsplit("_", 1)
    size = 1 + sum(FLOATS[type_name])
    is_scalar = mismatch["width"] == 1
    true = 1 if is_scalar else 2**size - 1
    if function == "not_equal":
        x, y = (value_of(type_name, text) for text in mismatch["input"])
        return (x != y) * true
    if function == "isnormal":
        least_normal = value_of(type_name, hex(2 ** FLOATS[type_name][0]))
        holds = least_normal <= abs(value_of(type_name, mismatch["input"][0])) < float("inf")
        return holds * true
    x, y, z = (int(text, 16) for text in mismatch["input"])
    if function == "select":
        return y if (z if is_scalar else z >> (size - 1)) else x
    assert function == "bitselect"
    return x & ~z | y & z


def settle_relational(name, mismatch):
    right = right_bits(name, mismatch)
    assert [int(text, 16) for text in mismatch["expected"]] == [right]
    assert int(mismatch["got"][0], 16) != right
