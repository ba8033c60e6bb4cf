"""Writes the generated half of the C# library: `main.py HEADER LIBRARY FOLDER`."""

import sys
from pathlib import Path

import header
import native
import settings


def main(header_path: Path, library: Path, folder: Path) -> None:
    declarations = header.read(header_path)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "Native.g.cs").write_text(native.write(declarations), encoding="utf-8")
    classes = settings.write(settings.listed(library, declarations))
    (folder / "Settings.g.cs").write_text(classes, encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
