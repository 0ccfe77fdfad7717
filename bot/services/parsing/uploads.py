"""Decodes an attached text file, whatever its encoding."""

from contextlib import suppress

from rules.errors import Refusal


def decode(data: bytes) -> str:
    """The file's text. A short file's encoding can be misjudged, so show what was read before saving it."""
    import chardet

    if encoding := chardet.detect(data)["encoding"]:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise Refusal("That file is not text that I can read. Save it as plain text in UTF-8 and attach it again.")
