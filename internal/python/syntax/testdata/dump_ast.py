"""Prints what CPython's parser makes of each file named on standard input, one JSON object a line."""

import ast
import io
import json
import sys
import tokenize
import warnings
import zlib
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

# Before 3.12, positions inside an f-string are not those of the source.
EXACT_FIELDS = sys.version_info >= (3, 12)
FORMATTED = {"JoinedStr", "TemplateStr"}
UNLISTED = {"Name", "Constant", "FormattedValue", "Interpolation"} | FORMATTED


def walk(tree: ast.AST) -> Iterator[ast.AST]:
    """Yields the nodes of a tree, but not the pieces of text in an f-string."""
    stack = [tree]
    while stack:
        node = stack.pop()
        yield node
        if type(node).__name__ not in FORMATTED:
            stack.extend(ast.iter_child_nodes(node))
        elif EXACT_FIELDS:
            stack.extend(part for part in node.values if not isinstance(part, ast.Constant))


def describe(data: bytes) -> dict[str, object]:
    """Lists a file's expressions and keywords by their byte ranges in its UTF-8 text."""
    try:
        tree = ast.parse(data)
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data.replace(b"\r", b"\n")).readline)
        text = data.decode(encoding).encode()
    except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
        return {"error": repr(error)}
    starts = [0, 0, *accumulate(map(len, text.splitlines(keepends=True)))]
    nodes, strings = [], {}
    for node in walk(tree):
        if not isinstance(node, (ast.expr, ast.keyword)):
            continue
        kind = type(node).__name__
        span = f"{starts[node.lineno] + node.col_offset}-{starts[node.end_lineno] + node.end_col_offset}"
        if kind not in UNLISTED:
            nodes.append(f"{span} {kind}")
        elif kind == "Constant" and isinstance(node.value, str):
            strings[span] = zlib.crc32(node.value.encode(errors="surrogatepass"))
    return {"nodes": nodes, "strings": strings, "fields": EXACT_FIELDS}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for path in sys.stdin.read().splitlines():
        print(json.dumps(describe(Path(path).read_bytes())))
