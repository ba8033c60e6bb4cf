"""Writes a typed class for each group of settings that the library lists."""

import ctypes
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from header import Header, Member
from names import BANNER, pascal, summary

# By AnyupSettingKind. A choice has an enum of its own.
TYPES = ("bool", "float", "long", "uint", "Vector3")
# Input crosses as a struct in each tick, and tracks are built by scene files.
LEFT_OUT = ("walker_input", "racer_input", "track", "track_point")


@dataclass(frozen=True)
class Setting:
    group: str
    name: str
    help: str
    choices: list[str]
    presets: list[str]
    kind: int


def listed(library: Path, header: Header) -> list[Setting]:
    info = _c_type(Member("", "AnyupSettingInfo", 0, ""), header)
    call, count = ctypes.CDLL(str(library)).anyup_all_settings, ctypes.c_size_t()
    call(0, None, ctypes.c_size_t(0), ctypes.byref(count))
    items = (info * count.value)()
    if call(0, items, count, ctypes.byref(count)) != 0:
        raise RuntimeError("the library would not list its settings")

    def words(text: bytes) -> list[str]:
        return text.decode().split(",") if text else []

    return [
        Setting(it.group.decode(), it.name.decode(), it.help.decode(), words(it.choices), words(it.presets), it.kind)
        for it in items
    ]


def write(settings: list[Setting]) -> str:
    lines = [BANNER + "using System.Numerics;\n\nnamespace AnyUp\n{"]
    for group, members in groupby(settings, lambda it: it.group):
        lines += [] if group in LEFT_OUT else _class(group, list(members))
    return "\n".join([*lines, "}\n"])


def _class(group: str, settings: list[Setting]) -> list[str]:
    prefixes = {it.name.partition("_")[0] + "_" for it in settings}
    prefix = prefixes.pop() if len(prefixes) == 1 and "_" in settings[0].name else ""
    if presets := settings[0].presets:
        help = "Sets the whole group to a ready-made tuning, which the other settings then change."
        settings = [Setting(group, f"{prefix}preset", help, presets, [], len(TYPES)), *settings]
    enums: list[str] = []
    lines = summary(f'The settings of the group "{group}". One that is null is left as it is.', 4)
    lines.append(f"    public sealed class {pascal(group)}Settings : Settings\n    {{")
    for it in settings:
        name, key = pascal(it.name.removeprefix(prefix)), f'"{it.name}"'
        if it.choices:
            kind = pascal(group) + name
            enums.append(f"    public enum {kind} {{ {', '.join(map(pascal, it.choices))} }}\n")
            words = ", ".join(f'"{word}"' for word in it.choices)
            access = f"get => ({kind}?)Choice({key}, {words}); set => Choose({key}, (int?)value, {words});"
        else:
            kind = TYPES[it.kind]
            access = f"get => ({kind}?)this[{key}]; set => this[{key}] = value;"
        lines += [*summary(it.help, 8), f"        public {kind}? {name} {{ {access} }}"]
    return [*enums, *lines, "    }\n"]


def _c_type(member: Member, header: Header) -> Any:
    if member.pointers:
        return ctypes.c_char_p
    if member.type in header.structs:
        fields = [(it.name, _c_type(it, header)) for it in header.structs[member.type].fields]
        return type(member.type, (ctypes.Structure,), {"_fields_": fields})
    plain = {"bool": ctypes.c_bool, "float": ctypes.c_float, "double": ctypes.c_double}
    return plain.get(member.type, ctypes.c_int32)
