"""Events are the difference between the match as it was last told and as it is now."""

from collections.abc import Iterator

from kozel_engine import seat_after
from kozel_table.inputs import Json

_NO_DEAL: Json = {"tricks": [], "offences": [], "catch": None, "end": "open"}


def news(old: Json, new: Json, why: str) -> Iterator[Json]:
    """`why` says what made the difference: "reading", or a command's verb."""
    same_match = old["id"] == new["id"]
    before, after = old["deals"] if same_match else [], new["deals"]
    if new["boast"] and new["boast"]["suit"] != (old["boast"] or {}).get("suit"):
        yield {"type": "boast", **new["boast"]}
    # Only a won match gives way to the next by itself. One that comes back has been told before.
    if not same_match and (not old["winner"] or (why in ("undo", "redo") and after)):
        yield {"type": "corrected", "deal": None, "why": why}
        return
    for index in range(max(len(before), len(after))):
        was, now = (deals[index] if index < len(deals) else _NO_DEAL for deals in (before, after))
        if was is not now and was != now:
            yield from _deal_news(was, now, index + 1, new, why)
    if new["winner"] and (not same_match or new["winner"] != old["winner"]):
        yield {"type": "match", "id": new["id"], "winner": new["winner"], "pairs": new["pairs"]}
    asked = {question["id"] for question in old["questions"]}
    yield from (
        {"type": "question", "id": q["id"], "deal": q["deal"]} for q in new["questions"] if q["id"] not in asked
    )


def _plays(deal: Json) -> dict[tuple[int, int], list[str]]:
    return {
        (number, seat_after(trick["leader"], position)): cards
        for number, trick in enumerate(deal["tricks"], 1)
        for position, cards in enumerate(trick["plays"])
        if None not in cards
    }


def _accusations(deal: Json) -> dict[tuple[str, int, int], Json]:
    standing = (each for each in deal["offences"] if each.get("sure", True) and not each["waived"])
    return {(each["kind"], each["seat"], each["trick"]): each for each in standing}


def _catchers(deal: Json) -> str | None:
    team: str | None = deal["catch"] if deal.get("catch_sure", True) else None
    return team


def _deal_news(was: Json, now: Json, number: int, match: Json, why: str) -> Iterator[Json]:
    old_plays, plays, accused = _plays(was), _plays(now), _accusations(was)
    taken_back = any(plays.get(at, [])[: len(cards)] != cards for at, cards in old_plays.items())
    if taken_back or was["end"] != "open" or accused.keys() - _accusations(now).keys():
        yield {"type": "corrected", "deal": number, "why": why}
    for trick_number, trick in enumerate(now["tricks"], 1):
        for position in range(len(trick["plays"])):
            at = (trick_number, seat_after(trick["leader"], position))
            if at in plays and plays[at] != old_plays.get(at):
                yield {"type": "play", "seat": at[1], "cards": plays[at], "deal": number, "trick": trick_number}
        told = was["tricks"][trick_number - 1]["winner"] if trick_number <= len(was["tricks"]) else None
        if trick["winner"] not in (None, told):
            taken = {"winner": trick["winner"], "points": trick["points"]}
            yield {"type": "trick", "deal": number, "trick": trick_number, **taken}
    for key, offence in _accusations(now).items():
        if key not in accused:
            yield {"type": "offence", "deal": number} | {
                k: offence[k] for k in ("kind", "seat", "trick", "proof", "text")
            }
    if _catchers(now) not in (None, _catchers(was)):
        yield {"type": "catch", "team": now["catch"], "deal": number}
    if now["end"] != "open" and any(now[key] != was.get(key) for key in ("end", "pairs", "points", "sure")):
        result = {key: now[key] for key in ("end", "pairs", "points", "sure")}
        yield {"type": "deal", "deal": number, **result, "total": match["pairs"]}
