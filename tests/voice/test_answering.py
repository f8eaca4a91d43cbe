"""Every kind of question can be settled by yes and no, and a reply never counts for words that nobody heard."""

import asyncio
from dataclasses import replace

import pytest

from kozel_engine import DealFacts, Misdeal, Rules, ThrownIn
from kozel_table.game.questions import entry_for
from kozel_table.game.sheet import Sheet
from kozel_table.messages.commands import Answer
from kozel_table.messages.state import Entry
from kozel_table.reading import Outcome
from kozel_table.voice import SpeechFailed, phrases
from kozel_table.voice.dialogue import LISTENS_S
from kozel_table.voice.offers import Offer, first_offer
from kozel_table.voice.plain import plain_words
from tests.support.table import CLEAN, REVOKED, TAGS, facts_of, passed_on
from tests.support.virtual.loop import in_virtual_time
from tests.voice.people import NAMES, UNSEEN_PROOF, deal, lately, reply, speaking, tell

ASKED = "Did Anna play the eight of hearts in trick 2? Yes or no?"
PLAIN = Rules(boasting=False)
FACTS = facts_of(CLEAN)


async def doubtful_deal(table):
    await deal(table, CLEAN)
    lately(table)
    await deal(table, passed_on(UNSEEN_PROOF))


def offers(outcome, language="en"):
    """All that people hear who go on saying no, and what comes of it."""
    sheet = Sheet("id", "next", Rules(), (entry_for(Rules(), outcome),), tuple(NAMES[language]))
    then, heard = first_offer(sheet.view.questions[0]), []
    while isinstance(then, Offer):
        heard.append(plain_words(then.text, language))
        then = then.no
    return heard, then.choice if isinstance(then, Answer) else then


def test_a_doubted_offence_is_only_asked_about_and_no_clears_the_player():
    doubted = frozenset({(4, 1)})
    outcome = Outcome(replace(facts_of(REVOKED), waived=doubted), 0.0, doubted_offences=doubted)

    (heard,), choice = offers(outcome)

    assert heard.startswith("I may have misread. Was it so? In the first trick, Gleb played the eight of spades")
    assert choice == "2"


def test_a_boast_is_asked_suit_by_suit():
    rivals = tuple(replace(FACTS, trump=suit, boaster=1) for suit in "HS")

    assert offers(Outcome(FACTS, 0.0, pairs_in_doubt=True, rivals=rivals), "ru") == (
        ["Анна хвалится в этом кону? Червы?", "Анна хвалится в этом кону? Пики?"],
        "1",
    )


def test_the_tables_guesses_come_before_any_result_and_no_alone_changes_nothing():
    heard, then = offers(Outcome(FACTS, 0.0, pairs_in_doubt=True, rivals=(facts_of(REVOKED),)), "ru")

    assert heard == [
        "Часть карт не прочитана. Чей это кон? Анна и Вера: одна пара. Верно?",
        "Анна и Вера: 3 пары. Верно?",
        "Кон выиграли Анна и Вера?",
        "Кон выиграли Борис и Глеб?",
        "По шестьдесят, яйца?",
    ]
    assert then is None


def test_a_deal_that_was_thrown_in_can_be_called_a_misdeal_or_a_claim():
    heard, _ = offers(Outcome(replace(facts_of(CLEAN[:2]), ending=ThrownIn()), 0.0))

    assert heard[:2] == [
        "How did this deal end? It was a misdeal. Is that right?",
        "Anna and Vera took the rest. Is that right?",
    ]


def test_to_strike_a_deal_out_is_offered_last():
    heard, _ = offers(Outcome(DealFacts(1), 0.0))

    assert heard[0].endswith("What was the result? Did Anna and Vera win the deal?")
    assert heard[-1] == "There was no such deal. Is that right?"


@in_virtual_time
async def test_yes_settles_the_question_and_undo_asks_it_again(tmp_path):
    async with speaking(tmp_path, rules=PLAIN) as table:
        await doubtful_deal(table)
        assert lately(table) == f"The score is 1 all. {ASKED}"

        said = await reply(table, "yes")
        assert said.startswith("Noted. An offence.") and said.endswith("Boris and Gleb lead, 3 to 1.")
        assert await reply(table, "yes") == "Boris and Gleb lead, 3 to 1."

        await tell(table, "undo")
        assert lately(table).endswith(ASKED)
        table.lights.press("answer-no")
        await asyncio.sleep(2)
        assert (lately(table), table.state["questions"], table.state["pairs"]["B"]) == ("Noted.", [], 1)


@pytest.mark.parametrize("why", ["too late", "too soon", "not heard", "restarted"])
@in_virtual_time
async def test_a_yes_to_what_was_not_just_heard_only_asks_again(tmp_path, why):
    async with speaking(tmp_path, rules=PLAIN) as table:
        table.speaker.error = SpeechFailed("", "") if why == "not heard" else None
        await doubtful_deal(table)
        table.speaker.error = None
        if why == "restarted":
            await table.restart()
        elif why != "not heard":
            await asyncio.sleep(LISTENS_S)
        if why == "too soon":
            table.speaker.takes_s = 4
            table.lights.press("answer-no")

        assert (await reply(table, "yes", then_s=20)).endswith(ASKED)
        assert (len(table.state["questions"]), table.told("offence")) == (1, [])


@in_virtual_time
async def test_any_result_can_be_given_with_the_no_card_shown_in_quick_succession(tmp_path):
    async with speaking(tmp_path, rules=PLAIN) as table:
        await deal(table, CLEAN[:3])
        await deal(table, passed_on(CLEAN))
        said = await reply(table, "no")
        for _ in range(8):
            if "Did Boris and Gleb win the deal?" not in said:
                said = await reply(table, "no", then_s=2.5)
                assert said.endswith("Yes or no?")

        assert await reply(table, "yes") == "One pair? Yes or no?"
        assert await reply(table, "no") == "2 pairs? Yes or no?"
        assert (await reply(table, "yes")).endswith("Boris and Gleb lead, 3 to 0.")
        assert table.state["questions"] == []


@in_virtual_time
async def test_a_yes_card_left_on_a_weak_pad_agrees_to_nothing(tmp_path):
    async with speaking(tmp_path, rules=PLAIN) as table:
        await doubtful_deal(table)
        await asyncio.sleep(LISTENS_S)
        for _ in range(5):
            await table.lay(2, TAGS["answer-yes"], 6)
            table.show(2, [])
            await asyncio.sleep(3)

        assert (len(table.told("reply")), len(table.state["questions"])) == (1, 1)


@in_virtual_time
async def test_a_seat_that_never_uses_its_pad_is_asked_kindly_and_once(tmp_path):
    async with speaking(tmp_path, "ru", rules=PLAIN, strangers=True) as table:
        hidden = {trick.plays[(2 - trick.leader) % 4][0] for trick in FACTS.tricks}
        for line in CLEAN * 2:
            leader, *cards = line.replace(":", " ").split()
            await table.play(" ".join([leader, *("_" if card in hidden else card for card in cards)]))
            await asyncio.sleep(40 if line == CLEAN[-1] else 0)

        assert lately(table).count("Борис, я не вижу ваших карт. Кладите их, пожалуйста, на своё место.") == 1


@pytest.mark.parametrize(("sure", "words"), [(True, "A misdeal."), (False, "The table could not follow this deal.")])
def test_with_no_question_open_only_a_misdeal_is_called_one(sure, words):
    sheet = Sheet("id", "next", Rules(), (Entry(DealFacts(1, ending=Misdeal(), sure=sure)),))

    assert phrases.deal(sheet.view, "id", 1, again=False).en == words
