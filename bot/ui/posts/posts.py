"""A post as the log shows it, or as the bot sends it where a webhook cannot, and the buttons to change it."""

from bot.services import jobs
from bot.services.posts import say
from bot.services.posts.posts import NARRATOR, CharacterPost
from bot.services.posts.say import DeletionPreview, EditPost, PostSent
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.spine.text import Line, Strong

_QUOTED = 150

DELETING = router.view("delete-post", 1, say.deleting)
# A post can be deleted from an archived campaign too.
DELETE = router.job("post-gone", 1, lambda post_id: jobs.doing_even_if_archived(say.delete, post_id), "update")


@draw.register
def _said(shown: CharacterPost, card: Card) -> None:
    card.line(Strong(shown.who or NARRATOR))
    card.prose(shown.text)
    if not shown.text:
        card.small("This post was deleted.")


@draw.register
def _sent(shown: PostSent, card: Card) -> None:
    card.small(f"Posting as {shown.who}.")
    card.buttons(form_button("Edit", EditPost(post=shown.post_id), "primary"), DELETING.button("Delete", shown.post_id))


@draw.register
def _deleting(shown: DeletionPreview, card: Card) -> None:
    card.title("Delete this post?", "bad")
    if shown.text:
        card.blocks.append(Line((shown.text,), "prose").brief(_QUOTED, "…" if len(shown.text) > _QUOTED else ""))
    card.small("Its words go from the log, the chronicle and my records, with no undo. Its dice stand.")
    card.buttons(DELETE.button("Confirm", shown.post_id, look="danger"))
