"""A reader on an emulator, and what it has reported."""

import time

from kozel_drivers.reader import Outage, Scan, open_reader

ACE, KING, QUEEN = "04A1B2C3D4E580", "04112233445566", "04F0E1D2C3B4A5"


def until(condition, timeout_s=20):
    deadline_s = time.monotonic() + timeout_s
    while not condition():
        assert time.monotonic() < deadline_s, "the condition never came true"
        time.sleep(0.005)


class Watched:
    def __init__(self, driver, port):
        self.reports = []
        self.reader = open_reader(driver, port, self.reports.append)

    def __enter__(self):
        self.reader.start()
        return self

    def __exit__(self, *_):
        self.reader.stop()

    @property
    def readings(self):
        return [report.tags for report in self.reports if isinstance(report, Scan)]

    @property
    def outages(self):
        return [report for report in self.reports if isinstance(report, Outage)]

    def sees(self, *uids):
        until(lambda: any(isinstance(last, Scan) and set(last.tags) == set(uids) for last in self.reports[-1:]))

    def is_out(self, *causes):
        until(lambda: any(isinstance(last, Outage) and last.cause in causes for last in self.reports[-1:]))

    def scans(self, count):
        goal = self.reader.stats().scans + count
        until(lambda: self.reader.stats().scans >= goal)
