"""Someone using the demo's page, who counts their commands, forms and taps on buttons."""

import re

from playwright.async_api import expect

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
expect.set_options(timeout=20_000)


class Visitor:
    def __init__(self, page):
        self.page, self.taps = page, 0
        self._commands = self._forms = 0
        self.cards = page.locator("#channel-message-list article")

    async def _idle(self):
        await self.page.wait_for_function("() => window.simcordPreview.ready && !window.simcordPreview.pendingAction")

    async def _doing(self, click):
        async with self.page.expect_response(lambda response: self._is_a_move(response.request)):
            await click()
        await self._idle()

    @staticmethod
    def _is_a_move(request):
        return request.url.endswith("/api/action") and not re.search(
            "autocomplete|presentation|browse", request.post_data_json["kind"]
        )

    async def open(self, url):
        await self.page.goto(url)
        await self.page.wait_for_function("() => window.simcordPreview?.ready")
        return self

    async def become(self, name):
        await self._doing(lambda: self.page.select_option("#viewer-picker", label=name))

    async def command(self, name, /, **options):
        page = self.page
        self._commands += 1
        await page.locator("#channel-composer-input").fill(f"/{name}")
        await page.get_by_role("option", name=re.compile(rf"^.{name} ")).first.click()
        for option, value in options.items():
            box = page.locator(f"input[data-option={option}]")
            if not await box.count():
                await page.locator(".command-ghost").click()
                await page.get_by_role("option", name=re.compile(rf"^{option}\b")).first.click()
            await box.fill(str(value))
            await self._idle()
        await self._doing(page.locator("#send-message").click)

    async def press(self, label, on=""):
        """The latest button with that label, on a card with those words."""
        self.taps += 1
        await self._doing(self.cards.filter(has_text=on).get_by_role("button", name=label, exact=True).last.click)

    async def fill(self, *values):
        form = self.page.locator("#modal-root")
        for index, value in enumerate(values):
            await form.get_by_role("textbox").nth(index).fill(value)
        self.taps += 1
        self._forms += 1
        await self._doing(form.get_by_role("button", name="Submit").click)

    def work(self):
        """The commands typed and the forms sent since this was last asked."""
        done, self._commands, self._forms = (self._commands, self._forms), 0, 0
        return done

    async def sees(self, phrase):
        await expect(self.cards.filter(has_text=phrase).last).to_be_attached()

    async def does_not_see(self, phrase):
        await expect(self.cards.filter(has_text=phrase)).to_have_count(0)
