import os
import shutil

import pytest
from playwright.async_api import async_playwright

PHONE = {"width": 360, "height": 800}


@pytest.fixture
async def page():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        if os.environ.get("CI"):
            pytest.fail("CI must install Chromium")
        pytest.skip("Chromium is not on the PATH")
    async with async_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        browser = await playwright.chromium.launch(executable_path=chromium, args=quiet)
        yield await browser.new_page(viewport=PHONE)
        await browser.close()
