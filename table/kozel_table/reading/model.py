"""Every parameter of the model. Each is a chance, a rate or a time, and docs/reading.md says how they combine.

Those marked "at first" are only what is expected of strangers: `habits.py` replaces them with what this table does.
"""

from math import exp
from typing import NamedTuple


class Wait(NamedTuple):
    """A log-logistic wait. The lower `sharpness` is, the more often it is far from its median."""

    median_s: float
    sharpness: float

    def density(self, s: float) -> float:
        ratio: float = (s / self.median_s) ** self.sharpness
        return self.sharpness * ratio / (s * (1 + ratio) ** 2)

    def longer(self, s: float) -> float:
        ratio: float = (s / self.median_s) ** self.sharpness
        return 1 / (1 + ratio)


class Sequel(NamedTuple):
    """The chance that one appearance brings on another, and the median time that this takes."""

    chance: float
    median_s: float

    def rate(self, s: float) -> float:
        return self.chance * self.median_s / (self.median_s + s) ** 2 * exp(-s / SEQUEL_FADES_S)


# ---- How long a card stays on a pad. Each tuple gives the chances of the seven spans between these edges.
SPAN_EDGES_S = (0.11, 0.3, 0.6, 1.2, 2.6, 6.0)
PLAY_STAYS = (0.02, 0.14, 0.16, 0.09, 0.13, 0.23, 0.23)  # at first
TAKEN_BACK_STAYS = (0.005, 0.1, 0.2, 0.33, 0.33, 0.03, 0.005)
FLASH_STAYS = (0.53, 0.42, 0.05, 0.0, 0.0, 0.0, 0.0)
HOVER_STAYS = (0.0, 0.0, 0.25, 0.29, 0.29, 0.14, 0.03)
REST_STAYS = (0.0, 0.0, 0.02, 0.04, 0.09, 0.25, 0.6)
BESIDE_STAYS = (0.5, 0.38, 0.03, 0.02, 0.02, 0.02, 0.03)
DEALT_STAYS = (0.1, 0.12, 0.1, 0.1, 0.15, 0.18, 0.25)
PUT_DOWN_STAYS = (0.05, 0.15, 0.2, 0.2, 0.12, 0.05, 0.23)
ANYTHING_STAYS = (0.14, 0.2, 0.17, 0.15, 0.14, 0.12, 0.08)
DROPOUT_S = 0.9
"""A card that was put down may vanish for this long and still be the same appearance."""
BLINK_S = 0.08
"""The same for any card: one missed scan."""
PLAY_GATHERED, PILE_GATHERED, HAND_GATHERED = 0.65, 0.3, 0.04
"""A card that lay leaves its pad together with one on another: a play, a card of a pile, a card in a hand."""
TOGETHER_S = 0.45

# ---- When the next card comes.
ANSWER_S = 2.0  # at first
"""The median time from one card of a trick to the next."""
GATHERING_S, GATHERING_ANSWERS = 2.5, 2.0
"""What a lead takes on top of that: in seconds, or at a fast table as a multiple of it."""
TEMPO_SHARPNESS, WHOLE_TRICK_SHARPNESS = 2.2, 5.0
"""The second is for a wait that spans a whole trick. Five waits in a row are hardly ever all short."""
TEMPO_MEMORY = 10
"""How many plays the tempo is averaged over."""
SAME_PLAY = Wait(0.6, 2.5)
LATE_CARD, LATER_CARD, LAST_CARD_LATE = Wait(0.9, 2.2), Wait(1.4, 2.2), Wait(1.0, 4.0)
"""After a card that overtook it; when its play is missed, and several have; and once the deal is played out."""
BREAK_CHANCE, BREAK = 0.004, Wait(120.0, 1.0)
"""Play stops for tea."""
HANDS_ON_PADS, HANDS_ON_PADS_MID_TRICK = 0.25, 0.1
"""The hands wait on the pads meanwhile. In the middle of a trick, those are taken up by its cards."""
FIRST_HAND_DOWN, NEXT_HAND_DOWN = Wait(5.0, 2.5), Sequel(0.9, 3.0)
HAND_UNREAD, HAND_MOVED = Wait(4.0, 2.0), 0.2
"""How long a pad that holds a hand reads nothing; and the chance that it was taken off, and yet the break goes on."""
HANDS_UP = Wait(4.0, 2.0)
"""From the last hand's being picked up to the next play."""
HAND_ON_A_PLAY, PLAYED_IN_A_HAND = 0.3, 0.003
"""A pad shows a played card among those of its hand: one that lay there, or any other."""
IN_A_PILE_PER_S = 0.3
"""A given card of such a hand comes back."""
UNTIMED_PER_S = 0.2
"""In place of a wait's density, where the readers were out and its length is unknown."""
NEXT_DEAL = Wait(60.0, 3.0)
LONGEST_WAIT_S = 300.0
"""Waiting for longer than this says nothing more."""
CLOCK_S = 0.1
"""Added to every wait, since readers cannot time cards more finely."""

# ---- What can happen to a play.
UNREAD = 0.015  # at first
ON_ANOTHER_PAD = 1.5e-4  # at first
"""It is read on a given other seat's pad instead of its own."""
LATE, LEAST_LATE = 0.025, 0.003  # at first
"""It is read after the next seat's. The second holds at a table where that has never happened."""
LATER = 0.35
"""A card that is late lets one more go first."""
LATE_PAST_A_LEAD, LED_EARLY = 0.5, 0.5
"""Against `LATE`, a card is read after the next trick's lead; and that is because the leader did not wait for it."""
ALSO_LATE = 0.2
"""So is the next seat's, since it was one card that came early."""
LAST_CARDS_AT_ONCE, AT_ONCE = 0.1, Wait(0.45, 3.0)
"""With no choice left nobody waits for his turn, and a card comes this soon after the trick's first."""
UNREAD_WHILE_OUT, UNREAD_WHILE_OFF = 0.5, 0.8
"""Its reader was out during the trick; all four were, as in a power cut."""
TRICK_UNSEEN = 0.001
"""All four cards of a trick go straight to the middle."""
LAST_TRICK_UNSEEN, FIRST_TRICK_UNSEEN, FIRST_TRICK_WHILE_OFF = 0.003, 0.01, 0.3
"""The same for the last trick, and for the first, which stray cards can hide too; and if the table was off."""
TAKEN_BACK = 0.008
TRICK_TAKEN_BACK = 0.001
"""Two or more cards of a trick go back into the hands, as after a wrong lead, and it is led again."""
MISREAD = 1e-3
"""What passed for a play in an earlier trick was none. That shows when the card is played after all."""
LIFTED_EARLY = 0.15
"""A card that lay is lifted before its trick is whole."""
LEFT_LYING = 0.4  # at first
"""A seat answers while its card of the trick before still lies on its pad."""
UNREAD_TAKES_TRICK = 0.35
DEAD_AFTER_S = 20.0
"""A reader that is out for this long is given up on, and its neighbours' pads stand in for it."""

# ---- Which card is played.
OFFENCE = 0.006
"""For each play that could be one."""
OFFENCE_AGAIN = 0.05
"""A seat that has failed to follow a suit fails again, to hide it."""
WRONG_LEAD = 0.0005
ANOTHER_CARD = 0.25
"""A lead that may have one more card does."""
MISSCANNED = 1e-4
"""A seat plays a card that it did not scan."""
SEEN_AT_HOME, SEEN_ELSEWHERE = 0.8, 0.03
"""An unplayed card that a pad has seen is in the hand of that pad's seat, or of one given other seat."""

# ---- How deals begin and end.
LEAD_PASSES_ON = 0.98  # at first
LEAD_LOST_TRACK_OF = 0.2
"""The table is wrong about whose turn it is: after a deal that it is unsure of, or after it has been off."""
SPOKEN_BOAST = 0.02  # at first
SPOKEN_WHEN_SCANNED = 1e-4
FACE_UP_BOAST = 0.5  # at first
"""A plain card that lay by itself on the leader's pad was dealt face up."""
PICKING_UP_S = 4.0
"""The first lead comes no sooner than this after such a card, since the rest have yet to be dealt and picked up."""
SIX_TO_LEAD = Wait(8.0, 2.8)
STRAY_SIX_PER_S = 1e-6
SIX_ELSEWHERE = 0.02
SIX_AFTER_LEAD = 0.02
SIX_IN_A_PILE, SIX_BEFORE_ANOTHER = 1e-4, 1e-4
"""It is the boast, though it came with other cards or another six followed it."""
BOAST = 0.3
SIX_WHILE_OFF, OPENING_S = 0.3, 30.0
"""A six went unseen, if the table was off within this time of the first trick."""
SIX_CHANGED_WHILE_OFF = 0.01
"""For a given other one."""
READY_TO_LEAD = Wait(10.0, 1.5)
"""From a boast, or the last card scanned, to the first lead."""
LEAD_BESIDE_A_PILE = 0.2
"""A deal begins while a given pad still holds a pile."""
NEXT_TAP_S = 2.0
"""From one card that is scanned to the next, at most."""
UNSCANNED = 0.01
"""Hands should have been scanned, and were not."""
THROWN_IN_WHEN_SETTLED, THROWN_IN_WHEN_WON, THROWN_IN, THROWN_IN_MID_TRICK = 0.06, 0.02, 0.003, 0.0002
RESUMED = 0.05
"""A deal that seemed to be thrown in goes on after all."""
PLAYED_ON = 0.1
"""People go on with a deal that the rules, or they themselves, have ended."""
PLAYING_ON_STOPS = 0.25
CATCH_TAKEN_BACK = 0.02
"""The card that made a catch goes back into the hand, however long it lay, or had never left it."""
OTHER_GAME = 0.002
OTHER_GAME_NEXT_SEAT, OTHER_GAME_KNOWN_AFTER = (0.03, 0.6, 0.12, 0.25), 5
"""The same seat plays again, the one on its left, its partner, the one on its right. After so many cards the game's own
order counts for as much, since it may be one for two players, or a patience."""
OTHER_GAME_STOPS, LAYING_OUT_STOPS = 0.03, 0.1
"""After a card. The second is for one of the first, which may only have been drawn, or laid out to make a point."""
OTHER_GAME_PLAY = Wait(2.5, 2.0)
HIGHEST_TAKES = 0.7
"""In another game of tricks, the highest card of the suit led takes it. That game may have trumps, or other ranks."""
SPARE_IN_A_GAP = 0.001
"""A seat's card goes unread in Kozel, and a spare card strays onto its pad. In another game that would be its play."""
SLOW_DEALING, LEADER_DEALT_FIRST = 0.004, 0.7  # at first
"""Cards are dealt onto the pads at the pace of play; and the first goes to the seat that is to lead."""
DEALER_DISTRACTED = 0.2
"""A card comes as it would in a game, and not at the dealer's pace."""
SLOWLY_DEALT, SLOWLY_DEALT_NEXT_SEAT, SLOW_DEALING_STOPS = Wait(1.6, 3.0), (0.01, 0.88, 0.1, 0.01), 0.02
"""The wait for its second card, where each card goes, as for another game, and that it breaks off after a card."""
DEALT_PICKED_UP = 0.03
"""A card of it is taken off its pad at once, or swept up with those of other pads as a trick is."""
SPARE_IN_PLAY_PER_S = 2e-5
"""In a deal of Kozel, a given spare card first turns up on a given pad."""

# ---- Appearances that are no plays.
FLASH_PER_S, HOVER_PER_S, REST_PER_S = 0.003, 0.0012, 0.00005  # at first
"""How often a seat's pad sees its hand: for an instant, for a moment, or put down."""
HELD_BETWEEN_DEALS = 0.3
"""For this share of the time between deals, the next hands are held already."""
BUSY_BEFORE_A_DEAL, BUSY_IN_A_DEAL = 0.01, 0.001
"""A busy spell begins: hands keep coming over the pads, whatever has been learnt, and a crowd of cards says nothing."""
BUSY_GOES_ON = 0.99
BUSY_FLASH_PER_S, BUSY_HOVER_PER_S = 0.1, 0.05
BUSY_ON_TURN = 0.75
"""In a busy spell, a hand that is seen is that of the seat to play, who is choosing a card."""
BUSY_BEFORE_A_LEAD_S = 8.0
"""Between deals a busy spell lasts about this long, since those who hold their cards soon play."""
LONGEST_LULL_S = 5.0
"""A longer one says no more against a busy spell, which may just have ended."""
HAND_DOWN_TEACHES = 0.5
"""A hand that goes down for a break counts as so much of one at every seat, since people stop together."""
HAND_IN_A_BREAK = 0.3
"""How often a hand is seen while play has stopped, against in play, unless it waits on its pad."""
PLAYED_CARD_PER_S = 0.03
"""In a deal, some played card turns up on some pad."""
IDLE_CARD_PER_S = 0.03
"""Between deals, some card does."""
AS_IF_IDLE = 0.2
"""With a hand that is over its pad, people do in a deal this much of what they do between deals."""
SEQUEL_FADES_S = 12.0
RUN_ENDS = 0.35
"""Between deals, a card brings on no other. Each run of cards pays this once, as it begins."""
AGAIN = Sequel(0.1, 2.0)  # at first
"""The same card on the same pad."""
RESTLESS = Sequel(0.8, 2.0)
"""The same, once it has come back before."""
PILE_RETURNS, PILE_GONE_S = Sequel(0.01, 2.0), 1.8
"""The same, for a card of a pile, once the pad has been empty for that long."""
BESIDE = Sequel(0.1, 0.2)
"""A neighbour's reader catches it too."""
MOVED = Sequel(0.3, 1.5)
"""It is dragged onto another pad."""
CARRIED, CARRIED_S = Sequel(0.06, 1.5), 2.5
"""An unplayed card that has passed over one pad passes over another; and how long it may be on its way to its own."""
PILE = Sequel(0.7, 0.5)
"""Another card on the same pad."""
PILE_KNOWN_S = 4.0
"""Between deals, a pile that has shown nothing new for this long is half as likely to."""
PILE_VISITS, PILE_MISSED = 7, 4.0
"""A card that has come back so often lies in a pile, and keeps its pace until the piles miss so many turns."""
PILE_MISSED_BESIDE_ONE = 8.0
"""Or so many, while one of their cards lies on its pad: it may have been played."""
IN_A_CROWD = 0.3
"""A pad that has just shown three cards shows yet another unplayed one: in a deal, against between deals."""
FROM_THE_CROWD = 0.2
"""A card that has just lain among them is played there."""
ANYWHERE = Sequel(0.2, 2.0)
"""Between deals, another card on any pad."""
DEALING_CHANCE, DEALING = 0.25, Wait(0.55, 2.8)
"""Between deals, a card on the next pad."""
DEALING_GOES_ON, DEALING_SHARPNESS, SLOWEST_DEALING_S = 0.7, 4.0, 2.0
DEALT_WITHIN_S = 0.9
"""The next card is nearly always dealt by then."""
DEALT_BACKWARDS, QUICKEST_BACKWARDS_S = 0.1, 0.4
"""Against the order of play. Quicker cards that way round are hands thrown in, or a trick read out of order."""
DEALT_UNREAD = 0.15
"""A card that is dealt misses its pad."""
ALL_AT_ONCE_CHANCE, ALL_AT_ONCE_S = 0.25, 0.1
"""A card on any other pad straight away: just after a deal hands are thrown in, and before one they may be scanned."""
AT_ONCE_WHEN_IDLE = 0.1
"""Against that, at any other time between deals, as when cards are swept together."""
NOTICING_S = 1.0
"""People hold their cards for at least this long after the rules have ended a deal."""
HAND_THROWN = Sequel(0.3, 2.0)
"""A deal has stopped short, and a given pad gets one of the cards that were left in the hands."""
SHUFFLING_S = 8.0
"""Nobody deals sooner than this after a deal."""
LAID_OUT_AGAIN_CHANCE, LAID_OUT_AGAIN = 0.7, Wait(1.5, 1.5)
"""The card that came next when they were played comes next again."""
COUNTED_BY_MISTAKE = 0.01
"""A card that is counted with a bank is not of it."""

# ---- What is sure enough.
TO_LIGHT = 0.05
TO_EXPECT_PILES = ((2, 1e-3), (4, 1e-5))
"""On so many pads. Hands that are leafed through in play can look like piles on two or three."""
TO_SHOW, TO_SHOW_A_TAP = 0.998, 0.999
"""The second is for a card that did not lie on its pad, as most that are only glimpsed do not."""
TO_SHOW_LATE, LATE_AFTER_S = 0.9999, 7.0
"""For a card that has been in doubt for so long, and for four more plays. By then the search has dropped accounts that
doubt it. Not for a deal's first cards, which often wait that long."""
TO_SHOW_WHEN_OVER = 0.9
"""For a card of an unsure deal that was not shown in play. It may be a glimpse of the next hands."""
NEXT_GLIMPSE_S = 0.45
"""A tap also waits for this long, in which another card of a hand would mostly have followed it."""
TO_ACCUSE = 0.999
TO_SCORE = 0.99
TO_GO_ON_IN_DOUBT = 0.9
"""To take up again a deal that was scored with a question. A sure one needs `TO_SCORE`."""
TO_WITHDRAW_A_CATCH = 0.5
"""Play has gone on as if its card had been taken back. To wait for more would leave too much to read again."""
TO_PENALISE = 0.95
"""An offence that is asked about counts until somebody answers."""
BENEFIT_OF_DOUBT = 0.2
"""If a spoken boast with no offence is this likely, it stands in place of the penalty until somebody answers."""
TO_BE_SURE = 0.95
TO_KEEP_SHOWING = 0.15
"""What has been shown stays until it is less likely than this, so that pages do not flicker."""
SETTLED_AFTER_S, LAST_CARD_WITHIN_S = 45.0, 15.0
"""A deal that no card could change is scored after this much silence; sooner if its last trick has been gathered."""
TO_PLACE = 0.8
"""To name an unread card, and to be sure of the trump and of where the other cards belong."""
TO_HOLD = 0.9
"""Likely enough to wait for: a card that is not shown yet."""
TO_TRUST_THE_LEAD, PASSES_TO_KNOW = 0.9, 2
"""It passes on so regularly that a seat which is passed over points to a deal that was missed. If no card of that deal
was seen, the lead must have passed on more than so many times."""
CARDS_BY_LUCK, LUCK_FOR_A_CARD, LEAST_LUCK = 12, 1 / 3, 0.002
"""Noise can pass for so many plays, and for each one more with this chance. A longer deal is asked about even if noise
explains it better, since people then have habits that the model lacks. The third is the least chance at which it is
scored, and at which a short one that the rules may have ended is asked about."""
IN_ORDER_BY_LUCK, OUT_OF_ORDER = 3e-4, 0.03
"""Cards whose bare order a shuffle would give with less than the first chance, against the rules, were a deal.
The second is the chance of a stray card among them."""
SORTED_SHARE, RUN_OVER_S = 0.7, 30.0
"""They were none if a card follows one of its suit more often than this. A pause of that length ends them."""
UNSAMPLED = 0.15
"""Where only a sample of the ways to fill the gaps is tried, one way alone misses this much of what else could be."""
TO_GIVE_UP = 0.999
"""A deal that is not settled has been thrown in, and has not stopped for tea."""
LEFT_AFTER_S = 1800.0
"""The pads have been still for so long that the evening may be over, and whatever is open is asked about."""
