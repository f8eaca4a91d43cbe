"""Reading the record files that a command is given."""

from collections.abc import Iterator, Sequence

from kozel_engine import Match, RecordError, iter_records
from kozel_table.base.errors import BadInput
from kozel_table.base.text import read_text, source_name

LARGEST_RECORD_BYTES = 20_000_000


def matches_in(files: Sequence[str], verb: str) -> Iterator[Match]:
    """Raises `BadInput` at the end, with the problems of all the files."""
    problems: list[str] = []
    for file in files:
        try:
            text = read_text(file, LARGEST_RECORD_BYTES, "record")
            if text.lstrip().startswith("{"):
                raise BadInput(f"{source_name(file)} is JSON, not a record. If it is a trace, use `kozel replay`.")
            yield from iter_records(text)
        except RecordError as error:
            problems += (f"{source_name(file)}, line {line}: {message}" for line, message in error.problems)
        except BadInput as error:
            problems.append(str(error))
    if problems:
        raise BadInput(f"Cannot {verb}: {len(problems)} problem{'s' * (len(problems) > 1)}", problems)
