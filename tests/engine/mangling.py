"""Seeded damage to text and to JSON, for fuzzing."""

import re

ODD_CHARACTERS = "\0\t\r\n \"'\\#+,;:!?()-=09²٣Тßİ♥\ufe0f\ufeff\u2028\x1b\ud800"
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    5,
    1.5,
    1e400,
    10**30,
    "",
    "A",
    "AH",
    "x" * 999,
    [],
    [[]],
    [None],
    {},
    {"kind": "typed"},
]


def mangled_text(text, words, rng):
    parts = re.split(r"([ ,\n+])", text)
    for _ in range(rng.choice([1, 1, 2, 4])):
        at = rng.randrange(len(parts))
        match rng.randrange(7):
            case 0:
                parts[at] = ""
            case 1:
                parts[at] = rng.choice(parts)
            case 2:
                parts[at] = rng.choice(words)
            case 3:
                parts[at] += rng.choice(ODD_CHARACTERS) * rng.choice([1, 1, 2, 5000])
            case 4:
                parts[at:at] = parts[rng.randrange(len(parts)) :][:12]
            case 5:
                del parts[at + 1 : at + rng.randint(2, 40)]
            case 6:
                parts[at] += f"\n{' '.join(rng.choices(words, k=rng.randint(1, 4)))}\n"
    return "".join(parts)


def mangled_json(value, rng):
    if not isinstance(value, dict | list) or not value or rng.random() < 0.15:
        return rng.choice(ODD_VALUES)
    copy = value.copy()
    key = rng.choice(list(copy)) if isinstance(copy, dict) else rng.randrange(len(copy))
    if rng.random() < 0.1:
        del copy[key]
    else:
        copy[key] = mangled_json(copy[key], rng)
    return copy
