"""The `value` decorator, and field types with their limits.

Values are frozen dataclasses. Pydantic checks them only at the borders: files, the database
and what people type.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cache, lru_cache
from typing import Annotated, Any, TypeVar, dataclass_transform

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter, ValidationError, with_config

from rules.errors import Refusal
from rules.names import MAX_NAME, tidy
from rules.validation import cause_of

T = TypeVar("T")
_CONFIG = ConfigDict(extra="forbid", validate_by_name=True, coerce_numbers_to_str=True)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def value(cls: type[T]) -> type[T]:
    frozen = dataclass(frozen=True, slots=True, kw_only=True)(cls)
    frozen.__setstate__ = _fill  # type: ignore[attr-defined]
    return with_config(_CONFIG)(frozen)


def replaced(old: T, /, **changes: Any) -> T:
    """A quicker `dataclasses.replace`, for what every fleet does each week."""
    new = object.__new__(type(old))
    for name in _field_names(type(old)):
        _set(new, name, getattr(old, name))
    for name, each in changes.items():
        _set(new, name, each)
    return new


def _fill(new: object, state: list[Any]) -> None:
    """The standard way to unpickle looks up the fields anew for each value that a worker sends."""
    for name, each in zip(_field_names(type(new)), state, strict=True):
        _set(new, name, each)


_set = object.__setattr__
_field_names: Callable[[Any], list[str]] = cache(lambda kind: [each.name for each in fields(kind)])

# The reader and writer of a type. Building one is slow, so each is built once.
adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def recast(source: Any, kind: type[T], /, **changes: Any) -> T:
    """A value of another kind, from the fields that the two have in common."""
    names = _field_names(kind)
    return kind(
        **{name: getattr(source, name) for name in names if hasattr(source, name)} | changes
    )


def checked(kind: type[T], /, **given: Any) -> T:
    """A value from what someone typed, or a refusal that names the bad field."""
    try:
        made: T = adapter(kind).validate_python(given)
    except ValidationError as error:
        raise Refusal("\n".join(explain(error))) from error
    return made


def revised(old: T, /, **changes: Any) -> T:
    """Like `dataclasses.replace`, but `checked`."""
    kept = {name: getattr(old, name) for name in _field_names(type(old))}
    return checked(type(old), **kept | changes)


def explain(error: ValidationError) -> list[str]:
    return [
        f"{' > '.join(map(str, fault['loc']))}: {cause_of(fault)}".removeprefix(": ")
        for fault in error.errors()
    ]


# Rows then share one copy of each common name, such as a weapon's.
_tidy_shared = lru_cache(maxsize=4096)(tidy)


def _checked_name(text: str) -> str:
    name = _tidy_shared(text) if len(text) <= MAX_NAME else tidy(text)
    if not 0 < len(name) <= MAX_NAME:
        raise ValueError(f"a name needs 1 to {MAX_NAME} characters")
    return name


Name = Annotated[str, AfterValidator(_checked_name)]
Notes = Annotated[str, Field(max_length=2000)]
MAX_PROSE = 400
Prose = Annotated[str, Field(max_length=MAX_PROSE), AfterValidator(tidy)]  # It fits on a card.
Rating = Annotated[int, Field(ge=-1, le=1)]
Skill = Annotated[int, Field(ge=-10, le=10)]
MAX_ID = 2**31 - 2  # The database's integers hold this and the next.
MAX_MEMBERS = 500
Members = Annotated[tuple[int, ...], Field(max_length=MAX_MEMBERS)]
MAX_AMOUNT = 1_000_000_000
Amount = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
MAX_BALANCE = 1000 * MAX_AMOUNT
Balance = Annotated[int, Field(ge=-MAX_BALANCE, le=MAX_BALANCE)]
Week = Annotated[int, Field(ge=0, le=1_000_000)]
Distance = Annotated[int, Field(ge=0, le=200)]
Passage = Annotated[int, Field(ge=1, le=520)]  # Weeks through the warp.
Attack = Annotated[int, Field(ge=-10, le=20)]
