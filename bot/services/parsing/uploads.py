"""Files that people attach."""

import re

from rules.errors import Refusal

_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")


def decode(data: bytes) -> str:
    """The text of a file saved as UTF-8, as UTF-16 with a byte-order mark, or in Windows' Western encoding."""
    from charset_normalizer import from_bytes

    # Scoring how tidy the text looks misjudges short files and emoji. With a sample of one byte and no real
    # threshold, what decides is which of these encodings the whole file is valid in.
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=100.0,
        preemptive_behaviour=False,
    ).best()
    if match is None or _BINARY.search(str(match)):
        raise Refusal("That file is not text that I can read. Save it as plain text in UTF-8 and attach it again.")
    return str(match)
