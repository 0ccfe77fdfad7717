"""Speaking in character. Rolls written into a post are made once, when it is posted."""

import re

from bot.services.play import rolls
from bot.services.spine import sources
from bot.services.spine.action import Action
from bot.services.spine.concerns import Speech, Verdict
from bot.services.spine.seat import Ref, Seat
from bot.services.spine.shown import Hint, Live, Quoted, Shown
from bot.services.table import roster
from bot.store.models.characters import Character
from bot.store.models.outbox import Notice
from bot.store.models.posts import Post
from rules import names
from rules.errors import Refusal

TOPIC = "post"
MAX_POST = 6000
MAX_ROLLS = 10
_ROLL = re.compile(r"\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\])*)\]\]")
_SPOILER = re.compile(r"\|\|.+?\|\|", re.DOTALL)


class Said(Shown, kind="post"):
    versions_share = ("post_id",)

    post_id: int
    who: str
    text: Quoted
    portrait: str = ""


class PostDraft(Shown):
    """What a form starts with: a new post for a character, or an old one to edit."""

    character_id: int
    who: str
    post_id: int = 0
    text: str = ""


class Posting(Shown):
    post_id: int
    who: str


def blank(seat: Seat, ref: Ref | None) -> PostDraft:
    character = roster.mine(seat, ref)
    return PostDraft(character.id, character.name)


def _tidy(text: str) -> str:
    text = names.prose(text, MAX_POST, "That post")
    if not text:
        raise Refusal("There is nothing there to say.")
    return text


def say(act: Action, ref: Ref | None, *, text: str) -> None:
    character, text = roster.mine(act, ref), _tidy(text)
    wanted = list(_ROLL.finditer(text))
    rest = _ROLL.sub(" ", text)
    if "[[" in rest or (wanted and "]]" in rest):
        raise Refusal("A roll in that post is left open, or is inside another. Write each by itself, as in [[2d6+3]].")
    if len(wanted) > MAX_ROLLS:
        raise Refusal(f"The limit is {MAX_ROLLS} rolls in one post.")
    numbers = iter(range(1, len(wanted) + 1))
    marked = _ROLL.sub(
        lambda match: f"🎲 {match[1].strip()}" + (f" ({next(numbers)})" if len(wanted) > 1 else ""), text
    )
    post = act.add(Post(character_id=character.id, member_id=act.member_id, text=marked))
    # Where the bot cannot post, the reply carries it. Otherwise the results follow it through the outbox.
    act.record(Said(post.id, character.name, marked), quiet=not act.caller.obstacle)
    if not act.caller.obstacle:
        act.mail.schedule(TOPIC, post.id, Speech())
        act.reply_by_post()
        act.whisper(Posting(post.id, character.name))
    spoilers = [found.span() for found in _SPOILER.finditer(text)]
    for number, roll in enumerate(wanted, 1):
        act.under_a_spoiler = any(start < roll.start() < end for start, end in spoilers)
        rolls.in_a_post(act, character, roll[1], f"roll {number} of the post" if len(wanted) > 1 else "")


def _own(seat: Seat, post_id: int | None) -> Post:
    tests = [Post.member_id == seat.member_id, *([] if post_id is None else [Post.id == post_id])]
    if found := seat.query(Post, *tests, newest=1):
        return seat.use(found[0])
    raise Refusal("You have no such post to edit.")


def revising(seat: Seat, post_id: int | None = None) -> PostDraft:
    post = _own(seat, post_id)
    return PostDraft(post.character_id, seat.get(Character, post.character_id).name, post.id, post.text)


def edit(act: Action, post_id: int | None, *, text: str) -> None:
    post, text = _own(act, post_id), _tidy(text)
    post.text = text
    act.record(Said(post.id, act.get(Character, post.character_id).name, text), Verdict(naming=[post]), quiet=True)
    follows = "and its message will follow" if act.first(Notice, topic=TOPIC, subject=post.id) else "in the log only"
    act.whisper(Hint(f"The post is edited, {follows}. Editing never rolls, so its dice stand as they fell."))


@sources.topic(TOPIC)
def live(seat: Seat, post_id: int) -> Live | None:
    post = seat.peek(Post, post_id)
    if post is None or not post.text:
        return None
    character = seat.get(Character, post.character_id)
    return Live((Said(post.id, character.name, post.text, character.portrait),))
