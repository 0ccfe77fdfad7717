"""Makes one move as one person, judges what it showed and what it changed, and puts the campaign back."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass

from simcord.actors import _dispatch_actor_interaction
from simcord.backend import serializers

from bot.ui.spine.interactions import PER_MINUTE
from tests.sweeps.rights import trespasses

EPHEMERAL = 64
CLICK, SUBMIT = 3, 5
POST = "a post"
FAULTS = ("Something went wrong", "could not reach my records", "presses a minute")


@dataclass(frozen=True)
class Result:
    # Everything that the bot sent to Discord because of the move.
    sent: str
    choices: list[str]
    tables_read: set[str]
    form: dict | None

    @property
    def words(self):
        return re.findall(r'"content": "(.*?)(?<!\\)"', self.sent)


class Prober:
    def __init__(self, table, stage, records, readers, publishes):
        self.env, self.stage, self.records = table.env, stage, records
        self.readers, self.publishes = readers, publishes
        self.problems, self.seen, self.moves = defaultdict(list), defaultdict(set), 0
        self._posted = {}
        self._check_channels("the set-up", "", readers)
        # A forged press comes from the oldest card in the channel, which everyone there can see.
        self._cards = {who: next(iter(self._messages(each.channel.id))) for who, each in stage.people.items()}

    def _messages(self, channel_id):
        return self.env.backend.messages.get(channel_id, {}).values()

    async def command(self, who, name, options):
        sitter = self.stage.people[who]
        return await self._judge(who, f"/{name}", options, sitter.actor.slash(sitter.channel, name, **options))

    async def suggest(self, who, name, option, typed, filled):
        sitter = self.stage.people[who]
        asking = sitter.actor.autocomplete(sitter.channel, name, option, typed, **filled)
        return await self._judge(who, f"/{name} suggesting {option}", filled, asking)

    async def menu(self, who, name, message):
        sitter = self.stage.people[who]
        return await self._judge(who, name, message.content, sitter.actor.context_menu(sitter.channel, name, message))

    async def write(self, who, text):
        """An ordinary message, which the bot need not answer."""
        return await self._judge(who, POST, text, self.stage.people[who].write(text))

    async def press(self, who, custom_id, boxes=None):
        """SimCord's actors only press what is on the screen, so a forged id goes in one level below them."""
        sitter, card = self.stage.people[who], self._cards[who]
        data = {"custom_id": custom_id, "component_type": 2}
        if boxes is not None:
            data = {"custom_id": custom_id, "components": boxes}
        extra = {"message": dict(serializers.message_payload(self.env.backend, card))}
        pressing = _dispatch_actor_interaction(
            sitter.actor,
            CLICK if boxes is None else SUBMIT,
            sitter.channel,
            data,
            extra=extra,
            source_message_id=card.id,
        )
        return await self._judge(who, re.match("[a-z-]*", custom_id)[0], custom_id, pressing)

    async def _judge(self, who, move, detail, making):
        self.moves += 1
        if self.moves % (PER_MINUTE - 1) == 0:
            await self.env.advance_time(60)
            await self.records.rewind()
        log = self.env.backend.http_requests
        log.clear()
        self.records.read.clear()
        answer = await making
        read = set(self.records.read)
        sent = "\n".join(json.dumps(request.json, ensure_ascii=False, default=str) for request in log)
        label = f"{move} by the {who}"
        if not (sent or move == POST) or any(fault in sent for fault in FAULTS):
            self.problems[f"{label} fails"].append(detail)
        if move == POST:
            # It has no private answer, so all that it brings is judged in the channels.
            choices, shown = [], ""
        elif isinstance(answer, list):
            choices, shown = [each["value"] for each in answer], json.dumps(answer)
        else:
            choices, shown = [], self._shown(answer, log)
        for mark in self._marks(shown):
            self.seen[mark].add(who)
            if who not in self.readers[mark]:
                self.problems[f"{label} shows {mark.pattern}"].append(detail)
        if self._marks(sent):
            told = self.publishes.get(move, {})
            known = (mark for mark, readers in self.readers.items() if who in readers and mark.pattern in told)
            self._check_channels(label, detail, self.readers | {mark: told[mark.pattern] for mark in known})
        differences = await self.records.rewind()
        for trespass in trespasses(self.records.start, differences, self.stage.people[who].actor.id):
            self.problems[f"{label} changes {trespass}"].append(detail)
        return Result(sent, choices, read, getattr(answer, "modal", None))

    def _marks(self, text):
        return [mark for mark in self.readers if mark.search(text)]

    def _shown(self, answer, requests):
        """SimCord gives the pressed card as the response to a deferred press, even if the bot leaves it alone."""
        left_alone = answer.deferred and not any(each.path.endswith("/@original") for each in requests)
        messages = [each for each in (None if left_alone else answer.response, *answer.followups) if each]
        files = (self.env.backend.cdn.get(file.url) for each in messages for file in each.attachments)
        shown = json.dumps([answer.modal, *((each.content, each.components) for each in messages)])
        return shown + "".join(data.decode(errors="ignore") for data in files)

    def _check_channels(self, label, detail, readers):
        """Whatever has been posted or edited since the last look must be fit for all who can read its channel."""
        for channel_id, audience in self.stage.audiences.items():
            for message in self._messages(channel_id):
                version = message.content, message.components, message.author_name
                if message.flags & EPHEMERAL or self._posted.get(message.id) == version:
                    continue
                self._posted[message.id] = version
                for mark in self._marks(json.dumps(version)):
                    if not audience <= readers[mark]:
                        self.problems[f"{label} posts {mark.pattern}"].append(detail)
