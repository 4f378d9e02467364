#!/usr/bin/env python3
"""Compares a build with the description of the ABI in abi/. Anything but an addition fails."""

from __future__ import annotations

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

ROOT = Path(__file__).resolve().parent.parent
DESCRIBE = (
    "abidw --drop-undefined-syms --no-corpus-path --no-comp-dir-path "
    "--no-show-locs --no-elf-needed --no-parameter-names --type-id-style hash"
)
# Without --harmless, a swap of two fields of one type would pass for a pair of renamings.
COMPARE = "abidiff --no-default-suppression --harmless --no-added-syms"


class Trouble(Exception):
    """The comparison cannot be made."""


def output_of(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise Trouble(f"{command[0]} failed: {done.stdout}{done.stderr}")
    return done.stdout


def text_of(headers: Path) -> str:
    return "".join(path.read_text() for path in headers.glob("clverify/*.h"))


def public_part(corpus: Element, structs: set[str]) -> list[Element]:
    """The exported functions and the types that they lead to; any other struct becomes opaque."""
    declarations = corpus.findall("abi-instr/*")
    types = {decl.get("id"): decl for decl in reversed(declarations)}
    kept = [decl for decl in declarations if decl.get("elf-symbol-id")]
    kept.sort(key=lambda decl: decl.get("name", ""))
    for decl in kept:
        if decl.tag == "class-decl" and decl.get("name") not in structs:
            decl.attrib.pop("size-in-bits", None)
            decl.set("is-declaration-only", "yes")
            decl[:] = []
        used = (part.get("type-id") for part in decl.iter())
        kept += [types.pop(name) for name in used if name and name in types]
    return kept


def describe(library: Path, headers: Path) -> str:
    corpus = ElementTree.fromstring(output_of(*DESCRIBE.split(), library))
    kept = public_part(corpus, {*re.findall(r"struct (clv_\w+) \{", text_of(headers))})
    exported = {symbol.get("name") for symbol in corpus.iter("elf-symbol")}
    has_fields = any(decl.find("data-member") is not None for decl in kept)
    if exported - {decl.get("name") for decl in kept} or not has_fields:
        raise Trouble(f"{library} has no full debug information to compare; build it with -g")
    first, *others = corpus.findall("abi-instr")
    first[:] = kept
    first.set("path", "clverify.h")
    for unit in others:
        corpus.remove(unit)
    ElementTree.indent(corpus)
    return ElementTree.tostring(corpus, encoding="unicode") + "\n"


def list_constants(headers: Path, folder: Path) -> list[str]:
    """Most constants are macros, or belong to enums that no function's type leads to."""
    text = text_of(headers)
    names = re.findall(r"\b(CLV_\w+) = ", text)
    names += re.findall(r"#define (CLV_(?!VERSION_)\w+) [-(\dU]", text)
    lines = "".join(f'printf("{name} %lld\\n", (long long)({name}));' for name in {*names})
    lines += 'printf("CLV_WIDTH(3) %u\\n", CLV_WIDTH(3));'
    source = folder / "constants.c"
    source.write_text(f"#include <clverify/clverify.h>\n#include <stdio.h>\nint main() {{{lines}}}")
    output_of("cc", "-I", headers, source, "-o", folder / "constants")
    return sorted(output_of(folder / "constants").splitlines())


def trim_struct(new: Element, old: Element) -> None:
    old_size = int(old.get("size-in-bits", 0))
    for member in new.findall("data-member"):
        if int(member.get("layout-offset-in-bits", 0)) >= old_size:
            new.remove(member)
            new.set("size-in-bits", str(old_size))


def trim_enum(new: Element, old: Element) -> None:
    old_names = {value.get("name") for value in old.findall("enumerator")}
    for value in new.findall("enumerator"):
        if value.get("name") not in old_names:
            new.remove(value)


def without_additions(new_text: str, old_text: str) -> str:
    """libabigail's own way to allow appended fields would hide swapped and retyped ones too."""
    new, old = ElementTree.fromstring(new_text), ElementTree.fromstring(old_text)
    if new.get("architecture") != old.get("architecture"):
        raise Trouble(f"the description is of {old.get('architecture')}, and the library is not")
    for tag, trim in (("class-decl", trim_struct), ("enum-decl", trim_enum)):
        old_types = {decl.get("name"): decl for decl in old.iter(tag) if len(decl)}
        for decl in new.iter(tag):
            if decl.get("name") in old_types:
                trim(decl, old_types[decl.get("name")])
    return ElementTree.tostring(new, encoding="unicode")


def find_breaks(described: Path, text: str, constants: list[str], folder: Path) -> list[str]:
    old, new = described / "libclverify.xml", folder / "new.xml"
    new.write_text(without_additions(text, old.read_text()))
    done = subprocess.run([*COMPARE.split(), old, new], capture_output=True, text=True)
    breaks = [done.stdout + done.stderr] if done.returncode else []
    lost = {*(described / "constants.txt").read_text().splitlines()} - {*constants}
    return breaks + [f"a constant has changed or gone: {line}" for line in sorted(lost)]


def act(arguments: argparse.Namespace, folder: Path) -> int:
    described = arguments.description
    text = describe(arguments.library, arguments.headers)
    constants = list_constants(arguments.headers, folder)
    if arguments.action == "check" or described.exists():
        if breaks := find_breaks(described, text, constants, folder):
            print(*breaks, "abi: this is more than an addition", sep="\n", file=sys.stderr)
            return 1
    if arguments.action == "update":
        described.mkdir(exist_ok=True)
        (described / "libclverify.xml").write_text(text)
        (described / "constants.txt").write_text("\n".join(constants) + "\n")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["check", "update"], help="update also records additions")
    parser.add_argument("library", nargs="?", type=Path, default=ROOT / "build/libclverify.so")
    parser.add_argument("--headers", type=Path, default=ROOT / "include")
    parser.add_argument("--description", type=Path, default=ROOT / "abi")
    try:
        with tempfile.TemporaryDirectory() as folder:
            return act(parser.parse_args(), Path(folder))
    except (Trouble, OSError) as trouble:
        print(f"abi: {trouble}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
