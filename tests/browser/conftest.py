import os
import shutil

import pytest
from playwright.async_api import async_playwright

from tests.browser.visitor import QUIET

PHONE = {"width": 360, "height": 800}


@pytest.fixture
async def page():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        if os.environ.get("CI"):
            pytest.fail("CI must install Chromium")
        pytest.skip("Chromium is not on the PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield await browser.new_page(viewport=PHONE)
        await browser.close()
