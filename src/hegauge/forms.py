"""Models of what users type, with messages that name the file, the key and the nearest value."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from types import NoneType
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import yaml
from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    InstanceOf,
    ValidationError,
    model_validator,
)

from hegauge.documents import Typed, parse_yaml
from hegauge.errors import InputError, folded, one_of
from hegauge.files import read_text

MAX_BYTES = 2**20

T = TypeVar("T")
F = TypeVar("F", bound="Form")
Location = Sequence[str | int]

OneOrMany = Annotated[list[T], BeforeValidator(lambda v: v if isinstance(v, list) else [v])]

Scalar = bool | int | float | str | InstanceOf[Typed]
"""For a field whose type does not tell whether 1.50 is text. Whoever reads it decides."""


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
        """`data` under the names of the fields, without the keys that were left empty.

        A scalar from YAML becomes what its field wants: 1.50 is a number, or the text "1.50".
        """
        spelled = {}
        for key, value in data.items():
            try:
                name = one_of("key", key, cls.model_fields)
            except InputError as error:
                raise MistakeAt([str(key)], str(error)) from error
            if name in spelled:
                raise MistakeAt([str(key)], "given twice")
            spelled[name] = _settled(value, _wanted(cls, name))
        return {name: value for name, value in spelled.items() if value is not None}


def _settled(given: Any, wanted: frozenset[Any]) -> Any:
    """`given` for a field whose scalars have the types `wanted`."""
    if isinstance(given, list):
        return [_settled(item, wanted) for item in given]
    if isinstance(given, dict) and Form not in wanted:
        return {key: _settled(value, wanted) for key, value in given.items()}
    if not isinstance(given, Typed) or Typed in wanted:
        return given
    # As text, `yes` is refused where a number is wanted. As True, it would be 1.
    takes_text = {str, Path, int, float} if isinstance(given.value, bool) else {str, Path}
    return given.text if wanted <= takes_text else given.value


@cache
def _wanted(form: type[Form], name: str) -> frozenset[Any]:
    return frozenset(_scalar_types(form.model_fields[name].annotation) - {NoneType, ...})


def _scalar_types(annotation: Any) -> set[Any]:
    """A form settles its own scalars, and so does the validator of a `dict[str, Any]`."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        is_validated = any(isinstance(note, BeforeValidator) for note in arguments[1:])
        if is_validated and arguments[0] == dict[str, Any]:
            return {Typed}
        return _scalar_types(arguments[0])
    if origin is Literal:
        return set(map(type, arguments))
    if arguments:
        return set().union(*map(_scalar_types, arguments[1:] if origin is dict else arguments))
    if not isinstance(annotation, type):
        return {...} if annotation is ... else {object}
    return {Form if issubclass(annotation, Form) else annotation}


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


class YamlFile:
    """A parsed YAML file that can say on which line a key is."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._root, self.data = parse_yaml(read_text(path, MAX_BYTES), path)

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
