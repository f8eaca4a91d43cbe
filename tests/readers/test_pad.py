from kozel_drivers.pad import TAGS_REMEMBERED, Pad
from kozel_drivers.reader import Cause, ReaderFault, TagStats
from tests.readers.bench import ACE, KING


def test_a_dropout_counts_against_a_tag_but_being_played_again_does_not():
    pad = Pad(lambda _: None)
    for now_s, found in [(0.0, [ACE]), (0.1, []), (0.2, []), (0.3, [ACE]), (0.4, []), (60.0, [ACE])]:
        pad.scanned(now_s, found)

    assert pad.stats().tags == {ACE: TagStats(reads=3, misses=2, dropouts=1)}


def test_strange_tags_all_night_do_not_grow_memory_or_push_out_the_pack():
    pad = Pad(lambda _: None)
    for number in range(1000):
        pad.scanned(number / 10, [ACE, f"{number:08X}"])

    assert len(pad.stats().tags) == TAGS_REMEMBERED
    assert pad.stats().tags[ACE].reads == 1000
    assert round(pad.stats().scans_per_s) == 10


def test_a_lasting_fault_is_reported_once_and_ended_only_by_a_whole_scan():
    reports = []
    pad = Pad(reports.append)
    for now_s in range(5):
        pad.lost(now_s, ReaderFault(Cause.MISSING))
    pad.sighted(5, ACE)
    assert len(reports) == 1

    pad.scanned(6, [ACE, KING])
    assert reports[-1].tags == (ACE, KING)
    assert (pad.stats().ok, pad.stats().outages) == (True, 1)


def test_a_bad_wire_that_swings_between_silence_and_noise_is_one_outage():
    reports = []
    pad = Pad(reports.append)
    for now_s, cause in enumerate([Cause.GARBLED, Cause.SILENT] * 5 + [Cause.MISSING]):
        pad.lost(now_s, ReaderFault(cause))

    assert [report.cause for report in reports] == [Cause.GARBLED, Cause.MISSING]
