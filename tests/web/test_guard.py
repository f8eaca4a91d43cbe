import pytest

from kozel_table.web.guard import FREE_TRIES, TRIES_AN_HOUR_FOR_ALL, PinGuard
from kozel_table.web.replies import HttpRefusal


class Door:
    def __init__(self):
        self.now_s = 0.0
        self._guard = PinGuard("482913", lambda: self.now_s)

    def knock(self, pin, address="phone"):
        try:
            self._guard.check(address, f"Bearer {pin}")
        except HttpRefusal as refusal:
            return refusal.status
        return 200


def test_a_few_slips_of_the_finger_cost_nothing():
    door = Door()

    assert [door.knock("000000") for _ in range(FREE_TRIES - 1)] == [401] * (FREE_TRIES - 1)
    assert door.knock("482913") == 200


def test_a_guesser_must_wait_even_with_the_right_pin_and_others_need_not():
    door = Door()
    for guess in range(FREE_TRIES):
        door.knock(guess)

    assert door.knock("482913") == 429
    assert door.knock("482913", "another phone") == 200
    door.now_s += 16
    assert door.knock("482913") == 200


def test_a_day_of_guessing_from_one_address_tries_about_a_hundred_pins():
    door, tried = Door(), 0
    for door.now_s in range(0, 86_400, 5):
        tried += door.knock("000000") == 401

    assert 90 < tried < 110


def test_changing_address_does_not_help_a_guesser_or_lock_the_family_out():
    door = Door()
    door.knock("482913", "grandmother")

    answers = [door.knock("000000", f"address {n}") for n in range(1000)]

    assert answers.count(401) == TRIES_AN_HOUR_FOR_ALL
    assert door.knock("482913", "grandmother") == 200
    door.now_s += 3601
    assert door.knock("482913", "a new guest") == 200


@pytest.mark.parametrize("pin", ["", "48291", "4829130", "пин", "\udcff"])
def test_anything_but_the_pin_is_refused(pin):
    assert Door().knock(pin) == 401
