"""All that reaches someone who is told no secret, in a form that can be compared between two campaigns."""

import re
from collections import defaultdict

from bot.demo.table import buttons_of, text_of
from tests.play.scenery import read_all, suggestions
from tests.strictness import channel_of
from tests.sweeps.places.reader import BOXES

VIEWS = ("play", "party", "inbox", "sheet", "report", "domain show", "map")


def comparable(table, text):
    """With names for people, and without times. Journal numbers go too: a gap shows only that something happened."""
    text = re.sub(r"<@(\d+)>", lambda mention: f"@{table.names[int(mention[1])]}", text)
    return re.sub(r"<t:\d+:\w>|<#\d+>|#\d+", "#", text)


class Outsider:
    """Looks at the table after every move, so an edit is caught even if a later one puts it right."""

    def __init__(self, sitter):
        self.sitter, self.table = sitter, sitter.table
        # Under "posts", "edits", "pings" and "views", in the order in which they came.
        self.saw = defaultdict(list)
        self._messages = self._read_the_table()
        self._requests_read = len(self.table.env.http_requests)
        self.table.on_move = lambda *_: self._look()

    def _read_the_table(self):
        messages = {}
        for message in self.table.channel.history():
            labels = [button.label for button in buttons_of(message)]
            messages[message.id] = comparable(self.table, f"{text_of(message)} {labels}")
        return messages

    def _look(self):
        before, self._messages = self._messages, self._read_the_table()
        for message_id, text in self._messages.items():
            if message_id not in before:
                self.saw["posts"].append(text)
            elif text != before[message_id]:
                self.saw["edits"].append(text)
        self.saw["edits"] += (f"Deleted: {text}" for each, text in before.items() if each not in self._messages)

        requests = self.table.env.http_requests
        for request in requests[self._requests_read :]:
            if line := self._ping_at_the_table(request):
                self.saw["pings"].append(comparable(self.table, line))
        self._requests_read = len(requests)

    def _ping_at_the_table(self, request):
        """The plain line that a phone shows, which has become a card by the end of the move."""
        if request.method != "POST" or not isinstance(request.json, dict):
            return ""
        body = request.json.get("data") or request.json
        channel, _ = channel_of(self.table.env.backend, request.path, {})
        if channel is None or channel.id != self.table.channel.id:
            return ""
        return body["content"] if body.get("allowed_mentions", {}).get("users") else ""

    async def ask_for_everything(self):
        sitter = self.sitter
        texts = [await read_all(sitter, await sitter(command)) for command in VIEWS]
        # The same entries fall on the same pages, since only those that the reader may see are counted.
        texts.append(await read_all(sitter, await sitter("log")))
        texts += [await read_all(sitter, await sitter("log", search=word)) for word in ("fine", "draft", "throw")]
        for command, option, subjects in BOXES:
            offered = await suggestions(sitter, command, option, **dict.fromkeys(subjects, "Kara"))
            texts.append(f"/{command} {option}: {offered}")
        self.saw["views"] += (comparable(self.table, text) for text in texts)
