"""A phone with the live page open.

On the order `download` it also fetches the history, over and over. On `analyse` it keeps the coach at work.
"""

import itertools
import json
import sys
import threading
import time
from urllib.request import ProxyHandler, Request, build_opener

from benchmarks.speed.child import say

opener = build_opener(ProxyHandler({}))
downloading, analysing = threading.Event(), threading.Event()


def fetch(site, pin, path):
    with opener.open(Request(site + path, headers={"Authorization": f"Bearer {pin}"})) as response:
        body = response.read()
    say("fetched", len(body))
    return body


def download(site, pin):
    while downloading.wait():
        fetch(site, pin, "/api/backup")
        fetch(site, pin, "/api/ledger.csv")
        for match in json.loads(fetch(site, pin, "/api/matches"))["matches"]:
            if not downloading.is_set():
                break
            fetch(site, pin, f"/api/matches/{match['id']}")
            fetch(site, pin, f"/api/matches/{match['id']}/record")
            time.sleep(0.005)  # A round trip over Wi-Fi.


def analyse(site):
    def get(path):
        with opener.open(site + path) as response:
            return json.load(response)

    analysing.wait()
    ids = [match["id"] for match in get("/api/matches")["matches"]]
    deals = [(each, number) for each in ids for number in range(len(get(f"/api/matches/{each}")["deals"]))]
    for match_id, number in itertools.cycle(deals):
        analysing.wait()
        while (status := get(f"/api/matches/{match_id}/deals/{number + 1}/analysis")["status"]) == "thinking":
            pass
        if status == "done":
            say("analysed")


def watch(site):
    with opener.open(f"{site}/api/events") as stream:
        say("ready", "-")
        for _ in stream:
            pass


def main(port, pin):
    site = f"http://127.0.0.1:{port}"
    threading.Thread(target=watch, args=(site,), daemon=True).start()
    threading.Thread(target=download, args=(site, pin), daemon=True).start()
    threading.Thread(target=analyse, args=(site,), daemon=True).start()
    for order in sys.stdin:
        downloading.set() if order.strip() == "download" else downloading.clear()
        analysing.set() if order.strip() == "analyse" else analysing.clear()


if __name__ == "__main__":
    main(*sys.argv[1:])
