"""Speaking in character. Rolls written into a post are made once, when it is posted."""

import re
from dataclasses import replace
from typing import Self

from bot.services.play import rolls
from bot.services.spine import sources
from bot.services.spine.action import Action
from bot.services.spine.seat import Ref, Seat
from bot.services.spine.shown import Hint, Live, Shown
from bot.services.table import roster
from bot.store.models.characters import Character
from bot.store.models.posts import Post
from rules import names
from rules.errors import Refusal

TOPIC = "post"
MAX_POST = 6000
MAX_ROLLS = 10
_ROLL = re.compile(r"\[\[([^\[\]\n]*)\]\]")


class Said(Shown, kind="post"):
    post_id: int
    who: str
    text: str
    portrait: str = ""

    def erased(self) -> Self:
        return replace(self, text="", portrait="")

    def replaces(self) -> object:
        return self.post_id


class Speech(Shown):
    """What a form starts with: a new post for a character, or an old one to edit."""

    character_id: int
    who: str
    post_id: int = 0
    text: str = ""


class Posted(Shown):
    post_id: int
    who: str


def blank(seat: Seat, ref: Ref | None) -> Speech:
    character = roster.mine(seat, ref)
    return Speech(character.id, character.name)


def _tidy(text: str) -> str:
    text = names.prose(text, MAX_POST, "That post")
    if not text:
        raise Refusal("There is nothing there to say.")
    return text


def say(act: Action, ref: Ref | None, *, text: str) -> None:
    character, text = roster.mine(act, ref), _tidy(text)
    wanted = _ROLL.findall(text)
    if len(wanted) > MAX_ROLLS:
        raise Refusal(f"The limit is {MAX_ROLLS} rolls in one post.")
    act.keep_to_the_room()
    numbers = iter(range(1, len(wanted) + 1))
    marked = _ROLL.sub(
        lambda match: f"🎲 {match[1].strip()}" + (f" ({next(numbers)})" if len(wanted) > 1 else ""), text
    )
    post = act.add(Post(character_id=character.id, member_id=act.member_id, audience=act.audience, text=marked))
    act.record(Said(post.id, character.name, marked), quiet=True)
    act.schedule(TOPIC, post.id, act.caller.channel_id)
    for number, what in enumerate(wanted, 1):
        rolls.in_a_post(act, character, what, f"roll {number} of the post" if len(wanted) > 1 else "")
    # The results follow the post through the outbox, so that they arrive under it.
    act.reply_by_post()
    act.whisper(Posted(post.id, character.name))


def _own(seat: Seat, post_id: int | None) -> Post:
    tests = [Post.member_id == seat.member_id, *([] if post_id is None else [Post.id == post_id])]
    if found := seat.query(Post, *tests, newest=1):
        return seat.use(found[0])
    raise Refusal("You have no such post to edit.")


def revising(seat: Seat, post_id: int | None = None) -> Speech:
    post = _own(seat, post_id)
    return Speech(post.character_id, seat.get(Character, post.character_id).name, post.id, post.text)


def edit(act: Action, post_id: int | None, *, text: str) -> None:
    post, text = _own(act, post_id), _tidy(text)
    post.text = text
    act.record(Said(post.id, act.get(Character, post.character_id).name, text), post.audience, quiet=True)
    act.whisper(Hint("The post is edited. Editing never rolls, so its dice stand as they fell."))


@sources.topic(TOPIC)
def live(seat: Seat, post_id: int) -> Live | None:
    post = seat.peek(Post, post_id)
    if post is None or not post.text:
        return None
    character = seat.get(Character, post.character_id)
    return Live((Said(post.id, character.name, post.text, character.portrait),))
