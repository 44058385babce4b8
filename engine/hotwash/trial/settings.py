"""A trial's settings: `trial.toml`."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from hotwash import limits, typed
from hotwash.errors import HotwashError
from hotwash.trial.table import load

FILE_NAME = "trial.toml"
COLOURS = {
    "grey": "#4b5563",
    "green": "#1d6b39",
    "blue": "#1e4fa3",
    "red": "#b3212b",
    "orange": "#f28c28",
    "yellow": "#f5d90a",
    "purple": "#5b2d90",
}


def _colour(value: Any) -> Any:
    return COLOURS.get(value.lower(), value) if isinstance(value, str) else value


Probability = Annotated[float, BeforeValidator(lambda value: typed.probability(str(value)))]
Colour = Annotated[str, BeforeValidator(_colour), Field(pattern="^#[0-9a-fA-F]{6}$")]
Covers = Literal["end-game", "whole-flight"]


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)


class SideSettings(_Section):
    p_kill: Probability | None = None
    """For shots whose weapon is not in `weapons`."""
    weapons: dict[str, Probability] = {}
    covers: Covers | None = None
    p_intercept: Annotated[Probability, Field(gt=0)] | None = None
    """The share of shots that arrive, for a log that hides no-intercepts among its misses."""
    targets: Annotated[int, Field(ge=0, le=limits.ROLLS)] | None = None

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.covers == "whole-flight" and self.p_intercept is not None:
            raise ValueError("has a P_kill for the whole flight, which already allows for p_intercept")
        if len({name.strip().casefold() for name in self.weapons}) < len(self.weapons):
            raise ValueError("lists a weapon twice")
        return self


class LogSettings(_Section):
    path: str


class Settings(_Section):
    title: str = ""
    marking: str = ""
    marking_colour: Colour = COLOURS["grey"]
    logs: list[str] = ["shots.csv"]
    blue: SideSettings = SideSettings()
    red: SideSettings = SideSettings()

    def logs_in(self, folder: Path) -> list[LogSettings]:
        """The logs to read, each by its path from `folder`."""
        return [LogSettings(path=name) for name in dict.fromkeys(self.logs)]

    @property
    def sides(self) -> dict[str, SideSettings]:
        return {"blue": self.blue, "red": self.red}


def read_settings(path: Path) -> Settings:
    try:
        return Settings.model_validate(tomllib.loads(load(path, path.name).text()))
    except tomllib.TOMLDecodeError as error:
        raise HotwashError(f"{path.name}: {error}") from None
    except ValidationError as error:
        raise HotwashError("\n".join(f"{path.name}: {_fault(each)}" for each in error.errors())) from None


def _fault(error: Any) -> str:
    key, value = ".".join(map(str, error["loc"])), error["input"]
    if error["type"] == "extra_forbidden":
        return f"{key} is not a setting. Check its spelling, and the [section] above it"
    if error["type"] == "string_pattern_mismatch":
        return f"{key} = {value!r} is not a colour. Use {', '.join(COLOURS)} or #rrggbb"
    if error["type"] == "value_error":
        return f"{key}{'' if isinstance(value, dict) else f' = {value!r}'} {error['ctx']['error']}"
    return f"{key} = {value!r}: {error['msg']}"
