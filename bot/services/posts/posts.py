"""Keeps a post, and rewrites its words wherever they are held when it is edited or deleted."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import ColumnElement, select

from bot.services.spine import sources, visibility
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.rooms import Room
from bot.services.spine.subjects import Speech
from bot.services.spine.view_models import LiveContent, Typed, ViewModel, load
from bot.store import tables
from bot.store.history import search_index
from bot.store.history.bulk_edits import BulkEdits, batches
from bot.store.models.characters import Character
from bot.store.models.journal import EventRow
from bot.store.models.posts import Post, RefusedAction

TOPIC = "post"
MAX_POST = 6000
NARRATOR = "Narrator"
# The columns of a post that has lost its words, and that no edit of its message can bring back.
WIPED = {"text": "", "message_id": None, "digest": 0}


class CharacterPost(ViewModel, kind="post"):
    """The event of a post. It has no `who` if it is narration, and no `text` once it is deleted."""

    # Earlier releases journaled each edit.
    versions_share = ("post_id",)
    is_story = True

    post_id: int
    who: str
    text: Typed
    portrait: str = ""


def keep(act: Action, speaker: Character | None, text: str, *, quiet: bool = True) -> Post:
    """Journals the post, in an entry that changes nothing and that no undo takes. Any action follows in another."""
    act.about(Speech())
    speaker_id = speaker.id if speaker else None
    post = act.add(Post(character_id=speaker_id, member_id=act.member_id, text=text, entry=act.number))
    act.entry.final = True
    act.record(CharacterPost(post.id, speaker.name if speaker else "", text), quiet=quiet)
    return post


def rewritten_events(ctx: Context, posts: Sequence[Post], **fields: str) -> BulkEdits:
    """The edits that give these posts' events new values for some fields, and the audience that each post now has."""
    by_id = {post.id: post for post in posts}
    numbers = [number for post in posts for number in (post.entry, *post.edits)]
    edits = BulkEdits(ctx.campaign.id)
    events = select(EventRow.entry, EventRow.position, EventRow.event).where(EventRow.campaign_id == ctx.campaign.id)
    for batch in batches(numbers):
        for number, position, stored in ctx.session.execute(events.where(EventRow.entry.in_(batch))):
            event = load(stored)
            if isinstance(event, CharacterPost) and event.post_id in by_id:
                new = replace(event, **fields).store()  # type: ignore[arg-type]
                edits.set(EventRow, (number, position), event=new, audience=by_id[event.post_id].audience)
    return edits


def drop_stale_index(ctx: Context, entry: int) -> None:
    """Drops the search index if it has this entry's old words. The next search makes it again."""
    if entry <= search_index.last_indexed(ctx.session, ctx.campaign.id):
        search_index.drop(ctx.session, ctx.campaign.id)


def edit(ctx: Context, post: Post, text: str) -> None:
    """Gives the post new words. They reach nobody who can no longer read this place."""
    visibility.narrow(Room(ctx), post)
    post.text = text
    rewritten_events(ctx, [post], text=text).write(ctx.session)
    drop_stale_index(ctx, post.entry)


def change_speaker(ctx: Context, post: Post, speaker: Character | None) -> None:
    speaker_id = speaker.id if speaker else None
    if post.character_id != speaker_id:
        post.character_id = speaker_id
        rewritten_events(ctx, [post], who=speaker.name if speaker else "").write(ctx.session)


def delete(ctx: Context, posts: Sequence[Post]) -> None:
    """Takes the posts' words out of the database. What their brackets rolled stands."""
    for post in posts:
        post.text, post.digest = "", 0
    rewritten_events(ctx, posts, text="").write(ctx.session)
    drop_stale_index(ctx, min(post.entry for post in posts))
    tables.scrub(ctx.session)


def forget_refusals(ctx: Context, which: ColumnElement[bool]) -> None:
    """Deletes why some messages' actions were refused, since that holds their words."""
    for refused in ctx.query(RefusedAction, which):
        ctx.session.delete(refused)
        tables.scrub(ctx.session)


@sources.topic(TOPIC)
def live(ctx: Context, post_id: int) -> LiveContent | None:
    """A post from /say as it now stands, for the outbox to send, edit or take down."""
    post = ctx.peek(Post, post_id)
    if post is None or not post.text:
        return None
    speaker = ctx.peek(Character, post.character_id)
    who, portrait = (speaker.name, speaker.portrait) if speaker else ("", "")
    return LiveContent((CharacterPost(post.id, who, post.text, portrait),))
