"""Only the spine decides who hears an event, or where it is posted."""

import ast
from pathlib import Path

from bot import services

SERVICES = Path(services.__file__).parent
OUT_OF_BOUNDS = {"Visibility", "EventRow", "AudienceGroup", "Notice", "insert", "decide", "deliver"}


def trespasses(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and node.attr == "audience" and isinstance(node.ctx, ast.Store):
            yield ast.unparse(node)
        if isinstance(node, ast.Call):
            called = ast.unparse(node.func).rpartition(".")[2]
            builds_a_row = called[:1].isupper() and any(
                each.arg in ("audience", "channel_id") for each in node.keywords
            )
            if called in OUT_OF_BOUNDS or builds_a_row:
                yield called


def test_no_service_assigns_an_audience_or_a_venue():
    assert sorted(trespasses("roll.audience = 0; Call(audience=0); act.mail.deliver(x)")) == [
        "Call",
        "deliver",
        "roll.audience",
    ]
    found = {
        (path.stem, each)
        for path in SERVICES.rglob("*.py")
        if path.parent.name != "spine"
        for each in trespasses(path.read_bytes())
    }
    # A turn remembers where its notices go, and an import inserts its journal as it stands.
    assert found == {("turns", "Turn"), ("imports", "insert")}
