"""What is derived from a circuit is derived once, however many parameters are tried for it."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from hegauge.circuits.circuit import Circuit

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def per_circuit(
    derive: Callable[Concatenate[Circuit, Arguments], Result],
) -> Callable[Concatenate[Circuit, Arguments], Result]:
    """Keep results while the circuit lives. One that has grown since counts as another."""
    known: WeakKeyDictionary[Circuit, dict[Hashable, Result]] = WeakKeyDictionary()

    @wraps(derive)
    def remembered(circuit: Circuit, /, *args: Arguments.args, **named: Arguments.kwargs) -> Result:
        results = known.setdefault(circuit, {})
        key = (len(circuit.nodes), *circuit.outputs.items(), args, *named.items())
        if key not in results:
            results[key] = derive(circuit, *args, **named)
        return results[key]

    return remembered
