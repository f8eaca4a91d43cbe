"""Thinking for tests in virtual time, where a real process would miss every deadline."""


class SameProcess:
    async def run(self, job, deadline_s):
        return job()

    async def close(self):
        pass
