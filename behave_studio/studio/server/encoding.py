"""A message to the page, as JSON."""

import json
from functools import cache
from typing import Any

from pydantic.alias_generators import to_camel

_camel = cache(to_camel)


def encode(message: Any) -> str:
    """A dataclass becomes an object with camelCase keys."""
    return json.dumps(message, default=lambda record: {_camel(k): v for k, v in vars(record).items()})
