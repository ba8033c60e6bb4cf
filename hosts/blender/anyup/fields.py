"""Typed fields on every object, which read and write its plain custom properties.

The fields store nothing themselves, so a level opens and exports without the extension too.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import bpy

from . import axes
from .catalog import BY_FIELD, Property

# Blender's custom integers have 32 bits and a sign.
MOST_INTEGER = 2**31 - 1

ROLES = [
    ("scenery", "Scenery", "Ground, a lawn or a field of gravity"),
    ("walker", "Walker Start", "A walker starts here, facing +Y"),
    ("racer", "Racer Start", "A racer starts here, facing +Y"),
    ("goal", "Goal", "A place to reach"),
    ("pickup", "Pickup", "A thing to collect"),
    ("route", "Route", "The racers' route: its loop of edges, or its child empties"),
]
ROLE_NAMES = [name for name, _, _ in ROLES]
STARTS = ("walker", "racer")
MARKS = ("goal", "pickup", "route")


class Codec(NamedTuple):
    """A kind of field, and how its value is turned from and to a custom property."""

    declare: Callable[..., Any]
    options: dict[str, Any]
    shown: Callable[[Any], Any]
    stored: Callable[[Any], Any]


def _codec(own: Property) -> Codec:
    props = bpy.props
    match own.kind:
        case "bool":
            return Codec(props.BoolProperty, {}, _flag, bool)
        case "number":
            limits = {"min": own.limits[0], "max": own.limits[1]} if own.limits else {}
            return Codec(props.FloatProperty, limits, float, _short)
        case "integer":
            least, most = map(_integer, own.limits or (-MOST_INTEGER, MOST_INTEGER))
            return Codec(props.IntProperty, {"min": least, "max": most}, _integer, int)
        case "vector":
            return Codec(props.FloatVectorProperty, {"subtype": "XYZ"}, axes.from_gltf, _vector)
        case "size":
            options = {"subtype": "XYZ", "min": 0}
            return Codec(props.FloatVectorProperty, options, axes.swap_size, axes.swap_size)
        case "choice":
            items = [(word, word.replace("_", " ").title(), "") for word in own.choices]
            return Codec(
                props.EnumProperty,
                {"items": items},
                lambda word: own.choices.index(str(word).lower()),
                lambda index: own.choices[index],
            )
        case "text":
            return Codec(props.StringProperty, {}, str, str)


def _flag(value: object) -> bool:
    return bool(value) and str(value).lower() != "false"


def _integer(number: float) -> int:
    return min(int(number), MOST_INTEGER)


def _short(number: float) -> float:
    """A field has single precision, so a typed 0.1 comes as 0.10000000149."""
    return float(f"{number:.7g}")


def _vector(vector: axes.Vector) -> list[float]:
    return [_short(along) for along in axes.to_gltf(vector)]


def _field(own: Property) -> Any:
    codec = _codec(own)

    def get(target: bpy.types.Object) -> Any:
        try:
            return codec.shown(target.get(own.key, own.default))
        except (TypeError, ValueError):
            # It was typed by hand as another kind of value. `anyup check` reports that.
            return codec.shown(own.default)

    def put(target: bpy.types.Object, value: Any) -> None:
        # Blender holds only its own widgets to the limits of a field that stores nothing.
        if own.limits:
            value = min(max(value, own.limits[0]), own.limits[1])
        target[own.key] = codec.stored(value)

    about = {"name": own.label, "description": own.help.removesuffix("."), "options": set()}
    return codec.declare(get=get, set=put, **about, **codec.options)


def _get_role(target: bpy.types.Object) -> int:
    start = str(target.get("start", "")).lower()
    marks = (mark for mark in MARKS if _flag(target.get(mark)))
    return ROLE_NAMES.index(start if start in STARTS else next(marks, "scenery"))


def _set_role(target: bpy.types.Object, index: int) -> None:
    if index == _get_role(target):
        return
    role = ROLE_NAMES[index]
    # A walker's preset is not one of a racer's, and the reverse.
    for key in ("start", *MARKS, *(["preset"] if "start" in target else [])):
        target.pop(key, None)
    if role in STARTS:
        target["start"] = role
    elif role in MARKS:
        target[role] = True


class Toggle(bpy.types.Operator):
    bl_idname = "anyup.toggle"
    bl_label = "Add or Remove Property"
    bl_options = {"UNDO", "INTERNAL"}

    field: bpy.props.StringProperty()  # type: ignore[valid-type]

    @classmethod
    def description(cls, _context: bpy.types.Context, options: Any) -> str:
        return BY_FIELD[options.field].help

    def execute(self, context: bpy.types.Context) -> set[str]:
        target, key = context.object, BY_FIELD[self.field].key
        if key in target:
            del target[key]
        else:
            setattr(target, self.field, getattr(target, self.field))
        return {"FINISHED"}


CLASSES = (Toggle,)


def register() -> None:
    role = bpy.props.EnumProperty(name="Role", items=ROLES, get=_get_role, set=_set_role)
    bpy.types.Object.anyup_role = role
    for own in BY_FIELD.values():
        setattr(bpy.types.Object, own.field, _field(own))


def unregister() -> None:
    for field in ("anyup_role", *BY_FIELD):
        delattr(bpy.types.Object, field)
