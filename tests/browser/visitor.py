"""Someone using the demo's page, who counts their commands, forms and taps. A Submit or a pick is a tap."""

import re

from playwright.async_api import expect

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
expect.set_options(timeout=20_000)


class Visitor:
    def __init__(self, page):
        self.page, self.taps = page, 0
        self._commands = self._forms = 0
        self.cards = page.locator("#channel-message-list article")
        self.form = page.locator("#modal-root")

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

    async def write(self, text):
        """An ordinary message."""
        await self.page.locator("#channel-composer-input").fill(text)
        await self._doing(self.page.locator("#send-message").click)

    async def press(self, label, on=""):
        """The latest button with that label, on a card with those words."""
        self.taps += 1
        await self._doing(self.cards.filter(has_text=on).get_by_role("button", name=label, exact=True).last.click)

    async def pick(self, label):
        """A radio button or a checkbox in the form."""
        self.taps += 1
        await self.form.locator(".choice-label").get_by_text(label, exact=True).click()

    async def select(self, field, *labels):
        """Open a list in the form and tap options. One that takes several has an Apply button."""
        box = self.form.locator(f".modal-field[data-custom-id={field}]")
        await box.get_by_role("combobox").click()
        several = await box.get_by_role("listbox").get_attribute("aria-multiselectable") == "true"
        for label in labels:
            await box.locator(".option-label").get_by_text(label, exact=True).click()
        if several:
            await self.page.get_by_role("button", name="Apply").click()
        self.taps += 1 + len(labels) + several

    async def fill(self, *values):
        for index, value in enumerate(values):
            await self.form.get_by_role("textbox").nth(index).fill(value)
        self.taps += 1
        self._forms += 1
        await self._doing(self.form.get_by_role("button", name="Submit").click)

    def work(self):
        """The commands typed and the forms sent since this was last asked."""
        done, self._commands, self._forms = (self._commands, self._forms), 0, 0
        return done

    def effort(self):
        """The taps and the forms since this was last asked, in which no command was typed."""
        (commands, forms), taps, self.taps = self.work(), self.taps, 0
        assert not commands
        return {"taps": taps, "forms": forms}

    async def sees(self, phrase):
        await expect(self.cards.filter(has_text=phrase).last).to_be_attached()

    async def does_not_see(self, phrase):
        await expect(self.cards.filter(has_text=phrase)).to_have_count(0)
