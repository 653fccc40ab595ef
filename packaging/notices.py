"""Collects the licences of everything that is linked into the binary."""

from __future__ import annotations

from pathlib import Path

import binary
from targets import Target

MODULE_FORMAT = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}"
LEGAL_PREFIXES = ("LICENSE", "LICENCE", "COPYING", "NOTICE", "PATENTS")
TABLES = Path(__file__).resolve().parents[1] / "internal" / "catalog" / "knowledge" / "data"


def notices(target: Target) -> str:
    """Returns the licence texts of Go's standard library, of each module in the target's binary, and of its tables."""
    listing = binary.go("list", "-deps", "-f", MODULE_FORMAT, binary.MAIN, platform=target.platform)
    modules = dict(line.split("\t") for line in listing.splitlines() if line)
    goroot = Path(binary.go("env", "GOROOT").strip())
    # Homebrew keeps Go's licence one folder above GOROOT.
    sections = [section("The Go standard library", goroot if legal_files(goroot) else goroot.parent)]
    sections += [section(name, Path(folder)) for name, folder in sorted(modules.items())]
    sections.append(section("Tables of knowledge about providers", TABLES))
    return "infra-lsp contains the following software.\n\n" + "\n".join(sections)


def section(name: str, folder: Path) -> str:
    files = legal_files(folder)
    if not files:
        raise SystemExit(f"{name} has no licence file in {folder}, so it cannot be shipped")
    texts = "\n".join(file.read_text(encoding="utf-8").strip() + "\n" for file in files)
    return f"{'=' * 80}\n{name}\n{'=' * 80}\n\n{texts}"


def legal_files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.iterdir() if file.is_file() and file.name.upper().startswith(LEGAL_PREFIXES))
