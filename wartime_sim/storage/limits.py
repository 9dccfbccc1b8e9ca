"""How large a file may be, whatever its kind, and the words that refuse a larger one."""

from wartime_sim.model.phrase import Phrase, phrase

MAX_MEGABYTES = 20  # of a scenario or an army
MAX_BULKY_MEGABYTES = 200  # of a log, a map or a picture
MAX_MEGAPIXELS = 100
MAX_TABLE_CM = 2000
MAX_MINIATURES = 5000
MAX_VERTICES = 200_000
MAX_POINTS_IN_SHAPE = 2000  # the test for crossing edges grows with the square of this
MAX_DEPTH = 20
# A file this many times over a limit is refused before it is parsed, which would take a minute.
# One that is just over still opens in the editor, to be put right.
FAR_OVER = 2


def too_large(megabytes: int) -> Phrase:
    return phrase("The file is over the limit of {limit} MB.", limit=megabytes)


def too_many_pixels() -> Phrase:
    return phrase("The picture is over the limit of {limit} megapixels.", limit=MAX_MEGAPIXELS)


def too_many_miniatures() -> Phrase:
    return phrase(
        "This takes the scenario over the limit of {limit} miniatures.", limit=MAX_MINIATURES
    )


def too_many_corners() -> Phrase:
    return phrase("The terrain is over the limit of {limit} corners.", limit=MAX_VERTICES)


def too_many_entries(limit: int) -> Phrase:
    return phrase("This is over the limit of {limit} entries.", limit=limit)


def too_deep() -> Phrase:
    return phrase("This is nested more than {limit} deep.", limit=MAX_DEPTH)
