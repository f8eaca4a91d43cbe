"""Debian's Chromium under Playwright, as a phone that reaches the table by name.

The name matters: on localhost a page is a secure context, and gets APIs that a real phone on plain HTTP lacks.
It is the headless shell, since the whole browser draws a window of its own for each phone, at twice the cost.
"""

import contextlib

from axe_playwright_python.async_playwright import Axe
from playwright.async_api import async_playwright, expect

from tests.support.outside import program

HOST = "kozel.test"
OTHER_HOST = "elsewhere.test"
PHONE = {"width": 360, "height": 740}
BIG_SCREEN = {"width": 1920, "height": 1080}
PATIENCE_MS = 30_000
_TAKE_TAPS_AT_ONCE = """{
    const styles = new CSSStyleSheet();
    styles.replaceSync(".unsettled { pointer-events: auto !important }");
    document.adoptedStyleSheets = [styles];
}"""

expect.set_options(timeout=PATIENCE_MS)


class Browser:
    def __init__(self, chromium):
        self.chromium = chromium
        self.errors = []

    async def open(self, port, path="/", *, locale="en-GB", dark=False, size=PHONE, pin=None, hasty=True, **options):
        """A new phone, with storage of its own. With `pin`, it is one on which the PIN has been typed before.

        A `hasty` one takes taps on controls that have only just appeared, which saves half a second a tap.
        """
        origin = f"http://{HOST}:{port}"
        stored = [{"name": "kozel.pin", "value": pin}] if pin else []
        context = await self.chromium.new_context(
            base_url=origin,
            viewport=size,
            locale=locale,
            color_scheme="dark" if dark else "light",
            storage_state={"cookies": [], "origins": [{"origin": origin, "localStorage": stored}]},
            **{"reduced_motion": "reduce", **options},
        )
        context.set_default_timeout(PATIENCE_MS)
        if hasty:
            await context.add_init_script(_TAKE_TAPS_AT_ONCE)
        page = await context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("console", self._note_policy_breach)
        await page.goto(path)
        return page

    async def put_phones_away(self):
        """Fails if any page threw an error or broke its content security policy."""
        for context in self.chromium.contexts:
            await context.close()
        errors, self.errors = self.errors, []
        assert not errors, errors

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)


@contextlib.asynccontextmanager
async def browser():
    """Fails at the end if any page threw an error or broke its content security policy."""
    only_loopback = f"MAP {HOST} 127.0.0.1, MAP {OTHER_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(
            executable_path=program("chromium-headless-shell"),
            args=[f"--host-resolver-rules={only_loopback}", "--no-proxy-server"],
        )
        opened = Browser(chromium)
        try:
            yield opened
        finally:
            await chromium.close()
            await opened.put_phones_away()


async def assert_accessible(page):
    """Nothing serious for axe-core, and nothing wider than the screen."""
    results = await Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    serious = [
        (violation["id"], [(node["html"], node["failureSummary"]) for node in violation["nodes"]])
        for violation in results.response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]
    assert not serious, serious
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page scrolls sideways"
