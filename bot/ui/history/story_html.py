"""Writes the chronicle's pieces as HTML: posts as prose, each roll as one line, and cards for the appendix."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape

import comrak

from bot.services.history.chronicle import CastMember
from bot.services.history.log import Record
from bot.services.play.scenes import SceneBegins
from bot.services.posts.posts import NARRATOR, CharacterPost
from bot.services.spine.view_models import Spoiler, ViewModel, load
from bot.ui.spine import markup
from bot.ui.spine.cards import card_of
from bot.ui.spine.text import Line, Span, Strong, Struck, When
from rules import names, post_text

# Stand-ins while Markdown is rendered. The bars keep emphasis beside a spoiler's marks working.
_HIDE, _SHOW = "|\ue000|", "|\ue001|"
_LESS_THAN, _BANG = "\ue002", "\ue003"
_HTML_PARTS = re.compile(rf"(<[^>]*>|{re.escape(_HIDE)}|{re.escape(_SHOW)})")
# An action that is followed by no more words on its line. Its result comes next, and says the same.
_ACTION_START, _ACTION_END = "\ue004", "\ue005"
_LAST_ACTIONS = re.compile(rf"(?:[ \t]*{_ACTION_START}[^{_ACTION_END}]*{_ACTION_END})+[ \t]*$", re.MULTILINE)
_PRIVATE = '<span class="mark">private</span>'


def _rendered(text: str) -> str:
    """Markdown as HTML. Tags in people's prose stay text, and a picture stays a link, so the file fetches nothing."""
    safe = text.replace("<", _LESS_THAN).replace("![", f"{_BANG}[")
    extensions, options = comrak.ExtensionOptions(), comrak.RenderOptions()
    extensions.strikethrough = options.hardbreaks = True
    html: str = comrak.render_markdown(safe, extension_options=extensions, render_options=options)
    return html.replace(_LESS_THAN, "&lt;").replace(_BANG, "!")


def _prose(text: str) -> str:
    """Prose as HTML. A spoiler may cross paragraphs and emphasis, so each run of text in it is covered by itself."""
    if markup.SPOILER not in text:
        return _rendered(text)
    for pair in reversed([each for each in markup.marked(text) if each.opener == markup.SPOILER]):
        text = f"{text[: pair.start]}{_HIDE}{text[pair.start + 2 : pair.end - 2]}{_SHOW}{text[pair.end :]}"
    html, hidden = [], False
    for part in _HTML_PARTS.split(_rendered(text)):
        if part in (_HIDE, _SHOW):
            hidden = part == _HIDE
        elif hidden and part.strip() and not part.startswith("<"):
            html.append(f'<span class="spoiler" tabindex="0">{part}</span>')
        else:
            html.append(part)
    return "".join(html)


def _span(span: Span) -> str:
    if isinstance(span, str):
        return escape(span, quote=False)
    if isinstance(span, Strong | Struck):
        tag = "strong" if isinstance(span, Strong) else "s"
        return f"<{tag}>{_span(span.text)}</{tag}>"
    if isinstance(span, When) and not span.relative:
        return f"{span.moment:%d %B %Y, %H:%M} UTC"
    return ""


def _line(line: Line) -> str:
    if line.style == "prose":
        return f'<div class="prose">{_prose(line.plain)}</div>\n'
    look = f'class="{line.style} spoiler" tabindex="0"' if line.spoiler else f'class="{line.style}"'
    return f"<p {look}>{''.join([_span(each) for each in line.spans])}</p>\n"


def article(look: str, things: Iterable[ViewModel], is_private: bool = False) -> str:
    """A whole card. This is not in the template, which takes several times as long over each line."""
    return _in_an_article(look, "".join([_line(each) for each in card_of(things).lines]), is_private)


def _in_an_article(look: str, html: str, is_private: bool) -> str:
    if is_private:
        return f'<article class="{look} private">{_PRIVATE}{html}</article>\n'
    return f'<article class="{look}">{html}</article>\n'


def folded(summary: str, lines: Iterable[Line]) -> str:
    """One line, which opens on these. `summary` is HTML."""
    return f"<details><summary>{summary}</summary>{''.join([_line(each) for each in lines])}</details>\n"


def cast_list(cast: Sequence[CastMember], speakers: Iterable[str]) -> str:
    """The PCs, and then the others who are known of or who have spoken."""
    party = [
        f"<strong>{escape(each.name)}</strong>{f' ({each.fate})' if each.fate else ''}" for each in cast if each.is_pc
    ]
    pcs = {each.name for each in cast if each.is_pc}
    everyone = dict.fromkeys([*speakers, *(each.name for each in cast)])
    others = [escape(name) for name in everyone if name and name not in pcs]
    html = f"<p>{names.listed(party)}</p>\n" if party else ""
    if others:
        html += f"<p>With {names.listed(others)}</p>\n"
    return f'<div class="prose">{html}</div>\n'


def _without_brackets(text: str) -> str:
    """The post without the actions that end its lines. One in the middle of a line is marked with a die."""
    if "[[" not in text:
        return text
    marked = post_text.replace_brackets(text, lambda words: f"{_ACTION_START}{words}{_ACTION_END}")
    return _LAST_ACTIONS.sub("", marked).replace(_ACTION_START, "🎲 ").replace(_ACTION_END, "").strip()


def _speaker(name: str) -> str:
    return f'<p class="speaker">{escape(name)}</p>'


def _post(post: CharacterPost, is_private: bool) -> str:
    text = _without_brackets(post.text)
    if not text:
        return ""
    return _in_an_article("post", f"{_speaker(post.who or NARRATOR)}{_prose(text)}", is_private)


def _happenings(record: Record) -> str:
    """An entry's events as any news that they have, and then one line with their working folded behind it."""
    gists: list[str] = []
    working: list[Line] = []
    prose: dict[Line, None] = {}
    for event in record.events:
        is_hidden = isinstance(event, Spoiler)
        card = card_of([load(event.event) if isinstance(event, Spoiler) else event])
        lines = card.lines
        prose |= {line: None for line in lines if line.style == "prose"}
        gist = next((line.plain for line in lines), "") if card.gist is None else card.gist
        if gist:
            gists.append(f'<span class="spoiler" tabindex="0">{escape(gist)}</span>' if is_hidden else escape(gist))
            others = (line for line in lines if line.style != "prose" and line.plain != gist)
            working += [replace(line, spoiler=is_hidden) for line in others]
    summary = " · ".join(gists)
    html = ""
    if working and not isinstance(record.events[0], SceneBegins):
        html = folded(summary, [*working, Line((f"#{record.number}",), "small")])
    elif summary:
        html = f"<p>{summary}</p>"
    told = "".join(_prose(line.plain) for line in prose)
    news = told and _in_an_article("post", _speaker("News") + told, record.private)
    return news + (html and _in_an_article("roll", html, record.private))


def story(record: Record) -> str:
    """A post, or whatever else an entry adds to the story. It may come to nothing."""
    first = record.events[0]
    return _post(first, record.private) if isinstance(first, CharacterPost) else _happenings(record)
