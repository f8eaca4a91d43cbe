"""Taps as people make them, and replies as a poor Wi-Fi brings them. Open the phone with `hasty=False`."""

import asyncio
import contextlib

from tests.support.rig import PATIENCE_S

DOUBLE_TAP_MS = 400


async def centre(control):
    box = await control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


async def aim_at(control):
    """Where a finger would come down, once the control has been there long enough to be seen."""
    await control.click(trial=True)
    return await centre(control)


@contextlib.asynccontextmanager
async def in_an_instant(page):
    """However slow the machine, no timer longer than the gap in a double tap runs out in here."""
    await page.evaluate(
        """gapMs => {
            const [start, held] = [setTimeout, []];
            window.setTimeout = (run, ms) => (ms > gapMs ? -held.push([run, ms]) : start(run, ms));
            window.letTimePass = () => {
                window.setTimeout = start;
                held.forEach(([run, ms]) => start(run, ms));
            };
        }""",
        DOUBLE_TAP_MS,
    )
    yield
    await page.evaluate("letTimePass()")


class Line:
    """Stands between a page and one of its server's routes. Previews pass untouched."""

    def __init__(self, page, port):
        self.sent = []
        self.replies = asyncio.Event()
        """Clear it to hold the replies back."""
        self.replies.set()
        self.lose_replies = False
        self._page, self._port = page, port

    @classmethod
    async def to(cls, page, port, path="/api/command"):
        line = cls(page, port)
        await page.route(f"**{path}", lambda route: line._relay(route, path))
        return line

    async def _relay(self, route, path):
        body = route.request.post_data_json
        if body.get("preview"):
            await route.continue_()
            return
        self.sent.append(body)
        headers = {"Authorization": route.request.headers.get("authorization", "")}
        response = await route.fetch(url=f"http://127.0.0.1:{self._port}{path}", headers=headers)
        await asyncio.wait_for(self.replies.wait(), PATIENCE_S)
        await (route.abort() if self.lose_replies else route.fulfill(response=response))


async def taps_taken(page):
    """Counts, from now on, the taps that reach any control. Returns a function that gives their labels."""
    await page.evaluate(
        """() => {
            window.tapped = [];
            addEventListener("click", ({target}) => {
                const control = target.closest("button, a, label");
                if (control) tapped.push(control.textContent);
            }, true);
        }"""
    )
    return lambda: page.evaluate("tapped")
