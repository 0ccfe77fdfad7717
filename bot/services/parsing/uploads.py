"""Files that people attach."""

from contextlib import suppress

from rules.errors import Refusal


def decode(data: bytes) -> str:
    """A short file can be misjudged, so show what was read before saving it."""
    import chardet

    if encoding := chardet.detect(data)["encoding"]:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise Refusal("That file is not text that I can read. Save it as plain text in UTF-8 and attach it again.")
