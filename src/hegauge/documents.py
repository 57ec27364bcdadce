"""YAML and JSON, parsed so that nothing that was typed is merged, dropped or respelled."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from hegauge.errors import InputError

MAX_NESTING = 20
MAX_VALUES = 100_000
_MAX_DIGITS = 3000
"""Python prints no integer of more than 4300 decimal digits."""

_TAG = "tag:yaml.org,2002:"
_OTHER_BASE = re.compile(r"[+-]?(0[0-9_]+|[0-9_]+:[0-9:._]+)")
_ENTRY = re.compile(r"- |\{|[^:]+:(\s|$)")
_SURROGATE = re.compile("[\ud800-\udfff]")
_BARE_HEXADECIMAL = re.compile(r"(?<=[\[,:\s])-?0[xX][0-9a-fA-F]+(?=[\s,\]}])")


class Typed:
    """A scalar such as 1.50, 0x10 or `no`, whose value has lost its spelling.

    Only the field that receives it knows which of the two is meant. It prints as it was typed.
    """

    text: str
    value: bool | int | float

    def __repr__(self) -> str:
        return self.text


class _TypedInteger(Typed, int):
    pass


class _TypedReal(Typed, float):
    pass


def plain(data: Any) -> Any:
    """`data` with every scalar as YAML reads it."""
    if isinstance(data, dict):
        return {key: plain(value) for key, value in data.items()}
    if isinstance(data, list):
        return list(map(plain, data))
    return data.value if isinstance(data, Typed) else data


def read_like(given: Any, other: object) -> Any:
    """A scalar as it is to be compared with `other`: as it was typed, if that is text."""
    return str(given) if isinstance(other, str) else plain(given)


def parse_json(text: str) -> Any:
    """Numbers stay text, and may be hexadecimal. A repeated key is refused."""

    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        seen = set()
        for key, value in pairs:
            if key in seen:
                raise InputError(f"{key!r:.40} is given twice")
            if any(isinstance(part, str) and _SURROGATE.search(part) for part in (key, value)):
                raise InputError(f"{key!r:.40} has an escape that is no character")
            seen.add(key)
        return dict(pairs)

    try:
        data = json.loads(
            _BARE_HEXADECIMAL.sub(r'"\g<0>"', text),
            object_pairs_hook=once_each,
            parse_int=str,
            parse_float=str,
            parse_constant=str,
        )
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: line {error.lineno}: {error.msg}") from error
    except RecursionError as error:
        raise InputError("not valid JSON: it is nested too deeply") from error
    level = [data]
    for _ in range(MAX_NESTING + 1):
        inner = (c.values() if isinstance(c, dict) else c for c in level if type(c) in (dict, list))
        level = [value for values in inner for value in values if type(value) in (dict, list)]
    if level:
        raise InputError(f"nested deeper than the limit of {MAX_NESTING}")
    return data


def parse_yaml(text: str, path: Path) -> tuple[yaml.Node, Any]:
    """The one document in the file `path`, as nodes and as data."""
    try:
        _check_events(text)
        root = yaml.compose(text, yaml.SafeLoader)
        data = None
        if root is not None:
            _check_nodes(root, text)
            data = _Constructor().construct_document(root)
    except _Misread as error:
        raise InputError(f"{path}:{error.line}: {error}") from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        cause = ", ".join(filter(None, [error.context, error.problem]))
        raise InputError(f"{path}:{line}: not valid YAML: {cause}") from error
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise InputError(f"{path}: not valid YAML: {error}") from error
    if root is None or data is None:
        raise InputError(f"{path}: the file is empty")
    return root, data


class _Misread(InputError):
    """What PyYAML would accept, though not with the meaning that its author had in mind."""

    def __init__(self, at: yaml.Node | yaml.Event, cause: str) -> None:
        super().__init__(cause)
        self.line = at.start_mark.line + 1 if at.start_mark else 1


class _Constructor(yaml.constructor.SafeConstructor):
    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        kind = node.tag.removeprefix(_TAG)
        if isinstance(node, yaml.ScalarNode):
            if kind in ("bool", "int", "float"):
                return self._typed(node)
            if kind in ("timestamp", "value", "merge"):
                return node.value
        if kind not in ("map", "seq", "str", "null"):
            raise _Misread(node, f"the tag {kind} is not supported")
        return super().construct_object(node, deep)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """Keys are text, but for plain integers: 1.1 and 1.10, or 1 and `true`, would merge."""
        if not isinstance(node, yaml.MappingNode):
            raise _Misread(node, "expected keys with values")
        self.flatten_mapping(node)
        mapping = {}
        for key, value in node.value:
            name = self.construct_object(key)
            mapping[name if type(name) is int else key.value] = self.construct_object(value, deep)
        return mapping

    def _typed(self, node: yaml.ScalarNode) -> Any:
        """YAML 1.1 would read 010 as 8 and 12:30 as 750. They stay text."""
        text = node.value
        if text and len(text) <= _MAX_DIGITS and not _OTHER_BASE.fullmatch(text):
            with suppress(ValueError, LookupError):
                value = self.yaml_constructors[node.tag](self, node)
                if str(value) == text and not isinstance(value, bool):
                    return value
                typed = _TypedReal(value) if isinstance(value, float) else _TypedInteger(value)
                typed.text, typed.value = text, value
                return typed
        return text


def _check_events(text: str) -> None:
    """What must be known before nodes are made, which takes recursion and much memory."""
    depth = documents = 0
    for event in yaml.parse(text, yaml.SafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        documents += isinstance(event, yaml.DocumentStartEvent)
        if depth > MAX_NESTING:
            raise _Misread(event, f"nested deeper than the limit of {MAX_NESTING}")
        if documents > 1:
            raise _Misread(event, "a second document starts here; remove this `---`")


def _check_nodes(root: yaml.Node, text: str) -> None:
    """Walks the document as its aliases expand it."""
    waiting, seen = [(root, 0)], 1
    while waiting:
        node, depth = waiting.pop()
        children = node.value if isinstance(node, yaml.SequenceNode) else []
        if isinstance(node, yaml.MappingNode):
            _check_keys(node, text)
            children = [value for _, value in node.value]
        elif isinstance(node, yaml.ScalarNode):
            _check_scalar(node, text)
        waiting += [(child, depth + 1) for child in children]
        seen += len(children)
        if seen > MAX_VALUES:
            raise _Misread(root, f"more than the limit of {MAX_VALUES:,} values")
        if depth > 5 * MAX_NESTING:
            raise _Misread(node, f"aliases nest deeper than the limit of {5 * MAX_NESTING}")


def _check_keys(node: yaml.MappingNode, text: str) -> None:
    keys = set()
    for key, value in node.value:
        if not isinstance(key, yaml.ScalarNode):
            raise _Misread(key, "a key must be a plain name")
        _check_scalar(key, text)
        if key.value in keys:
            raise _Misread(key, f"{key.value}: given twice")
        keys.add(key.value)
        start, end = key.end_mark.index, value.end_mark.index
        if node.flow_style and value.value == "" and start <= end and ":" not in text[start:end]:
            raise _Misread(
                key,
                f"{key.value!r:.40} is a key with no value; inside {{ }}, put a space after a "
                "colon, and quotes around a value that has a comma",
            )


def _check_scalar(node: yaml.ScalarNode, text: str) -> None:
    if _SURROGATE.search(node.value):
        raise _Misread(node, "an escape here is no character")
    start, end = node.start_mark, node.end_mark
    if node.style in ("'", '"') and end.line > start.line:
        line_start = start.index - start.column
        first, *rest = text[line_start : end.index].splitlines()
        indent = len(first) - len(first.lstrip("- "))
        for line in rest:
            if len(line) - len(line.lstrip()) <= indent and _ENTRY.match(line.lstrip()):
                raise _Misread(
                    node, f"a quote opens here and closes only on line {end.line + 1}; close it"
                )
