"""Types commands, presses buttons and sends forms, and keeps each answer as the raw text that Discord was given."""

import gzip
import json
import re
from collections import defaultdict
from dataclasses import dataclass

from simcord.actors import _dispatch_actor_interaction
from simcord.backend import serializers

from bot.ui.spine.interactions import PER_MINUTE
from bot.ui.spine.layout import COLORS
from tests.strictness import allowed_to_ping, channel_of
from tests.sweeps.prober import CLICK, EPHEMERAL, FAULTS


@dataclass(frozen=True)
class Answer:
    result: object
    messages: list
    text: str
    # Whether the database was written to.
    wrote: bool

    @property
    def is_a_view(self):
        """Whether it shows something, and is neither a form nor a refusal."""
        cards = [part for message in self.messages for part in message.components if "accent_color" in part]
        return bool(cards) and not self.wrote and all(each["accent_color"] != COLORS["bad"] for each in cards)


NOTHING = Answer(None, [], "", wrote=False)


def raw(message):
    return json.dumps([message.author_name, message.author_avatar, message.content, message.components])


def _words(file):
    """Without its embedded pictures and fonts, which would spell a mark now and then."""
    text = (gzip.decompress(file) if file.startswith(b"\x1f\x8b") else file).decode(errors="ignore")
    return re.sub(r"base64,[\w+/=]+", "", text)


def buttons(message):
    """The route and the whole id of each."""
    return [(kind, whole) for whole, kind in re.findall(r'"custom_id": "(([a-z-]+)[^"]*)"', raw(message))]


class Hands:
    def __init__(self, table, records):
        self.env, self.records = table.env, records
        [(self.campaign_id,)] = records.start["campaigns"]
        self.moves, self.faults = 0, []
        # By channel, each message as an edit left it, and everyone who has been pinged there.
        self.edits, self.pinged = defaultdict(list), defaultdict(set)

    def posted(self, channel):
        """What all who can view the channel can read there."""
        return [each for each in self.env.backend.messages.get(channel.id, {}).values() if not each.flags & EPHEMERAL]

    async def command(self, sitter, name, options):
        return await self._make(f"/{name} {options}", lambda: sitter.actor.slash(sitter.channel, name, **options))

    async def suggestions(self, sitter, name, option, filled):
        await self._count()
        return await sitter.actor.autocomplete(sitter.channel, name, option, "", **filled)

    async def press(self, sitter, message, custom_id):
        """By its id, as a second quick tap does, since an earlier press may have redrawn the message."""
        data = {"custom_id": custom_id, "component_type": 2}
        extra = {"message": dict(serializers.message_payload(self.env.backend, message))}
        return await self._make(
            custom_id,
            lambda: _dispatch_actor_interaction(
                sitter.actor, CLICK, sitter.channel, data, extra=extra, source_message_id=message.id
            ),
        )

    async def send(self, sitter, opened, typed):
        return await self._make(f"a form with {typed}", lambda: sitter.actor.submit_modal(opened.result, typed))

    async def _count(self):
        self.moves += 1
        self.env.backend.http_requests.clear()
        if self.moves % (PER_MINUTE - 100) == 0:
            await self.env.advance_time(60)

    def _note_edits_and_pings(self):
        """A later edit or an undo may put a message right again, but by then it has been read."""
        backend = self.env.backend
        for request in (each for each in backend.http_requests if isinstance(each.json, dict)):
            channel, _ = channel_of(backend, request.path, {"params": request.params})
            if channel is None and request.path.startswith("/webhooks/"):
                channel = backend.channels[backend.webhooks[int(request.path.split("/")[2])].channel_id]
            if channel is None:
                continue
            self.pinged[channel.id].update(allowed_to_ping(request.json))
            message_id = request.path.rpartition("/")[2]
            if request.method == "PATCH" and message_id.isdecimal():
                edited = backend.messages[channel.id].get(int(message_id))
                if edited is None or not edited.flags & EPHEMERAL:
                    self.edits[channel.id].append(json.dumps(request.json))

    async def _make(self, what, making):
        await self._count()
        writes = self.records.writes
        result = await making()
        self._note_edits_and_pings()
        messages = [each._message for each in (result.response, *result.followups) if each]
        files = (_words(self.env.backend.cdn.get(file["url"])) for each in messages for file in each.attachments)
        text = "\n".join([json.dumps(result.modal), *map(raw, messages), *files])
        if any(fault in text for fault in FAULTS):
            self.faults.append(what)
        return Answer(result, messages, text, self.records.writes > writes)
