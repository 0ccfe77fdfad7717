"""Turns Markdown, and a wiki's or forum's marks, into plain lines and tables that keep their line numbers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from bot.services.parsing.gazetteer import lines, words
from bot.services.parsing.gazetteer.lines import BOLD_LEVEL, TableRow, TextLine, TextTable
from rules.errors import Refusal

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Markdown's and Obsidian's, and a forum post's afterthought.
# Matches `<!-- to do -->`, `%% to do %%` or `EDIT: fixed a name`.
COMMENT = re.compile(r"<!--.*?-->|%%.*?%%|^(?:EDIT|Edit|PS|P\.S\.|OOC):[^\n]*", re.DOTALL | re.MULTILINE)
# A fence with any other word holds a plugin's code, such as a query or a map.
_FENCES_OF_TEXT = ("", "md", "markdown", "text", "txt", "csv", "tsv")
# The HTML tags that only format, such as `<span>` or `</b>`.
_TAGS = re.compile(r"</?(?:a|b|br|center|details|div|em|font|hr|i|img|mark|p|small|span|strong|su[bp]|summary|u)\b")
# Matches `== Oakford ==`.
_WIKI_HEADING = re.compile(r"(?m)^(={1,6}) *([^=\n]+?) *\1 *$")
# A forum's marks. Bold and bullets are given Markdown's, and the rest say nothing of a place.
_FORUM_BOLD = re.compile(r"\[b\] *(.*?) *\[[/]b\]", re.IGNORECASE)
# Matches `[i]`, `[/list]` or `[color=red]`.
_FORUM_TAGS = re.compile(r"\[/?(?:i|u|list|center|hr|size|colou?r|font|url)(?:=[^\]]*)?\]", re.IGNORECASE)
_OTHER_BULLET = re.compile(r"(?m)^([ \t]*)(?:[•·◦▪‣] ?|[–—] )")
# Pictures, embedded notes, categories and footnotes.
# Matches `![[map.png]]`, `[[Category:Towns]]`, `[^1]` or `<ref>A book</ref>`.
_EMBED = re.compile(r"<ref\b[^<]*</ref>|\[\^\w+\]|!\[\[[^\]]*\]\]|\[\[(?:File|Image|Category):[^\]]*\]\]")
# The mark that starts an Obsidian callout, as in `[!note]- Rumors`.
_CALLOUT = re.compile(r"^\[!(\w+)[^\]]*\][-+]? *")
# A Dataview field, such as `[population:: 200]` or `(links:: [[Oakford]])`.
_INLINE_FIELD = re.compile(r"[\[(](\w[\w ]*):: *((?:\[\[.*?\]\]|[^\])])*)[\])]")
# Tags and anchors at the end of a line, as in `Oakford #town #north`, `Oakford ^a1b2` or `Oakford {#oakford}`.
_TRAILING_TAGS = re.compile(r"(?:(?:^|\s+)(?:#[^\W\d][\w/-]*|\^[\w-]+|\{#[\w-]+\}))+$")
# Each tag that ends a line of other words, as in `Oakford #town`.
TAG_AFTER_WORDS = re.compile(r"(?<=\S )#[^\W\d][\w/-]*(?=(?: #\S+)* *$)", re.MULTILINE)
# A checkbox or emoji before the words, as in `[x] Oakford` or `🏰 Oakford`.
_LEADING_SYMBOLS = re.compile(r"^(?:\[[ x]\] |[\u2300-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]+ *)")
# Emoji after the words, as in `Oakford 🏰`.
_TRAILING_SYMBOLS = re.compile(r" *[\u2300-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]+$")
# A heading's number, as in `3. Oakford`, `2.1 Oakford` or `IV. Oakford`.
_NUMBERING = re.compile(r"^(?:[0-9]{1,3}(?:\.[0-9]{1,2})*[.)]|[0-9]{1,2}(?:\.[0-9]{1,2})+|[IVX]{1,4}\.) +")
_NO_WORDS = re.compile(r"[\s|:=*_-]*")
_BULLET = re.compile(r"(?:[-*+]|[0-9]+[.)])\s")


@cache
def _parser() -> "MarkdownIt":
    """A Markdown parser with no indented code or HTML blocks.

    People indent a place's details without meaning code, and the text within an HTML block is Markdown too.
    """
    from markdown_it import MarkdownIt

    # Its usual limit would silently drop a list's tenth level.
    parser = MarkdownIt("commonmark", {"maxNesting": 100})
    return parser.enable("table").disable(["code", "html_block", "reference"])


@dataclass
class _Words:
    """One line of a paragraph, as it is gathered."""

    text: str = ""
    bold: str = ""


def _paragraph_lines(inline: "Token") -> list[_Words]:
    gathered = [_Words()]
    bold_from = 0
    for token in inline.children or ():
        current = gathered[-1]
        if token.type in ("softbreak", "hardbreak"):
            gathered.append(_Words())
        elif token.type == "strong_open":
            bold_from = len(current.text)
        elif token.type == "strong_close":
            _end_bold(current, bold_from)
        elif token.type == "html_inline" and token.content.startswith("<br"):
            current.text += "; "
        elif token.type != "image" and not (token.type == "html_inline" and _TAGS.match(token.content)):
            current.text += token.content.replace("\n", " ")
    return gathered


def _end_bold(current: _Words, start: int) -> None:
    before, bold = current.text[:start], current.text[start:]
    if not _LEADING_SYMBOLS.sub("", before).strip():
        current.bold = bold.strip(" :.")
    elif bold.endswith(":") and before.rstrip()[-1] not in ".;,!?·•|(:—–-":
        # In “**Type:** town **Population:** 200”, only the bold shows where one field ends.
        current.text = f"{before.rstrip()}; {bold}"


def plain(text: str) -> str:
    """A table's cell, without its marks."""
    if not re.search(r"[*_`<\[&\\]", text):
        return text
    [inline] = _parser().parseInline(text)
    return " ".join(each.text for each in _paragraph_lines(inline)).strip()


def _tidy(text: str) -> str:
    text = re.sub(r"[^\S\t]+", " ", _EMBED.sub("", text)).strip()
    text = _INLINE_FIELD.sub(r"; \1: \2;", text).replace(":: ", ": ").replace("==", "")
    if _TRAILING_TAGS.fullmatch(text) and text.startswith("#"):
        return f"Tags: {text.replace('#', '')}"
    text = _LEADING_SYMBOLS.sub("", _TRAILING_TAGS.sub("", text))
    return re.sub(r"[^\S\t]+", " ", text).strip(" ;\t")


def _heading(number: int, text: str, level: int) -> TextLine:
    text = _TRAILING_SYMBOLS.sub("", _NUMBERING.sub("", text)).rstrip(":")
    return TextLine(number, text, level, starts_paragraph=True)


def _with_bold_label(line: TextLine) -> TextLine:
    """The line with a colon after a label that only bold sets apart, as in “**Population** 200”."""
    if not words.label_of(line.bold) or line.is_labelled or line.text == line.bold:
        return line
    value = line.text.removeprefix(line.bold).lstrip(" .")
    return line if value[:1].islower() and " " in value else replace(line, text=f"{line.bold}: {value}")


def _line(number: int, found: _Words, source: list[str]) -> TextLine:
    typed = source[number - 1]
    margin = re.match(r"[\s>]*", typed)
    assert margin
    bulleted = bool(_BULLET.match(typed, margin.end()))
    depth = len(margin[0].expandtabs(4))
    if bulleted:
        depth += 1
    starts_paragraph = number == 1 or bool(_NO_WORDS.fullmatch(source[number - 2]))
    text = _tidy(found.text)
    if callout := _CALLOUT.match(text):
        title = text[callout.end() :]
        text = f"Note: {title}" if title else ""
    line = _with_bold_label(TextLine(number, text, 0, depth, bulleted, starts_paragraph, _tidy(found.bold)))
    is_all_bold = bool(line.bold) and line.text.rstrip(":") in (line.bold, f"{line.bold} ({line.head.bracket})")
    has_a_value = ": " in line.bold
    if is_all_bold and not depth and not has_a_value and not words.is_a_sentence(line.text):
        return _heading(number, line.text, BOLD_LEVEL)
    return line


def _table(tokens: list["Token"], source: list[str], offset: int) -> TextTable:
    """Reads a Markdown table. Rows are split from their own lines, since the parser drops cells beyond the header's."""
    from markdown_it.rules_block.table import escapedSplit

    rows = []
    for token in tokens:
        if token.type == "table_close":
            break
        if token.type == "tr_open" and token.map:
            number = offset + token.map[0] + 1
            # Escapes the bar of “[[Oakford|the town]]”, which divides no cells.
            typed = re.sub(r"(?<!\\)\|(?=[^\[\]|]*\]\])", r"\|", source[number - 1].strip("> \t"))
            cells = escapedSplit(typed.removeprefix("|").removesuffix("|"))
            rows.append(TableRow(number, [_tidy(plain(cell.strip())) for cell in cells]))
    return TextTable(rows[0], rows[1:])


def _is_a_heading(opening: "Token", inline: "Token", has_hashes: bool) -> bool:
    """Whether a block is meant as a heading.

    Dashes straight under a line make it one in Markdown, but people often mean them as a rule between places.
    """
    if opening.type != "heading_open":
        return False
    if opening.markup.startswith("#"):
        return opening.level == 0
    is_a_name = "\n" not in inline.content and TextLine(0, plain(inline.content)).head.is_bare
    return is_a_name and not words.is_a_sentence(inline.content) and (opening.markup == "=" or not has_hashes)


def _blocks(text: str, source: list[str], offset: int = 0) -> Iterator[TextLine | TextTable]:
    tokens = _parser().parse(text)
    has_hashes = any(token.type == "heading_open" and token.markup.startswith("#") for token in tokens)
    for index, token in enumerate(tokens):
        first = offset + token.map[0] + 1 if token.map else 0
        if token.type == "fence" and token.info.strip().lower() in _FENCES_OF_TEXT:
            yield from _blocks(token.content, source, first)
        elif token.type == "table_open":
            yield _table(tokens[index:], source, offset)
        elif token.type in ("heading_open", "paragraph_open"):
            inline = tokens[index + 1]
            gathered = _paragraph_lines(inline)
            if _is_a_heading(token, inline, has_hashes):
                yield _heading(first, _tidy(gathered[0].text), int(token.tag[1]))
            else:
                for number, found in enumerate(gathered, first):
                    yield _line(number, found, source)


def without_comments(text: str) -> str:
    """The text without its comments. Every line keeps its number."""
    unclosed = text.find("<!--", text.rfind("-->") + 1)
    if unclosed >= 0:
        raise Refusal(f"Line {_line_at(text, unclosed)}: This comment never ends. Close it with -->.")
    text = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    if "{{" in text:
        number = _line_at(text, text.index("{{"))
        raise Refusal(f"Line {number}: I cannot read a wiki's template. Write its facts as in “Population: 200”.")
    return text


def _line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1


def read(source: list[str]) -> list[TextLine | TextTable]:
    text = "\n".join(source).replace("'''", "**")
    text = _FORUM_BOLD.sub(r"**\1**", _FORUM_TAGS.sub("", text)).replace("[*]", "• ")
    text = _WIKI_HEADING.sub(lambda heading: f"{'#' * len(heading[1])} {heading[2]}", text)
    text = _OTHER_BULLET.sub(r"\1- ", text)
    source = text.split("\n")
    blocks: list[TextLine | TextTable] = []
    for block in _blocks(text, source):
        above = blocks[-1] if blocks else None
        if isinstance(block, TextLine) and _NO_WORDS.fullmatch(block.text):
            continue
        if isinstance(block, TextLine) and isinstance(above, TextTable) and source[block.number - 1].startswith("|"):
            # The table ran on into the form's next box, which puts a blank line before it.
            first_is_empty = bool(re.match(r"\|\s*\|", source[block.number - 1]))
            cells = lines.split_cells(block.text)
            above.rows.append(TableRow(block.number, ["", *cells] if first_is_empty else cells))
        else:
            blocks.append(block)
    return blocks
