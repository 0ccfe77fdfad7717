"""Lets all the tests' engines share their compiled SQL.

SQLAlchemy compiles a statement once for each engine. Every test starts a bot with engines of its own, so it would
spend a quarter of its time compiling what the last test had just compiled.
"""

from sqlalchemy import Engine, event
from sqlalchemy.util import LRUCache

_compiled = LRUCache(5000)
_first_dialects = {}


def _share(connection):
    # The dialect object is part of each cache key, so the cache alone would never be hit.
    connection.dialect = _first_dialects.setdefault(type(connection.dialect), connection.dialect)
    connection.execution_options(compiled_cache=_compiled)


def install():
    event.listen(Engine, "engine_connect", _share)
