"""Any card fits Discord, and people's text stays as they typed it."""

import re
from datetime import UTC, datetime

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.ui.spine import layout
from bot.ui.spine.cards import Button, ButtonRow, Card, Divider, Link, TextWithButton
from bot.ui.spine.text import Line, Mention, Strong, Struck, When, bar, escape

CAMPAIGN = 2**52
# Characters that cost the most to escape, to encode or to wrap, and a few that must be found again afterwards.
runs = st.tuples(st.text("ab7*_\\#>-. \n😀字é", min_size=1, max_size=4), st.sampled_from([1, 1, 9, 200, 1400]))
texts = st.lists(runs, min_size=1, max_size=3).map(lambda parts: "".join(text * times for text, times in parts))
spans = st.one_of(
    texts,
    texts.map(Strong),
    texts.map(Struck),
    st.just(Mention(2**62)),
    st.just(When(datetime(2027, 1, 1, tzinfo=UTC))),
)
styles = st.sampled_from(["title", "strong", "body", "small"])
lines = st.builds(Line, st.lists(spans, min_size=1, max_size=3).map(tuple), styles, st.booleans()) | st.builds(
    Line, st.tuples(texts), st.just("prose"), st.booleans()
)
buttons = st.builds(
    Button, st.sampled_from(["Roll", "x" * 200]), st.builds(Link, st.just("roll"), st.tuples(st.integers(1, 2)))
)
blocks = st.one_of(
    lines,
    st.just(Divider()),
    st.builds(ButtonRow, st.lists(buttons, min_size=1, max_size=5).map(tuple)),
    st.builds(TextWithButton, st.lists(lines, min_size=1, max_size=2).map(tuple), buttons),
)
cards = st.builds(
    lambda some, times: Card(some * times), st.lists(blocks, min_size=1, max_size=4), st.sampled_from([1, 1, 14])
)


def parts(component):
    yield component
    for child in (*component.get("components", ()), *filter(None, [component.get("accessory")])):
        yield from parts(child)


def letters(text):
    return re.sub("[^ab😀字é]", "", text)


@settings(max_examples=60)
@given(cards, st.booleans())
@example(Card([Line((Strong("a" * 5000),))]), False)
@example(Card([Line(("a\n" * 1400,), "small", struck=True)]), False)
@example(Card([TextWithButton((Line((" ",)),), Button("Roll", Link("roll")))]), False)
@example(Card([Line(("\n",)), Divider(), Line(("a",))]), False)
async def test_any_card_fits_and_loses_nothing(card, turning):
    card.source = Link("log", (2**32, 2**32))
    shown, pressable = "", 0
    for page in layout.pages(card, CAMPAIGN, "#1000000", turning):
        [container] = page.view().to_components()
        everything = list(parts(container))
        contents = [each["content"] for each in everything if "content" in each]
        ids = [each["custom_id"] for each in everything if "custom_id" in each]
        assert len(everything) <= 40
        assert len("".join(contents).encode("utf-16-le")) // 2 <= 4000
        assert len("".join(contents).encode()) <= 10_000
        # Discord refuses a whole message for one text that is blank.
        assert all(each.strip() for each in contents)
        assert len(set(ids)) == len(ids)
        assert all(len(each) <= 100 for each in ids)
        assert all(len(each["label"]) <= 80 for each in everything if "label" in each)
        shown += "".join(contents).replace(page.foot, "")
        pressable += len(ids) - len(page.turners)
    assert letters(shown) == letters("".join(line.plain for line in card.lines))
    assert pressable == sum(
        len(each.buttons) if isinstance(each, ButtonRow) else isinstance(each, TextWithButton) for each in card.blocks
    )


def as_read(markdown):
    """The text and the kinds of formatting that an independent Markdown parser finds."""
    blocks = MarkdownIt("commonmark").enable("strikethrough").disable("entity").parse(markdown)
    tokens = [*blocks, *(child for block in blocks for child in block.children or ())]
    text = "".join("\n" if each.type == "softbreak" else each.content for each in tokens if each.type != "inline")
    plain = ("paragraph", "inline", "text", "softbreak")
    return text, {each.tag for each in tokens if not each.type.startswith(plain)}


HOSTILE = ["`code`", "```", "[a](b)", "# big", "-# small", "> quote", "- list", "1. list", "a\n# big", "ends in \\"]
HOSTILE += ["**bold**", "_x_", "~~gone~~", "||spoiler||", "<@&12>", "<#12>", "<t:12:R>", "<https://example.org>"]


@pytest.mark.parametrize("typed", [*HOSTILE, "@everyone", "https://example.org/a_b_c"])
def test_peoples_text_is_shown_as_typed(typed):
    assert as_read(Line((typed,)).markdown()) == (typed, set())
    assert as_read(Line((typed, Strong("next"))).markdown()) == (typed + "next", {"strong"})
    assert as_read(Line((Struck(f"a{typed}z"),)).markdown()) == (f"a{typed}z", {"s"})


@pytest.mark.parametrize(
    "typed", ["||spoiler||", "<@&12>", "</roll:12>", "<:wave:12>", "-# small", "https://example.org"]
)
def test_discords_own_markup_is_broken_up(typed):
    assert not re.search(r"(?<!\\)(\|\||<|^-#|://)", escape(typed))


@given(st.text("a1 .)\\*_~|`[]()<>#-+:/@", min_size=1).map(str.strip))
def test_any_line_reads_back(typed):
    assert as_read(escape(typed)) == (typed, set())


@pytest.mark.parametrize(
    ("done", "total", "drawn"),
    [(3, 7, "▰▰▰▱▱▱▱"), (0, 3, "▱▱▱"), (9, 3, "▰▰▰"), (1, 500, "▰▱▱▱▱▱▱▱▱▱"), (499, 500, "▰▰▰▰▰▰▰▰▰▱")],
)
def test_a_bar_is_only_empty_or_full_when_it_is(done, total, drawn):
    assert bar(done, total) == f"{drawn} {done}/{total}"
