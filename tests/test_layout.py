"""What a newcomer to the code can count on. import-linter holds the layers."""

import ast
from collections import Counter
from pathlib import Path

from referee.base.bundled import PACKAGE


def test_no_class_name_has_two_meanings():
    trees = (ast.parse(file.read_bytes()) for file in PACKAGE.rglob("*.py"))
    names = Counter(
        node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)
    )
    assert "Engine" in names
    assert [name for name, count in names.items() if count > 1] == []


def test_the_workflow_runs_the_readmes_own_commands():
    root = Path(__file__).parents[1]
    readme, workflow = (
        (root / name).read_text(encoding="utf-8")
        for name in ("README.md", ".github/workflows/readme.yml")
    )
    commands = [line for line in readme.splitlines() if "pip install --target" in line]
    assert len(commands) == 4
    assert all(f"run: {command}\n" in workflow and "#" not in command for command in commands)
