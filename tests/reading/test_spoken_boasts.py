"""A boast that nothing shows is only weighed once a trick is taken, but may matter sooner."""

from tests.support.table import Table


def table_that_speaks_its_boasts(**switches):
    table = Table(strangers=True, **switches)
    table.game._scorer.deal.habits().spoken.add(3, 10, 10)
    return table


def test_the_next_lead_shows_a_trump_that_took_the_first_trick():
    table = table_that_speaks_its_boasts()
    table.play("1: AH 10H 7H 8S", "4: AD 10D 7D 8D", "4: KD 9D 7S 9S")

    assert (table.deal["trump"], table.told("offence")) == ("S", [])


def test_a_first_lead_may_join_a_jack_to_a_card_of_the_spoken_trump():
    table = table_that_speaks_its_boasts(lead="suit")
    table.play("1: JC+AS 10S+7S 8S+9S KS+JD", "1: AH 10H 7H 8H", "1: AD 10D 7D 8D")

    assert (table.deal["trump"], table.lines[0]) == ("S", "1: JC+AS 10S+7S 8S+9S KS+JD")


def test_a_catch_in_the_first_trick_leaves_the_trump_open_but_asks_nothing():
    table = table_that_speaks_its_boasts()
    table.play_deal(("1: AH 10H QC 7C",))
    table.wait(60)

    assert (table.deal["end"], table.deal["sure"], table.state["questions"]) == ("catch", False, [])
