#!/usr/bin/env python3
"""scripts/includes.py [ROOT] checks that includes point one way between the folders of src/."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Beside itself and the public headers, which see nothing else.
MAY_INCLUDE = {
    "public": [],
    "cli": ["base", "os"],
    "os": [],
    "base": ["os"],
    "numeric": ["base", "os"],
    "device": ["base", "os"],
    "engine": ["device", "numeric", "base", "os"],
    "sweep": ["engine", "device", "numeric", "base", "os"],
    "race": ["engine", "device", "numeric", "base", "os"],
    "families": ["sweep", "race", "engine", "device", "numeric", "base", "os"],
    "results": ["families", "engine", "numeric", "base", "os"],
    "report": ["results", "base", "os"],
    "triage": ["report", "results", "families", "engine", "numeric", "base", "os"],
    "session": [
        "triage",
        "report",
        "results",
        "families",
        "engine",
        "device",
        "numeric",
        "base",
        "os",
    ],
    "api": [
        "session",
        "triage",
        "report",
        "results",
        "families",
        "engine",
        "device",
        "numeric",
        "base",
        "os",
    ],
}
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def folder_of(path: Path, root: Path) -> str:
    if path.is_relative_to(root / "include"):
        return "public"
    if path.is_relative_to(root / "src"):
        return path.relative_to(root / "src").parts[0]
    return str(path.parent)


def faults_in(path: Path, root: Path) -> Iterator[str]:
    folder, name = folder_of(path, root), path.relative_to(root)
    if folder not in MAY_INCLUDE:
        yield f"{name}: the folder {folder} is not listed; give it a place in scripts/includes.py"
        return
    for number, line in enumerate(path.read_text().splitlines(), 1):
        if not (include := INCLUDE.match(line)):
            continue
        candidates = (base / include[1] for base in (path.parent, root / "src"))
        target = next((file.resolve() for file in candidates if file.is_file()), None)
        if target and folder_of(target, root) not in (folder, "public", *MAY_INCLUDE[folder]):
            yield f"{name}:{number}: {folder} may not include {include[1]}"


def main() -> int:
    root = Path(sys.argv[1] if len(sys.argv) > 1 else Path(__file__).parent.parent).resolve()
    files = [*root.glob("src/**/*"), *root.glob("include/**/*")]
    sources = sorted(path for path in files if path.suffix in (".c", ".h", ".inc", ".cl"))
    faults = [fault for path in sources for fault in faults_in(path, root)]
    if not sources:
        faults.append(f"{root} has no sources")
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
