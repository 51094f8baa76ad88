"""What a newcomer to the code can count on. import-linter holds the layers."""

import ast
from collections import Counter

from referee.base.bundled import PACKAGE


def test_no_class_name_has_two_meanings():
    trees = (ast.parse(file.read_bytes()) for file in PACKAGE.rglob("*.py"))
    names = Counter(
        node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)
    )
    assert "Engine" in names
    assert [name for name, count in names.items() if count > 1] == []
