"""Models of what users type, with messages that name the file, the key and the nearest value."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from hegauge.errors import InputError, folded, one_of
from hegauge.files import read_text

MAX_BYTES = 2**20
MAX_NESTING = 20
MAX_VALUES = 100_000

T = TypeVar("T")
F = TypeVar("F", bound="Form")
Location = Sequence[str | int]

OneOrMany = Annotated[list[T], BeforeValidator(lambda v: v if isinstance(v, list) else [v])]


def choice(what: str, valid: Iterable[str]) -> BeforeValidator:
    """For `Annotated[str, ...]`: one of `valid`, in any letter case."""
    names = tuple(valid)
    return BeforeValidator(lambda given: one_of(what, given, names))


class MistakeAt(InputError):
    """A mistake at one key of a form."""

    def __init__(self, location: Location, cause: str) -> None:
        key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location)
        super().__init__(f"{key.removeprefix('.')}: {cause}" if key else cause)
        self.location = location
        self.cause = cause


class Form(BaseModel):
    """A frozen model that takes its keys in any letter case and refuses unknown ones."""

    model_config = ConfigDict(
        frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False, use_attribute_docstrings=True
    )

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, data: Any) -> Any:
        return cls.spelled(data) if isinstance(data, dict) else data

    @classmethod
    def spelled(cls, data: dict[Any, Any]) -> dict[str, Any]:
        """`data` under the names of the fields, without the keys that were left empty."""
        spelled = {}
        for key, value in data.items():
            try:
                name = one_of("key", key, cls.model_fields)
            except InputError as error:
                raise MistakeAt([str(key)], str(error)) from error
            if name in spelled:
                raise MistakeAt([str(key)], "given twice")
            spelled[name] = value
        return {name: value for name, value in spelled.items() if value is not None}


def fill(form: type[F], data: Any) -> F:
    """`data` as a `form`, or the first mistake in it."""
    try:
        return form.model_validate(data)
    except ValidationError as invalid:
        first = invalid.errors()[0]
        location, cause = first["loc"], first.get("ctx", {}).get("error")
        if isinstance(cause, MistakeAt):
            raise MistakeAt([*location, *cause.location], cause.cause) from invalid
        if first["type"] == "missing":
            cause = "this key is required"
        elif first["type"] == "model_type":
            cause = f"expected keys with values, not {first['input']!r:.60}"
        elif cause is None:
            cause = f"{first['msg']}, not {first['input']!r:.60}"
        raise MistakeAt(location, str(cause)) from invalid


class _Loader(yaml.SafeLoader):
    """YAML 1.1 would read 010 as 8 and 12:30 as 750. They stay as they were typed."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        if kind is yaml.ScalarNode and re.fullmatch(r"[+-]?(0[0-9_]+|[0-9_]+:[0-9:.]+)", value):
            return self.DEFAULT_SCALAR_TAG
        return super().resolve(kind, value, implicit)  # type: ignore[no-untyped-call]


class YamlFile:
    """A parsed YAML file that can say on which line a key is."""

    def __init__(self, path: Path) -> None:
        self.path = path
        text = read_text(path, MAX_BYTES)
        try:
            self._check_nesting(text)
            self._root = yaml.compose(text, yaml.SafeLoader)
            self._check_keys()
            self.data: Any = yaml.load(text, _Loader)
        except InputError:
            raise
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            raise InputError(f"{path}:{line}: not valid YAML: {error.problem}") from error
        except (yaml.YAMLError, ValueError) as error:
            raise InputError(f"{path}: not valid YAML: {error}") from error
        if self.data is None:
            raise InputError(f"{path}: the file is empty")

    def locate(self, mistake: MistakeAt) -> InputError:
        """The mistake, with this file's name and the line nearest to its key."""
        node, line = self._root, 0
        for part in mistake.location:
            if isinstance(node, yaml.MappingNode):
                for key, value in node.value:
                    if folded(str(key.value)) == folded(str(part)):
                        node, line = value, key.start_mark.line
                        break
            elif isinstance(node, yaml.SequenceNode) and part in range(len(node.value)):
                node = node.value[part]
                line = node.start_mark.line
        return InputError(f"{self.path}:{line + 1}: {mistake}")

    def _check_nesting(self, text: str) -> None:
        depth = 0
        for event in yaml.parse(text, yaml.SafeLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING:
                raise InputError(f"{self.path}: nested deeper than the limit of {MAX_NESTING}")

    def _check_keys(self) -> None:
        """Refuse a repeated key, which would silently win, and aliases that multiply."""
        waiting, seen = [self._root], 1
        while waiting:
            node = waiting.pop()
            children = node.value if isinstance(node, yaml.SequenceNode) else []
            if isinstance(node, yaml.MappingNode):
                keys = set()
                for key, value in node.value:
                    where = f"{self.path}:{key.start_mark.line + 1}"
                    if not isinstance(key, yaml.ScalarNode):
                        raise InputError(f"{where}: a key must be a plain name")
                    if key.value in keys:
                        raise InputError(f"{where}: {key.value}: given twice")
                    keys.add(key.value)
                    children.append(value)
            waiting += children
            seen += len(children)
            if seen > MAX_VALUES:
                raise InputError(f"{self.path}: more than the limit of {MAX_VALUES:,} values")
