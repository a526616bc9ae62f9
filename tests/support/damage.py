"""JSON with one thing wrong."""

import copy

ODD = [None, -1, 0, 1, 2, 3, 5, 7, 99, 10**15, True, "", "AC", "x", [], [0], {}, 0.5]


def _paths(value, path=()):
    items = value.items() if isinstance(value, dict) else enumerate(value)
    for key, inner in items:
        if not isinstance(key, int) or key < 4 or key == len(value) - 1:
            yield (*path, key)
            if isinstance(inner, dict | list):
                yield from _paths(inner, (*path, key))


def _near(value):
    """Values of the right type get past the decoder, and so go furthest."""
    if isinstance(value, list):
        return [value[:-1], value[1:], value + value[-1:], value[::-1]]
    if isinstance(value, str):
        return [value[:-3], value[:8], value + value[-3:]]
    return [not value] if isinstance(value, bool) else []


def damaged(document, chance, times):
    """Yield what was changed, and the changed copy."""
    changes = [
        (path, new) for path in _paths(document) for new in (*ODD, *_near(_at(document, path)))
    ]
    for path, new in chance.sample(changes, min(times, len(changes))):
        yield (path, new), changed(document, path, new)


def changed(document, path, new):
    document = copy.deepcopy(document)
    _at(document, path[:-1])[path[-1]] = new
    return document


def _at(value, path):
    for key in path:
        value = value[key]
    return value
