import argparse
import math
import os
import random
import time
from dataclasses import dataclass

from benchmarks.machine import noting_stolen_time
from benchmarks.speed import measure
from benchmarks.speed.peers import PEERS
from benchmarks.speed.table import STORED_MATCHES, whole_table

CONDITIONS = {
    "undisturbed": ("calm", "calm"),
    "downloading": ("calm", "download"),
    "disk stalls": ("stall", "calm"),
    "thinking": ("think", "analyse"),
}
"""The orders for the daemon and for the phone."""
DISTURBANCES = {
    "stall": "commits stalled",
    "fetched": "downloads",
    "chose": "plays chosen by the bot",
    "analysed": "deals analysed by the coach",
}


@dataclass(frozen=True)
class Spread:
    median_ms: float
    p99_ms: float
    count: int

    @classmethod
    def of(cls, times_s):
        ordered = sorted(times_s)
        return cls(*(ordered[math.ceil(len(ordered) * share) - 1] * 1000 for share in (0.5, 0.99)), len(ordered))

    def __str__(self):
        return f"median {self.median_ms:5.1f} ms, p99 {self.p99_ms:5.1f} ms, of {self.count}"


def show(label, figure, target="", met=None):
    verdict = "" if met is None else f"{'met   ' if met else 'MISSED'} {target}"
    print(f"  {label:<34}{figure!s:<46}{verdict or target}".rstrip(), flush=True)


def show_taps(label, taps, share):
    read, count = taps
    show(label, f"{read} of {count}", f"{share:.1%}", read >= share * count)


def run_peers(size):
    print("Card placed to UID, one reader and nothing else")
    spreads = {}
    for name, peer in PEERS.items():
        spreads[name] = Spread.of(measure.peer_reads(name, 30 * size))
        show(peer.label, spreads[name], "several tags and removals" if peer.several else "one tag")
    return spreads


def compare(light, peers):
    fastest = min(peers.values(), key=lambda spread: spread.median_ms)
    show("card placed to seat light", light)
    for label, ratio, most in (
        ("  by the fastest read, median", light.median_ms / fastest.median_ms, 1.15),
        ("  by the fastest read, p99", light.p99_ms / fastest.p99_ms, 1.5),
    ):
        show(label, f"{ratio:.2f} times", f"at most {most}", ratio <= most)
    for name, peer in PEERS.items():
        if peer.several:
            ahead_ms = peers[name].median_ms - light.median_ms
            show(f"  lead over {name}", f"{ahead_ms:+.1f} ms", "ahead", ahead_ms > 0)


def run_play(table, peers, size):
    chance = random.Random(2)
    leaders = (deal % 4 + 1 for deal in range(len(CONDITIONS) * size))
    for name in each_condition(table, "in play"):
        cpu = []
        with measure.cpu_share(table.daemon, cpu):
            played = measure.play_deals(table, chance, [next(leaders) for _ in range(size)])
        compare(Spread.of(played.light_s), peers)
        seen = Spread.of(played.seen_after_light_s)
        show("light to `seen` at a subscriber", seen, "5 ms at p99", seen.p99_ms <= 5)
        if CONDITIONS[name][1] == "calm":
            show("CPU", f"{cpu[0]:.1%} of one core", "under 10%", cpu[0] < 0.1)


def run_taps(table, size):
    for _ in each_condition(table, "taps on all four pads"):
        show_taps("60 ms, on an empty pad", measure.taps(table, 0.06, 100 * size), 0.999)
        show_taps("100 ms, beside a lying card", measure.taps(table, 0.1, 32 * size, beside=True), 0.99)


def each_condition(table, what):
    for name, (for_daemon, for_phone) in CONDITIONS.items():
        print(f"\nThe whole daemon, {what}: {name}")
        table.daemon.order(for_daemon)
        table.phone.order(for_phone)
        since_s = time.monotonic()
        yield name
        for kind, label in DISTURBANCES.items():
            if count := sum(at_s >= since_s for at_s, _ in table.daemon.said[kind] + table.phone.said[kind]):
                show(label, count)
    table.daemon.order("calm")
    table.phone.order("calm")


def run_idle(table, size):
    print("\nThe whole daemon, idle, with six buttons and a buzzer")
    time.sleep(1)
    cpu, seconds, before_s = [], 5 * size, table.pads[1].field_time_s
    with measure.cpu_share(table.daemon, cpu):
        time.sleep(seconds)
    on = (table.pads[1].field_time_s - before_s) / seconds
    show("CPU", f"{cpu[0]:.1%} of one core", "under 2%", cpu[0] < 0.02)
    show("antenna on", f"{on:.0%} of the time", "resting", on < 0.5)
    show_taps("120 ms taps", measure.taps(table, 0.12, 32 * size, strangers=True), 1)


def run_faults(table):
    print("\nThe whole daemon, a reader's fault until it is on MQTT")
    for name, (out_s, back_s) in measure.faults(table).items():
        show(name, f"out after {out_s:.2f} s, back after {back_s:.2f} s", "1 s and 2 s", out_s < 1 and back_s < 2)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description="The daemon beside its peers.")
    parser.add_argument("--size", type=int, default=1, help="multiplies every sample; 10 is enough to show 99.9%%")
    parser.add_argument("--idle", action="store_true", help="measures only the idle table")
    options = parser.parse_args()
    size = max(1, options.size)
    if os.getloadavg()[0] > 1:
        print(f"This machine is busy (load {os.getloadavg()[0]:.1f}), which will spoil the times and the taps.\n")
    peers = {} if options.idle else run_peers(size)
    with whole_table() as table:
        run_idle(table, size)
        if options.idle:
            return
        run_play(table, peers, size)
        run_taps(table, size)
        run_faults(table)
        memory_mb = measure.peak_memory_mb(table.daemon)
        print(f"\nThe whole daemon, over all of this, with {STORED_MATCHES} matches stored")
        show("peak memory", f"{memory_mb:.0f} MB", "under 70 MB", memory_mb < 70)


if __name__ == "__main__":
    with noting_stolen_time():
        main()
