"""The story's part in random play: ordinary messages, and a record of what each post must now say."""

import json
import re
from dataclasses import dataclass, replace
from itertools import count

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

from bot.services import jobs
from bot.services.history import undo
from bot.services.posts import say
from bot.services.story import edits, messages, opt_out
from bot.services.story.messages import ActionsRefused, Message
from bot.store.models.campaigns import Member
from bot.store.models.characters import Character
from bot.store.models.posts import Post
from bot.ui.spine.cards import card_of
from rules.errors import Refusal

GM, ANA, BEN = 1, 2, 3
MUST_HAPPEN = ("a post", "an action in a post", "a refused post", "an edit", "a deletion", "opting out")
_MARK = re.compile(r"Qz\d+x")
_ACTIONS = ["", "[[2d6]]", "[[Agility]]", "[[1d4]] and [[Agility]]", "[[done]]", "[[attack]]", "[[2d6]] [[Nonsense]]"]
people = st.sampled_from([GM, ANA, BEN])
back = st.integers(0, 7)


@dataclass
class Written:
    author: int
    entry: int
    # None once the post no longer follows its message.
    message_id: int | None
    # The one word that only this post has, or nothing once it is deleted.
    mark: str


class Posting(RuleBasedStateMachine):
    """The half of `Playing` that writes. It keeps its own record of the posts, which no undo or import touches."""

    def __init__(self):
        super().__init__()
        self.written, self.opted_out, self._numbers = [], set(), count(1)

    def _message(self, message_id, shape):
        number = next(self._numbers)
        mark = f"Qz{number}x"
        return mark, Message(message_id, shape.replace("{}", mark), number, self.caller(GM).now)

    def _take(self, caller, service, *args):
        return self.loop.run(self.runner.run(caller, jobs.visiting(service, *args)))

    def _last_entry(self):
        return self.read(lambda ctx: ctx.campaign.last_entry)

    def _is_at_the_table(self, user):
        return user == GM or self.read(
            lambda ctx: any(ctx.user_id(each.member_id) == user for each in ctx.all(Character, retired=False))
        )

    def write(self, user, action, speaker=""):
        """Gives whether an action was made. As in the bot, a message whose actions are refused is taken again."""
        caller = self.caller(user)
        caller = replace(caller, message_id=caller.interaction_id)
        mark, message = self._message(caller.message_id, f"{speaker and speaker + ': '}{{}} {action}")
        first, is_kept = self._last_entry() + 1, self._is_at_the_table(user) and user not in self.opted_out
        try:
            card_of(self._take(caller, messages.hear, message).public)
        except ActionsRefused as refusal:
            self._take(caller, messages.hear, message, str(refusal))
            assert self._last_entry() == first - 1 + is_kept
            self.worked["a refused post"] += 1
        last = self._last_entry()
        if last >= first:
            self._take(caller, messages.hear, message)
            assert self._last_entry() == last, "a message is taken only once"
        acted = last >= first + is_kept
        self.worked.update(["a post"] * is_kept + ["an action in a post"] * acted)
        if is_kept:
            self.written.append(Written(user, first, message.id, mark))
        return acted

    def _followed(self, nth):
        found = [each for each in self.written if each.message_id and each.mark]
        return found[-1 - nth % len(found)] if found else None

    def leave_the_messages_behind(self):
        for each in self.written:
            each.message_id = None

    def open_the_story(self):
        """One of each move, since Hypothesis leaves many rules out of a game."""
        for user, action in ((BEN, ""), (GM, "[[2d6]]"), (ANA, "[[Nonsense]]"), (ANA, "[[2d6]]"), (GM, "")):
            self.write(user, action)
        self.edit_a_message(1, "[[2d6]]")
        self.delete_a_message(0)
        self.opt_out_or_back_in(BEN)
        self.write(BEN, "[[2d6]]")
        self.opt_out_or_back_in(BEN)

    @rule(user=people, action=st.sampled_from(_ACTIONS))
    def write_a_message(self, user, action):
        self.write(user, action)

    @rule(nth=back, action=st.sampled_from(_ACTIONS))
    def edit_a_message(self, nth, action):
        if post := self._followed(nth):
            last = self._last_entry()
            post.mark, message = self._message(post.message_id, f"{{}} {action}")
            self._take(self.caller(post.author), edits.edited, message)
            assert self._last_entry() == last, "an edit never rolls"
            self.worked["an edit"] += 1

    @rule(nth=back)
    def delete_a_message(self, nth):
        if post := self._followed(nth):
            self._take(self.caller(0), edits.deleted, [post.message_id])
            post.mark = ""
            self.worked["a deletion"] += 1

    @rule(nth=back)
    def delete_from_the_log(self, nth):
        post = self.written[-1 - nth % len(self.written)]
        self.must(post.author, say.delete, self.recent(Post, 0, entry=post.entry))
        post.mark = ""

    @rule(user=people)
    def opt_out_or_back_in(self, user):
        if user in self.opted_out:
            self.must(user, opt_out.opt_in)
        else:
            self.run(user, opt_out.opt_out())
            for post in (each for each in self.written if each.author == user):
                post.mark = ""
            self.worked["opting out"] += 1
        self.opted_out ^= {user}

    @rule(nth=back)
    def try_to_undo_a_post(self, nth):
        number = self.written[-1 - nth % len(self.written)].entry
        with pytest.raises(Refusal, match="is a post"):
            self.read(lambda ctx: undo.preview(ctx, number))

    def check_the_posts(self, guild=None):
        """Each stands in its entry with its latest words, and no other words that were ever written are anywhere."""
        document = self.document(guild)
        entries = {each["number"]: each for each in document["journal"]}
        rows = {each["entry"]: each for each in document["rows"]["posts"] if each["is_ordinary"]}
        assert list(rows) == [each.entry for each in self.written]
        for post in self.written:
            entry, text = entries[post.entry], rows[post.entry]["text"]
            assert not entry["undone_by"]
            assert [told["event"]["data"]["text"] for told in entry["events"]] == [text]
            assert post.mark in text if post.mark else not text
        assert set(_MARK.findall(json.dumps(document))) == {each.mark for each in self.written} - {""}
        assert (
            self.read(lambda ctx: {each.user_id for each in ctx.all(Member, opted_out=True)}, guild) == self.opted_out
        )
