"""anyup's properties, from the list that its Rust tests write from the settings."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

Kind = Literal["bool", "number", "integer", "vector", "size", "choice", "text"]


@dataclass(frozen=True)
class Property:
    """One custom property. Its default is in glTF's axes."""

    key: str
    kind: Kind
    default: Any
    help: str
    # Its name on `bpy.types.Object`. A walker and a racer have some keys in common.
    field: str
    label: str
    limits: Sequence[float] | None = None
    choices: Sequence[str] = ()


@dataclass(frozen=True)
class Section:
    """A part of the panel, for objects that have one of its roles."""

    title: str
    roles: Sequence[str]
    properties: Sequence[Property]


def _section(title: str, roles: list[str], properties: list[dict[str, Any]]) -> Section:
    def described(entry: dict[str, Any]) -> Property:
        label = entry["key"].removeprefix(f"{title.lower()}_").replace("_", " ").title()
        return Property(field=f"anyup_{roles[0]}_{entry['key']}", label=label, **entry)

    return Section(title, roles, [described(entry) for entry in properties])


_TEXT = Path(__file__).with_name("properties.json").read_text(encoding="utf-8")
SECTIONS = [_section(**section) for section in json.loads(_TEXT)]
BY_FIELD = {own.field: own for section in SECTIONS for own in section.properties}
