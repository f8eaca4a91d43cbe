"""Who may change things: holders of the PIN, and never another site's page."""

import functools
import hmac
import math
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from aiohttp import web
from aiohttp.typedefs import Handler

from kozel_table.web.replies import HttpRefusal

FREE_TRIES = 5
FIRST_WAIT_S = 15.0
LONGEST_WAIT_S = 900.0
FORGET_AFTER_S = 3600.0
TRIES_AN_HOUR_FOR_ALL = 60
_KNOWN_ADDRESSES = 256


@dataclass(slots=True)
class _Misses:
    count: int = 0
    until_s: float = 0.0


class PinGuard:
    """Slows guessing for each address, and for all strangers together, since an address is easy to change.

    An address that once gave the right PIN is spared the common limit, so that a guesser cannot lock the family out.
    While an address waits, the right PIN is refused too: otherwise the answer would still tell right from wrong.
    """

    def __init__(self, pin: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._pin = pin.encode()
        self._clock = clock
        self._misses: dict[str, _Misses] = {}
        self._all_misses_s: deque[float] = deque(maxlen=TRIES_AN_HOUR_FOR_ALL)
        self._known: deque[str] = deque(maxlen=_KNOWN_ADDRESSES)

    def check(self, address: str, authorization: str) -> None:
        scheme, _, given = authorization.partition(" ")
        if scheme.lower() != "bearer" or not given.strip():
            raise _unauthorized("pin-needed", "Send the table's PIN as `Authorization: Bearer <pin>`.", "Нужен PIN.")
        now_s = self._clock()
        wait_s = math.ceil(self._locked_until_s(address) - now_s)
        if wait_s > 0:
            en = f"Too many wrong PINs. Try again in {wait_s} s."
            ru = f"Слишком много неверных PIN. Повторите через {wait_s} с."
            raise HttpRefusal(429, "too-many-tries", en, ru, {"Retry-After": str(wait_s)})
        if not hmac.compare_digest(given.strip().encode(errors="replace"), self._pin):
            self._count_miss(address, now_s)
            raise _unauthorized(
                "wrong-pin", "Wrong PIN. Check it and try again.", "Неверный PIN. Проверьте и повторите."
            )
        if address not in self._known:
            self._known.append(address)

    def _locked_until_s(self, address: str) -> float:
        misses = self._misses.get(address)
        until_s = misses.until_s if misses else self._clock() - 1
        if address not in self._known and len(self._all_misses_s) == TRIES_AN_HOUR_FOR_ALL:
            return max(until_s, self._all_misses_s[0] + 3600)
        return until_s

    def _count_miss(self, address: str, now_s: float) -> None:
        self._misses = {key: old for key, old in self._misses.items() if now_s - old.until_s < FORGET_AFTER_S}
        misses = self._misses.setdefault(address, _Misses())
        misses.count += 1
        over = misses.count - FREE_TRIES
        misses.until_s = now_s + (min(FIRST_WAIT_S * 2 ** min(over, 10), LONGEST_WAIT_S) if over >= 0 else 0)
        self._all_misses_s.append(now_s)


def _unauthorized(code: str, en: str, ru: str) -> HttpRefusal:
    return HttpRefusal(401, code, en, ru, {"WWW-Authenticate": "Bearer"})


GUARD = web.AppKey("guard", PinGuard)


def needs_pin(handler: Handler) -> Handler:
    """Wraps a handler or a bound method: `app.router.add_post(path, needs_pin(self.handle))`."""

    @functools.wraps(handler)
    async def guarded(request: web.Request) -> web.StreamResponse:
        request.app[GUARD].check(request.remote or "", request.headers.get("Authorization", ""))
        return await handler(request)

    return guarded


def refuse_other_sites(request: web.Request) -> None:
    """Browsers name the page behind every POST. Programs name none, and pass."""
    origin = request.headers.get("Origin")
    if request.method in ("GET", "HEAD") or origin is None:
        return
    if origin.partition("://")[2].lower() != request.headers.get("Host", "").lower():
        en = "Commands from other sites' pages are refused. Open the table's own page."
        raise HttpRefusal(403, "other-site", en, "Команды с чужих сайтов не принимаются. Откройте страницу стола.")
