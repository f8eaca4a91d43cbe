"""The hands that people have tapped onto their pads before a deal."""

from collections.abc import Collection, Sequence

from kozel_table.reading import model
from kozel_table.reading.pads import TWIN_S, Appearance
from kozel_table.reading.premise import Hands


def tapped(sightings: Sequence[Appearance], seats: Collection[int], size: int, now_t: float) -> Hands:
    """Each card is with the seat that tapped it last, unless it only strayed there and the hands' sizes show that."""
    last: dict[str, Appearance] = {}
    for seen in sightings:
        twin = last.get(seen.card)
        if not (twin and seen.start_t - twin.start_t < TWIN_S and seen.length_s(now_t) < twin.length_s(now_t)):
            last[seen.card] = seen

    def hand(seat: int) -> list[Appearance]:
        return [seen for seen in last.values() if seen.seat == seat]

    for seat in sorted(seats):
        if 0 < len(own := hand(seat)) < size:
            # What its pad saw before the scanning began may be of the last deal's banks.
            began_t = min(seen.start_t for seen in own) - model.NEXT_TAP_S * (size - len(own))
            its = (seen for seen in sightings if seen.seat == seat and seen.start_t > began_t)
            strays = {seen.card: seen for seen in its if len(hand(last[seen.card].seat)) > size}
            last |= strays if len(own) + len(strays) == size else {}
    return tuple((seat, tuple(seen.card for seen in hand(seat))) for seat in sorted(seats))


def known(hands: Hands, size: int) -> Hands:
    """Won cards that are counted over a pad can look like one hand or two, but not like three."""
    whole = tuple(each for each in hands if len(each[1]) == size)
    return whole if len(whole) >= min(3, len(hands)) else ()
