"""Decide in which source group of a pairing each input is encrypted.

A product of two linear wires needs one of them in G1 and the other in G2, and so all the inputs
that each is made of. An input goes into both groups only if no orientation of the products avoids
it. Other sums prefer one group, but are lifted to the target group rather than cost an upload.
"""

import itertools
from collections.abc import Collection, Iterable, Iterator
from typing import Final

from hegauge.layout.builder import Builder, operands
from hegauge.layout.levels import balance, degrees
from hegauge.protocol import Group, Program

_GROUPS: Final[tuple[Group, Group]] = ("g1", "g2")
_SEARCH_LIMIT = 200_000
"""Constraints to try in search of the fewest doubled inputs, beyond the greedy answer."""

_Use = tuple[int, int]
"""A product's wire, and the side (0 or 1) on which an input enters it."""


def place(program: Program) -> Program:
    """The same computation, with a group for each input and each product's factors in order."""
    program = balance(program)
    degree, first = degrees(program), len(program.inputs)
    gates = dict(enumerate(program.gates, first))
    # The inputs that each linear wire is made of, a bit for each.
    sources = {wire: 1 << wire for wire in range(first)}
    uses: list[list[_Use]] = [[] for _ in range(first)]
    for wire, gate in gates.items():
        if degree[wire] == 1:
            sources[wire] = sources[gate.a] | sources[operands(gate)[-1]]
        elif gate.op == "mul" and degree[wire] == 2:
            for position, factor in enumerate(operands(gate)):
                for source in _members(sources[factor]):
                    uses[source].append((wire, position))

    weights = [len(entry.values) for entry in program.inputs]
    doubled = _doubled(uses, weights)
    sides = _Sides()
    for source in set(range(first)) - doubled:
        sides.accept(source, uses[source])
    # The inputs of each summand are tied to each other by then, so its first stands for all.
    single = ~sum(1 << source for source in doubled)
    for wire, gate in gates.items():
        if wire in sources and gate.b is not None:
            a, b = (next(_members(sources[w] & single), None) for w in operands(gate))
            if a is not None and b is not None:
                sides.accept(max(a, b), [(min(a, b), 0)])
    side = sides.orient({i: weights[i] for i in range(first) if i not in doubled}, len(degree))

    needs: dict[int, set[int]] = {wire: set() for wire in sources}
    for wire, gate in reversed(gates.items()):
        for position, operand in enumerate(operands(gate)):
            if wire in needs:
                needs[operand] |= needs[wire]
            elif gate.op == "mul" and degree[wire] == 2:
                needs[operand].add(side[wire] ^ position)
    for source in range(first):
        needs[source] = needs[source] or {side[source]}
    return _rewritten(program, needs, side)


def _members(bits: int) -> Iterator[int]:
    """The positions of the ones, from the lowest."""
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def _rewritten(program: Program, needs: dict[int, set[int]], side: list[int]) -> Program:
    """Each linear wire is computed once in every group that `needs` it, or else as it comes."""
    builder = Builder([])
    copies: dict[int, dict[int | None, int]] = {}
    for wire, entry in enumerate(program.inputs):
        copies[wire] = {}
        for group in sorted(needs[wire]):
            name = entry.name if len(needs[wire]) == 1 else f"{entry.name} ({_GROUPS[group]})"
            copies[wire][group] = len(builder.inputs)
            builder.inputs.append(entry.model_copy(update={"name": name, "group": _GROUPS[group]}))
    for wire, gate in enumerate(program.gates, len(program.inputs)):
        builder.next_source()
        options = [copies[operand] for operand in operands(gate)]
        shared = [group for group in (0, 1) if all(group in option for option in options)]
        if gate.op == "mul" and all(operand in needs for operand in operands(gate)):
            in_g1, in_g2 = options[side[wire]], options[1 - side[wire]]
            copies[wire] = {None: builder.copy(gate, in_g1[0], in_g2[1])}
        elif wire in needs and shared:
            groups = sorted(needs[wire]) or shared[:1]
            copies[wire] = {
                g: builder.copy(gate, *(option[g] for option in options)) for g in groups
            }
        else:
            copies[wire] = {None: builder.copy(gate, *map(_any, options))}
    return builder.rewrite(program, {wire: _any(options) for wire, options in copies.items()})


def _any(copies: dict[int | None, int]) -> int:
    """The copy in G1, where arithmetic is cheaper, if there is one."""
    return next(iter(copies.values()))


def _doubled(uses: list[list[_Use]], weights: list[int]) -> set[int]:
    """The lightest set of inputs without which the products can all be oriented.

    This is odd cycle transversal, so large cases get a greedy set, from which none can be spared.
    """

    def refused(order: Iterable[int]) -> set[int]:
        sides = _Sides()
        return {source for source in order if not sides.accept(source, uses[source])}

    def weight(chosen: Collection[int]) -> int:
        return sum(weights[source] for source in chosen)

    used = sorted((i for i in range(len(uses)) if uses[i]), key=lambda i: -weights[i])
    best = refused(used)
    if not best:
        return best
    trials = itertools.chain.from_iterable(
        itertools.combinations(used, size) for size in range(1, len(used))
    )
    for last in itertools.islice(trials, _SEARCH_LIMIT // max(sum(map(len, uses)), 1)):
        if weight(last) < weight(best):
            best = min(best, refused([*(i for i in used if i not in last), *last]), key=weight)
    return best


class _Sides:
    """Union-find with parity: which inputs and products are on the same or opposite sides."""

    def __init__(self) -> None:
        self._parent: dict[int, tuple[int, int]] = {}

    def find(self, item: int) -> tuple[int, int]:
        """The root of `item`, and whether they are on opposite sides."""
        root, parity = item, 0
        while root in self._parent:
            root, step = self._parent[root]
            parity ^= step
        if root != item:
            self._parent[item] = (root, parity)
        return root, parity

    def accept(self, source: int, uses: list[_Use]) -> bool:
        """Tie an input to all of its uses, or to none if they contradict each other."""
        root, parity = self.find(source)
        wanted = {root: parity}
        for item, side in uses:
            other, offset = self.find(item)
            if wanted.setdefault(other, offset ^ side) != offset ^ side:
                return False
        for other, offset in wanted.items():
            if other != root:
                self._parent[other] = (root, offset ^ parity)
        return True

    def orient(self, weights: dict[int, int], wires: int) -> list[int]:
        """A side for every wire: of each connected set, the heavier half gets 0, which is G1."""
        found = [self.find(wire) for wire in range(wires)]
        lead: dict[int, float] = {}
        for source, weight in weights.items():
            root, parity = found[source]
            tie_break = 0 if root in lead else 0.5
            lead[root] = lead.get(root, 0) + (weight + tie_break) * (-1 if parity else 1)
        return [parity ^ (lead.get(root, 0) < 0) for root, parity in found]
