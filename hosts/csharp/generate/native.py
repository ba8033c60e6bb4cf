"""Writes the types and the functions of anyup.h for C#."""

import re

from header import Enum, Function, Header, Member, Struct
from names import BANNER, pascal, summary

TYPES = {
    "char": "byte",
    "size_t": "nuint",
    "uint8_t": "byte",
    "int32_t": "int",
    "uint32_t": "uint",
    "uint64_t": "ulong",
    "AnyupVec3": "Vector3",
    "AnyupQuat": "Quaternion",
}
# What the library hands out to be destroyed, and the SafeHandle that does so.
OWNED = {
    "AnyupWorld": "WorldPointer",
    "AnyupShape": "Shape",
    "AnyupSnapshot": "Snapshot",
    "AnyupLawnView": "LawnView",
}


def write(header: Header) -> str:
    lines = [BANNER + "using System.Numerics;\nusing System.Runtime.InteropServices;\n"]
    lines.append("namespace AnyUp\n{")
    for enum in header.enums.values():
        lines += _enum(enum)
    for struct in header.structs.values():
        lines += [] if struct.name in TYPES else _struct(struct, header)
    lines.append("    internal static unsafe class Native\n    {")
    for function in header.functions:
        lines += _function(function, header)
    return "\n".join([*lines, "    }\n}\n"])


def _is_raw(name: str, header: Header) -> bool:
    """Whether a struct holds pointers, and so stays inside the library."""
    fields = header.structs[name].fields if name in header.structs else []
    return any(it.pointers or _is_raw(it.type, header) for it in fields)


def _name(name: str, header: Header) -> str:
    return TYPES.get(name) or ("Raw" if _is_raw(name, header) else "") + name.removeprefix("Anyup")


def _type(member: Member, header: Header) -> str:
    if member.type in OWNED:
        return "void*"
    # C passes an enum as a plain number, and says in a comment which it is.
    named = re.fullmatch(r"An (Anyup\w+)\.", member.comment)
    return _name(named[1] if named else member.type, header) + "*" * member.pointers


def _enum(enum: Enum) -> list[str]:
    prefix = re.sub(r"(?<!^)(?=[A-Z])", "_", enum.name).upper() + "_"
    lines = [*summary(enum.comment, 4), f"    public enum {enum.name.removeprefix('Anyup')}\n    {{"]
    for it in enum.variants:
        lines += [*summary(it.comment, 8), f"        {pascal(it.name.removeprefix(prefix))} = {it.value},"]
    return [*lines, "    }\n"]


def _struct(struct: Struct, header: Header) -> list[str]:
    access = "internal unsafe" if _is_raw(struct.name, header) else "public partial"
    lines = [*summary(struct.comment, 4), "    [StructLayout(LayoutKind.Sequential)]"]
    lines.append(f"    {access} struct {_name(struct.name, header)}\n    {{")
    for it in struct.fields:
        name = pascal(it.name)
        if it.type == "bool":
            lines += [f"        private byte _{it.name};", *summary(it.comment, 8)]
            getter, setter = f"readonly get => _{it.name} != 0;", f"set => _{it.name} = (byte)(value ? 1 : 0);"
            lines.append(f"        public bool {name} {{ {getter} {setter} }}")
        else:
            lines += [*summary(it.comment, 8), f"        public {_type(it, header)} {name};"]
    return [*lines, "    }\n"]


def _function(function: Function, header: Header) -> list[str]:
    name = function.result.name

    def parameter(it: Member) -> str:
        if it.type in OWNED and not name.endswith("_destroy"):
            return f"{'out ' * (it.pointers - 1)}{OWNED[it.type]} @{it.name}"
        one_byte = "[MarshalAs(UnmanagedType.U1)] " if (it.type, it.pointers) == ("bool", 0) else ""
        return f"{one_byte}{_type(it, header)} @{it.name}"

    result = function.result
    lines = ['        [DllImport("anyup_c", CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]']
    lines += ["        [return: MarshalAs(UnmanagedType.U1)]"] if result.type == "bool" else []
    parameters = ", ".join(map(parameter, function.parameters))
    return [*lines, f"        internal static extern {_type(result, header)} {name}({parameters});"]
