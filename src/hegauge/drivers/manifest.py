"""A driver's manifest, driver.yaml: how to build and start it, and what it can do."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    Field,
    ModelWrapValidatorHandler,
    PositiveInt,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from hegauge.documents import Typed, plain, read_like
from hegauge.errors import InputError, folded, one_of
from hegauge.files import SHIPPED
from hegauge.forms import Form, MistakeAt, OneOrMany, Scalar, YamlFile, choice, fill
from hegauge.security import Problems, assess

FAMILIES = ("clear", "composite", "custom", "integer", "lwe", "pairing", "rlwe")
_NEEDED_DEFAULTS = {"lwe": ("n", "digit_bits")}
_TYPES: dict[str, type] = {"int": int, "float": float, "bool": bool, "str": str}


def _plain_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.+-]{0,63}", name):
        raise ValueError(f"a name is up to 64 letters, digits and _ . + -, not {name!r}")
    return name


Name = Annotated[str, AfterValidator(_plain_name)]
"""Safe as a file name and on a command line."""


class Setting(Form):
    """A parameter that a job may hold. Without a default, it is sent only if the user sets it."""

    help: str = ""
    choices: list[Scalar] | None = None
    default: Scalar | None = None
    min: int | None = None
    max: int | None = None
    type: Annotated[str, choice("type", _TYPES)] | None = None
    """By default that of `default`, or else int."""
    tune: list[Scalar] = []
    """Values for `choose` to try. None may cost security."""

    @model_validator(mode="wrap")
    @classmethod
    def _settle_values(cls, data: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """The choices first, since they tell how to read the default."""
        setting = validate(data)
        if setting.choices is not None:
            setting = setting.model_copy(update={"choices": setting._settled_choices()})
        tune = list(map(setting.settled, setting.tune))
        return setting.model_copy(
            update={"default": setting.settled(setting.default), "tune": tune}
        )

    def _settled_choices(self) -> list[Any]:
        spellings: dict[str, str] = {}
        choices = []
        for given in self.choices or ():
            text = str(given)
            choices.append(text if self.type == "str" else plain(given))
            if (other := spellings.setdefault(str(choices[-1]), text)) != text:
                raise MistakeAt(
                    ["choices"],
                    f"{other} and {text} are one value; if they are text, add type: str",
                )
        return choices

    def settled(self, given: Any) -> Any:
        """A value from YAML: as it was typed where this setting takes text, or else as read."""
        if not isinstance(given, Typed | int | float):
            return given
        if self.choices is not None:
            texts = (option for option in self.choices if isinstance(option, str))
            return next((t for t in texts if folded(t) == folded(str(given))), plain(given))
        is_text = self.type == "str" if self.type else isinstance(self.default, str)
        return str(given) if is_text else plain(given)

    def parse(self, given: object) -> Any:
        if self.choices is not None:
            by_text = {str(option): option for option in self.choices}
            return by_text[one_of("value", given, by_text)]
        kind = _TYPES[self.type] if self.type else type(0 if self.default is None else self.default)
        try:
            value: Any = TypeAdapter(kind).validate_python(str(given))
        except ValidationError as error:
            raise InputError(f"{error.errors()[0]['msg']}, not {given!r}") from error
        if self.min is not None and value < self.min:
            raise InputError(f"the least value is {self.min}, not {value}")
        if self.max is not None and value > self.max:
            raise InputError(f"the greatest value is {self.max}, not {value}")
        return value


class Variant(Form):
    """A build of its own, for the points whose parameters are all among those of `when`."""

    when: dict[str, OneOrMany[Scalar]]
    env: dict[str, str] = {}
    arguments: list[str] = []
    """Added to the build's command."""

    def suits(self, params: Mapping[str, Any]) -> bool:
        return all(
            any(params.get(key) == read_like(value, params.get(key)) for value in values)
            for key, values in self.when.items()
        )


class Library(Form):
    """A library that the user installs, and the build links to."""

    title: str
    """What to install."""
    files: Annotated[list[str], Field(min_length=1)]
    """Patterns below a prefix. It is there if one matches, and has changed if a match has."""


class Recipe(Form):
    environment: str | None = None
    """A conda environment file. It is made in the cache, as `{env}`, and leads PATH."""
    requires: list[str] = []
    """Programs on PATH. Their versions are part of the build's identity."""
    python_modules: dict[str, str] = {}
    """Modules that `{python}` must have, each with the package that provides it."""
    libraries: dict[Name, Library] = {}
    """The build finds the prefix of each in the variable NAME_ROOT."""
    copies: dict[str, Path] = {}
    """Folders to use in place of some of those libraries and modules. The gate sets them."""
    sources: list[str] = []
    """Files and folders outside the driver's own that the build reads."""
    command: list[str] = []
    artifacts: list[str] = []
    """Files and folders to copy into `{build}` afterwards."""
    env: dict[str, str] = {}
    variants: dict[Name, Variant] = {}
    constants: list[Annotated[str, Field(pattern="^[a-z][a-z0-9_]*$")]] = []
    """Integer parameters that are compiled in. The build finds each in HEGAUGE_NAME."""

    @model_validator(mode="after")
    def _varies_in_one_way(self) -> Self:
        if self.variants and self.constants:
            raise MistakeAt(["constants"], "give variants or constants, not both")
        return self

    def compiled_in(self, variant: str | None) -> dict[str, str]:
        """The variables that hold the constants of a variant."""
        if not (self.constants and variant):
            return {}
        return {
            f"HEGAUGE_{key.upper()}": part.removeprefix(key)
            for key, part in zip(self.constants, variant.split("-"), strict=True)
        }


class Capabilities(Form):
    degree: PositiveInt | None = None
    depth: int | None = None
    """Multiplicative."""
    plaintexts: Literal["any", "integers"] | list[PositiveInt] = "any"
    """`any` modulus and the integers too, the `integers` alone, or a list of moduli."""
    message_bits: PositiveInt | None = None
    """The widest integer that decryption can reach."""
    plaintext_bits: PositiveInt | None = None
    """The widest plaintext modulus."""
    threads: bool = False


class Ring(Form):
    """How a library of the family `rlwe` holds its moduli. docs/families.md has the details."""

    prime_bits: int = Field(default=60, ge=20, le=62)
    """The widest prime of q."""
    hybrid: bool = False
    """It takes several key-switching primes."""
    levels: bool = False
    """BGV: a level may have several primes, and has a plaintext factor of its own."""
    centred: bool = False
    """BGV: it rounds to the nearest when it drops a prime."""
    centred_digits: bool = False
    """The digits of key switching are signed."""
    centred_plaintexts: bool = True
    """It multiplies by a plaintext with signed coefficients."""
    extra_noise_bits: float = 0
    """What a product adds beyond the family's model."""
    batching_only: bool = False
    """It takes no plaintext modulus but a batching prime."""
    half_slots: bool = False
    """It has n / 2 slots, which do not rotate, for a prime t = -1 mod 2n."""
    sizing: str | None = None
    """A Python file with a subclass of `Sizing`, for what these keys cannot say."""


class ParameterSet(Form):
    """Parameters that a driver of the family `custom` brings, with their security."""

    name: Name
    params: dict[str, Any] = {}
    problems: Annotated[Problems, Field(min_length=1)]
    slots: PositiveInt = 1
    log2_failure: Annotated[float, Field(le=0)] | None = None
    """Of one gate on one ciphertext, as the library states it."""

    @property
    def is_claimed(self) -> bool:
        return assess(self.problems).status == "claimed"

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if self.slots & (self.slots - 1):
            raise MistakeAt(["slots"], f"a power of two is needed, not {self.slots}")
        try:
            assess(self.problems)
        except InputError as error:
            raise MistakeAt(["problems"], str(error)) from error
        return self


class Manifest(Form):
    name: Name
    family: Annotated[str, choice("family", FAMILIES)]
    summary: str = ""
    experimental: bool = False
    """Not fit to protect data, so `choose` considers it only when asked to."""
    extends: str | None = None
    """A YAML file of defaults. Its `settings`, `limits` and `build` are merged by key."""
    build: Recipe = Recipe()
    start: Annotated[list[str], Field(min_length=1)]
    limits: Capabilities = Capabilities()
    ring: Ring = Ring()
    settings: dict[str, Setting] = {}
    operations: list[str] = []
    parameter_sets: list[ParameterSet] = []
    template: str | None = None
    """A Jinja file that writes the library's own set-up for a point's parameters."""
    folder: Path

    @property
    def is_shipped(self) -> bool:
        return self.folder.parent == (SHIPPED / "impls").resolve()

    @model_validator(mode="after")
    def _suits_its_family(self) -> Self:
        if (self.family == "custom") != bool(self.parameter_sets):
            raise MistakeAt(
                ["parameter_sets"], "the family custom needs them, and only it has them"
            )
        curve = self.settings.get("curve")
        if self.family == "pairing" and not (curve and curve.choices):
            raise MistakeAt(["settings"], "the family pairing needs `curve`, with its choices")
        for key in _NEEDED_DEFAULTS.get(self.family, ()):
            if key not in self.settings or self.settings[key].default is None:
                raise MistakeAt(
                    ["settings"], f"the family {self.family} needs `{key}`, with a default"
                )
        return self

    def with_copies(self, copies: Mapping[str, Path]) -> Self:
        known = self.build.libraries.keys() | self.build.python_modules.keys()
        own = {name: path for name, path in copies.items() if name in known}
        build = self.build.model_copy(update={"copies": own})
        return self.model_copy(update={"build": build}) if own else self

    def variant(self, params: dict[str, Any]) -> str | None:
        """The build variant that these parameters select."""
        constants = self.build.constants
        if constants and all(str(params.get(key)).isdecimal() for key in constants):
            return "-".join(f"{key}{params[key]}" for key in constants)
        for name, variant in self.build.variants.items():
            if variant.suits(params):
                return name
        return None


def read_manifest(path: Path) -> Manifest:
    file = YamlFile(path)
    try:
        if not isinstance(file.data, dict):
            raise MistakeAt([], "expected keys with values")
        data = Manifest.spelled(file.data) | {"folder": path.parent.resolve()}
        base = YamlFile(path.parent / str(data["extends"])).data if "extends" in data else {}
        if not isinstance(base, dict):
            raise MistakeAt(["extends"], "expected a file of keys with values")
        for key, default in Manifest.spelled(base).items():
            own = data.setdefault(key, default)
            if isinstance(default, dict) and isinstance(own, dict):
                data[key] = default | own
        return fill(Manifest, data)
    except MistakeAt as mistake:
        raise file.locate(mistake) from mistake
