"""Run Pulumi programs under the recording monitor, many for each start of Python.

Each line of stdin is a JSON request, and the answer is a line of stdout: a list of what each of its
programs did, as recorder.record describes it.

    {"folders": [PROGRAM, ROOT...]}                  one program on disk, and more folders to import from
    {"programs": [{MODULE: TEXT}], "outputs": BOOL}  many, each with a module __main__

A request runs in a forked child, so it shares nothing with the next one but the SDK modules that
were imported beforehand. The programs of one request must leave the libraries as they found them.
A fork costs several times what a small program does, so one that has no means to change a library
runs in this process.
"""

import ast
import contextvars
import functools
import gc
import importlib
import importlib.machinery
import json
import os
import random
import re
import resource
import signal
import sys
import sysconfig
import traceback
import types
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import recorder
import sandbox

CPU_SECONDS = 60
WALL_SECONDS = 300
# Slow to import, and so imported before the fork, by the word that names them in a program.
LIBRARIES = {
    "attrs": ["attrs"],
    "mock": ["unittest.mock"],
    "pydantic": ["pydantic.main", "pydantic.fields"],
    "pytest": ["pytest"],
}
# With only these and the SDKs, and none of these words, a program changes a library only by assignment.
HARMLESS_MODULES = {"__future__", "abc", "collections", "copy", "dataclasses", "enum", "functools", "itertools"}
HARMLESS_MODULES |= {"json", "os", "pulumi", "typing"}
HARMFUL_WORDS = {"__dict__", "__import__", "__setattr__", "delattr", "dynamic", "environ", "eval", "exec"}
HARMFUL_WORDS |= {"putenv", "runtime", "setattr", "vars"}
SITE = Path(sysconfig.get_path("purelib"))


def words_in(text: str) -> set[str]:
    """Return every identifier-like word."""
    return set(re.findall(r"[A-Za-z_]\w*", text))


@functools.cache
def is_sdk(package: str) -> bool:
    """Tell whether a provider's SDK is installed under this name."""
    return package.startswith("pulumi_") and (SITE / package).is_dir()


@functools.cache
def folders_in(path: str) -> set[str]:
    """Return the names of the folders in path."""
    return {entry.name for entry in os.scandir(path) if entry.is_dir()}


def preload(package: str, words: set[str]) -> None:
    """Import an installed package and those of its sub-packages that are among words."""
    # A package that cannot be imported fails again in the child, where that is recorded.
    with suppress(Exception):
        module = importlib.import_module(package)
        hasattr(module, "anything")  # makes a lazy module load
        for name in sorted(folders_in(module.__path__[0]) & words):
            preload(f"{package}.{name}", words)


class MemoryImporter:
    """Imports modules from their text."""

    def __init__(self, modules: dict[str, str]) -> None:
        """Take the text of each module, by name."""
        self.modules = modules

    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        """Claim the modules that were given."""
        return importlib.machinery.ModuleSpec(name, self) if name in self.modules else None

    def create_module(self, _spec: object) -> None:
        """Ask for an ordinary module."""

    def exec_module(self, module: types.ModuleType) -> None:
        """Run the module's text."""
        exec(compile_module(module.__name__, self.modules[module.__name__]), vars(module))


@functools.lru_cache(maxsize=8)
def compile_module(name: str, text: str) -> types.CodeType:
    """Compile a module; neighbouring programs have some in common."""
    return compile(text, f"{name}.py", "exec")


def record_folder(folders: list[str], words: set[str]) -> dict[str, Any]:
    """Run the program in the first folder."""
    folder = Path(folders[0])
    os.chdir(folder)
    sys.path[:1] = folders
    return contextvars.Context().run(recorder.record, (folder / "__main__.py").read_bytes(), folder, words)


def record_modules(modules: dict[str, str]) -> dict[str, Any]:
    """Run a program from memory, and forget its modules."""
    importer = MemoryImporter(modules)
    sys.meta_path.insert(0, importer)
    words = words_in("\n".join(modules.values()))
    record = contextvars.Context().run(recorder.record, modules["__main__"], Path("/program"), words)
    sys.meta_path.remove(importer)
    for name in modules:
        sys.modules.pop(name, None)
    return record


def record_all(programs: list[dict[str, str]], *, outputs: bool) -> list[dict[str, Any]]:
    """Run programs from memory, one after another."""
    if not outputs:
        recorder.withhold_outputs()
    return [record_modules(modules) for modules in programs]


def is_harmless(folder: Path, texts: list[bytes], words: set[str]) -> bool:
    """Tell whether the program with these files surely leaves the process as it finds it."""

    def may_import(name: str) -> bool:
        top = name.partition(".")[0]
        return top in HARMLESS_MODULES or is_sdk(top) or top in own

    def harmless(node: ast.AST) -> bool:
        if isinstance(node, ast.Import):
            return all(may_import(alias.name) for alias in node.names)
        if isinstance(node, ast.ImportFrom):
            return node.level > 0 or may_import(node.module)
        if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
            return isinstance(node.value, ast.Name) and node.value.id == "self"
        return True

    own = own_modules(folder)
    if words & HARMFUL_WORDS or any(is_sdk(name) or name in sys.modules for name in own):
        return False
    try:
        return all(harmless(node) for text in texts for node in ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError):
        return False


def own_modules(folder: Path) -> set[str]:
    """Return the top-level modules in folder, but for the entry point. A link may lead anywhere."""
    return {path.stem for path in folder.iterdir() if not path.is_symlink()} - {"__main__"}


def run_here(folders: list[str], words: set[str]) -> str:
    """Run a harmless program in this process, and return its record as JSON."""
    path, own = sys.path[:], own_modules(Path(folders[0]))
    signal.alarm(WALL_SECONDS)
    sys.dont_write_bytecode = True
    with sandbox.closed():
        record = record_folder(folders, words)
    sys.dont_write_bytecode = False
    signal.alarm(0)
    os.chdir(SITE)
    sys.path[:] = path
    for name in [name for name in sys.modules if name.partition(".")[0] in own]:
        del sys.modules[name]
    gc.collect()
    return json.dumps([record])


def run_child(work: Callable[[], list[dict[str, Any]]], result: int) -> NoReturn:
    """Write to the file descriptor result the records that work returns, and then the new modules."""
    status = 1
    try:
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        signal.alarm(WALL_SECONDS)
        sys.dont_write_bytecode = True
        random.seed(0)
        known = set(sys.modules)
        with sandbox.closed():
            record = json.dumps(work())
        with os.fdopen(result, "w") as out:
            print(record, *(name for name in sys.modules if name not in known), sep="\n", file=out)
        status = 0
    except BaseException:  # the child must never return into the server's loop
        traceback.print_exc()
    os._exit(status)


def answer(request: dict[str, Any]) -> str:
    """Return the records of a request's programs, as JSON."""
    if folders := request.get("folders"):
        folder = Path(folders[0])
        texts = [path.read_bytes() for path in folder.rglob("*.py") if path.is_file()]
        words = words_in(b"\n".join(texts).decode("latin-1"))
        prepare(words)
        if is_harmless(folder, texts, words):
            return run_here(folders, words)
        return run_forked(lambda: [record_folder(folders, words)])
    programs = request["programs"]
    prepare(words_in("\n".join(text for modules in programs for text in modules.values())))
    return run_forked(lambda: record_all(programs, outputs=request["outputs"]))


def prepare(words: set[str]) -> None:
    """Import the SDK modules and the libraries among words."""
    for word in sorted(words):
        if is_sdk(word):
            preload(word, words)
        for name in LIBRARIES.get(word, []):
            importlib.import_module(name)
    gc.freeze()


def run_forked(work: Callable[[], list[dict[str, Any]]]) -> str:
    """Do the work in a child, and return its result as JSON."""
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        run_child(work, writer)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        record, _, imported = pipe.read().partition("\n")
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    # An SDK's types lead to modules that the program does not name. The next run will want them too.
    for name in imported.split():
        if is_sdk(name.partition(".")[0]):
            with suppress(Exception):
                importlib.import_module(name)
    return record if status == 0 else json.dumps([{"crash": f"exit status {status}"}])


def main() -> None:
    """Answer each line of stdin. The arguments are more folders with installed packages."""
    warnings.simplefilter("ignore")
    gc.disable()  # collections would dominate the import of a large SDK
    sys.path.extend(sys.argv[1:])
    recorder.install()
    sandbox.install()
    # Programs must neither read the requests nor print among the answers.
    with os.fdopen(os.dup(0)) as requests, os.fdopen(os.dup(1), "w") as answers:
        null = os.open(os.devnull, os.O_RDWR)
        os.dup2(null, 0)
        os.dup2(null, 1)
        for line in requests:
            print(answer(json.loads(line)), file=answers, flush=True)


if __name__ == "__main__":
    main()
