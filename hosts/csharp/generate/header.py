"""Reads anyup.h: its enums, structs and functions, with their comments."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from pycparser import CParser, c_ast

BUILT_IN = ("bool", "size_t", "uint8_t", "int32_t", "uint32_t", "uint64_t")


@dataclass(frozen=True)
class Member:
    """A field, a parameter or a result."""

    name: str
    type: str
    pointers: int
    comment: str


@dataclass(frozen=True)
class Variant:
    name: str
    value: int
    comment: str


@dataclass(frozen=True)
class Enum:
    name: str
    comment: str
    variants: list[Variant]


@dataclass(frozen=True)
class Struct:
    name: str
    comment: str
    fields: list[Member]


@dataclass(frozen=True)
class Function:
    result: Member
    parameters: list[Member]


@dataclass
class Header:
    enums: dict[str, Enum] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)


def read(path: Path) -> Header:
    """The declarations that a C99 compiler sees."""
    source = path.read_text(encoding="utf-8")
    lines = source.splitlines()

    def comment(node: c_ast.Node) -> str:
        above: list[str] = []
        for line in reversed(lines[: node.coord.line - 1]):
            if not line.lstrip().startswith("//"):
                break
            above.insert(0, line.lstrip()[2:].strip())
        return " ".join(above)

    def member(node: c_ast.Decl) -> Member:
        inner, pointers = node.type, 0
        while not isinstance(inner, c_ast.IdentifierType | c_ast.Struct):
            pointers += isinstance(inner, c_ast.PtrDecl)
            inner = inner.type
        name = inner.name if isinstance(inner, c_ast.Struct) else inner.names[0]
        return Member(node.name, name, pointers, comment(node))

    header = Header()
    for node in CParser().parse(_as_plain_c(source)).ext:
        declared = node.type.type if isinstance(node, c_ast.Typedef) else node.type
        if isinstance(declared, c_ast.Enum):
            items = declared.values.enumerators
            variants = [Variant(it.name, int(it.value.value), comment(it)) for it in items]
            header.enums[declared.name] = Enum(declared.name, comment(declared), variants)
        elif isinstance(declared, c_ast.Struct) and declared.decls:
            fields = [member(it) for it in declared.decls]
            header.structs[declared.name] = Struct(declared.name, comment(declared), fields)
        elif isinstance(declared, c_ast.FuncDecl):
            parameters = [member(it) for it in declared.args.params if it.name]
            header.functions.append(Function(member(node), parameters))
    return header


def _as_plain_c(source: str) -> str:
    """With no comment or directive, and with every line where it was."""

    def blank(found: re.Match[str]) -> str:
        return "\n" * found.group().count("\n")

    newer = r"^#if(def __cplusplus| defined\(__cplusplus\)| __STDC_VERSION__).*?^#(else|endif)"
    source = re.sub(newer, blank, source, flags=re.DOTALL | re.MULTILINE)
    source = re.sub(r"//.*|^#.*", "", source, flags=re.MULTILINE)
    return "".join(f"typedef int {name};" for name in BUILT_IN) + source
