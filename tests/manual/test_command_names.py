"""There are few enough commands, and nothing sends its reader to one that does not exist."""

import ast
import re

from tests.manual.pages import DOCS, leaves

ROOT = DOCS.parent
COMMANDS = {command.qualified_name for command in leaves()}
GROUPS = {name.split()[0] for name in COMMANDS if " " in name}
# A slash that starts a word, and is not the start of a longer path or a file's name.
NAMED = re.compile(r"""(?<![^\s(`"'“\[])/([a-z]+)(?![\w/-]|\.\w)(?: ([a-z]+))?""")
# What follows a group's name when a sentence is about the whole group.
JOINING = {"and", "or", "commands"}
# Folders in the pages on hosting, and a part of an attachment's address.
PATHS = {"data", "tmp", "ephemeral"}


def unknown(text):
    for match in NAMED.finditer(text):
        top, sub = match.groups()
        is_group = top in GROUPS and (sub is None or sub in JOINING)
        if not (is_group or top in COMMANDS or f"{top} {sub}" in COMMANDS or top in PATHS):
            yield match[0]


def strings(node):
    """An f-string comes whole, with a mark for each value."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(each.value if isinstance(each, ast.Constant) else "…" for each in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, ast.JoinedStr) and isinstance(child, ast.Constant)):
            yield from strings(child)


def texts():
    for path in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("rules/**/*.py")):
        # A grammar's patterns stand between slashes.
        if not path.name.endswith("grammar.py"):
            yield from ((path, text) for text in strings(ast.parse(path.read_text(encoding="utf-8"))))
    for pattern in ("*.md", "docs/**/*.md", "rules/**/*.toml", "bot/**/*.html"):
        for path in ROOT.glob(pattern):
            if path.name != "CHANGELOG.md":
                yield path, " ".join(path.read_text(encoding="utf-8").split())


def test_there_are_at_most_115_commands():
    assert len(COMMANDS) <= 115


def test_a_missing_command_is_noticed():
    text = "Use /turn status, `/reminders` or (/turn open). /roll dice, /turn and /play, 1/day, /var/lib."
    assert list(unknown(text)) == ["/turn status", "/reminders"]


def test_every_command_that_is_named_exists():
    assert [f"{path.relative_to(ROOT)}: {name}" for path, text in texts() for name in unknown(text)] == []
