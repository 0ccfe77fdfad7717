"""The page as players may read it: without its events, and without the GM's reminders."""

from rules.effects import normal_form
from rules.house import outline, page_reader
from rules.house.page import MenuAction


def text(written: str) -> str:
    page, parts = page_reader.read(written), outline.parts(written)
    lines = written.splitlines()
    # These start with something else than an effect, up to a colon.
    headed = {part.line for part in parts}
    headed |= {band.line for table in page.tables.values() if not table.has_equal_lines for band in table.bands}
    for each in page.effect_lists():
        if normal_form.without_reminders(each.effects) != each.effects:
            head, _, _ = lines[each.line - 1].replace("：", ":").partition(":")
            effects = normal_form.for_players(each.effects) or "nothing"
            has_a_head = isinstance(each, MenuAction) or each.line in headed
            lines[each.line - 1] = f"{head}: {effects}" if has_a_head else effects
    ends = [*(part.line for part in parts[1:]), len(lines) + 1]
    for part, end in reversed(list(zip(parts, ends, strict=False))):
        if part.kind == "event":
            del lines[part.line - 1 : end - 1]
    return "\n".join(lines).strip()
