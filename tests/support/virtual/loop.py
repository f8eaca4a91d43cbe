"""An event loop that jumps to its next timer instead of waiting for it."""

import asyncio
import functools
import inspect
import selectors


class _Selector(selectors.SelectSelector):
    now = 1000.0

    def select(self, timeout=None):
        assert timeout is not None, "every task is waiting, and no timer is set"
        self.now += timeout
        return []


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._time = _Selector()
        super().__init__(self._time)

    def time(self):
        return self._time.now


def run(work):
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        escaped = []
        runner.get_loop().set_exception_handler(lambda _, context: escaped.append(context))
        result = runner.run(work)
    assert not escaped, escaped
    return result


def in_virtual_time(test):
    @functools.wraps(test)
    def wrapper(*args, **kwargs):
        return run(test(*args, **kwargs))

    del wrapper.__wrapped__  # or pytest would find the coroutine, and run it on a loop of its own
    wrapper.__signature__ = inspect.signature(test)
    return wrapper


def now():
    return asyncio.get_running_loop().time()
