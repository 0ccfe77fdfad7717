"""The page as players may read it: without its events, and without the words of the GM's reminders."""

import re

from rules.effects import normal_form
from rules.house import outline, page_reader

_QUOTE = '"„“”«»'
# From the word to the next effect. Quotes may hold a semicolon.
_REMINDER = re.compile(rf"(?i)\bremind\b(?:[{_QUOTE}][^{_QUOTE}]+[{_QUOTE}]|[^;])*")


def text(written: str) -> str:
    lines = written.splitlines()
    for line in page_reader.read(written).effect_lists():
        if normal_form.without_reminders(line.effects) != line.effects:
            lines[line.line - 1] = _REMINDER.sub("remind the GM", lines[line.line - 1])
    parts = outline.parts(written)
    ends = [*(part.line for part in parts[1:]), len(lines) + 1]
    for part, end in reversed(list(zip(parts, ends, strict=False))):
        if part.kind == "event":
            del lines[part.line - 1 : end - 1]
    return "\n".join(lines).strip()
