"""The form for a post in character, and the card that stands in for a post where a webhook cannot send it."""

from bot.services.play import posts
from bot.services.play.posts import CharacterPost, PostDraft, PostQueued
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.forms import Form, long_fields
from bot.ui.spine.text import Strong
from rules.errors import Refusal

SAY = router.action("say", 1, posts.say, needs="text")
REVISE = router.action("post", 1, posts.edit, needs="text")


def form(shown: PostDraft) -> Form:
    """Build the form for a new post, or for editing an old one."""
    if shown.post_id:
        about = "Editing never rolls."
        link = REVISE.link(shown.post_id)
    else:
        about = "Write rolls in the text, like [[2d6]]."
        link = SAY.link(shown.character_id)
    fields = long_fields("Post", shown.text, about)
    if fields is None:
        raise Refusal("That post is too long for a form. Use /say with edit, and give the new text.")
    return Form(f"As {shown.who}", link, fields)


WRITE = router.opener("write-post", 1, posts.blank, form)
EDIT = router.opener("edit-post", 1, posts.revising, form)


@draw.register
def _said(shown: CharacterPost, card: Card) -> None:
    card.line(Strong(shown.who))
    card.prose(shown.text)


@draw.register
def _posted(shown: PostQueued, card: Card) -> None:
    card.small(f"Posting as {shown.who}.")
    card.buttons(EDIT.button("Edit", shown.post_id))
