"""What import-linter cannot check about the source."""

import ast
from collections import defaultdict

from support import ROOT

# Those of named tuples, and of Python's and other libraries' own protocols.
NOT_OURS = {"_replace", "_asdict", "_fields", "_make", "_exit"}


def private(name):
    return name.startswith("_") and not name.startswith("__") and name not in NOT_OURS


def is_self(node):
    return isinstance(node, ast.Name) and node.id in ("self", "cls")


def test_no_underscore_name_crosses_a_package():
    trees = {path: ast.parse(path.read_text(encoding="utf-8")) for path in (ROOT / "boardsim").rglob("*.py")}
    defined, ours, crossings = defaultdict(set), set(), []
    for path, tree in trees.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                defined[path.parent].add(node.name)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                defined[path.parent].add(node.id)
            elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and is_self(node.value):
                defined[path.parent].add(node.attr)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):  # __slots__
                defined[path.parent].add(node.value)
        ours |= defined[path.parent]
    for path, tree in trees.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and not is_self(node.value):
                names = ({node.attr} & ours) - defined[path.parent]
            elif isinstance(node, ast.ImportFrom) and node.module.startswith("boardsim"):
                names = {each.name for each in node.names}
            else:
                continue
            crossings += [f"{path.relative_to(ROOT)}:{node.lineno} {name}" for name in names if private(name)]
    assert crossings == []
