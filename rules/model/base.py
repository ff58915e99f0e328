"""The `value` decorator, and field types with their limits.

Values are frozen dataclasses. Pydantic checks them only at the borders: files, the database
and what people type.
"""

from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, TypeVar, dataclass_transform

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter, with_config

from rules.names import MAX_NAME, tidy

T = TypeVar("T")
_CONFIG = ConfigDict(extra="forbid", validate_by_name=True, coerce_numbers_to_str=True)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def value(cls: type[T]) -> type[T]:
    frozen = dataclass(frozen=True, slots=True, kw_only=True)(cls)
    return with_config(_CONFIG)(frozen)


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    """The reader and writer of a type. Building one is slow, so each is built once."""
    return TypeAdapter(kind)


def _checked_name(text: str) -> str:
    name = tidy(text)
    if not 0 < len(name) <= MAX_NAME:
        raise ValueError(f"a name needs 1 to {MAX_NAME} characters")
    return name


Name = Annotated[str, AfterValidator(_checked_name)]
Notes = Annotated[str, Field(max_length=2000)]
Rating = Annotated[int, Field(ge=-1, le=1)]
Skill = Annotated[int, Field(ge=-10, le=10)]
MAX_AMOUNT = 1_000_000_000
Amount = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
Week = Annotated[int, Field(ge=0, le=1_000_000)]
Distance = Annotated[int, Field(ge=0, le=200)]
