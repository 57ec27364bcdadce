"""How large a circuit may be. Each limit is checked before the memory or time is spent."""

from hegauge.errors import InputError

MAX_LENGTH = 2**22
"""Values in one vector."""
MAX_PORTS = 2**20
"""Inputs, and likewise outputs. Each bit of a program's integers is one."""
MAX_VALUES = 2**24
"""In all inputs together. Likewise in the outputs, and in the distinct constants."""
MAX_WIRE_VALUES = 2**31
"""On all wires together, which is the work of one evaluation in the clear."""
MAX_LIVE_VALUES = 2**26
"""On the wires that are needed at one time, which is the memory of that evaluation."""
MAX_VALUE_BITS = 8192
"""Of a modulus, an input's bound or a constant."""

_WORD_BITS = 128


def weight(*bounds: int) -> int:
    """How many times a value of this size counts: once for each 128 bits."""
    bits = max(bound.bit_length() for bound in bounds)
    if bits > MAX_VALUE_BITS:
        raise InputError(f"an integer of {bits:,} bits is over the limit of {MAX_VALUE_BITS:,}")
    return max(-(-bits // _WORD_BITS), 1)


def check_ports(side: str, wires: int, values: int) -> None:
    """`side` is "inputs" or "outputs"."""
    if wires > MAX_PORTS:
        raise InputError(
            f"the {side} take {wires:,} wires or more, and the limit is {MAX_PORTS:,}; "
            "use fewer or narrower ones"
        )
    check_values(f"the {side}", values, MAX_VALUES)


def check_values(holders: str, values: int, limit: int) -> None:
    if values > limit:
        raise InputError(
            f"{holders} hold {values:,} values or more, and the limit is {limit:,}, where a value "
            f"counts once for each {_WORD_BITS} bits; use a shorter length or a smaller batch"
        )
