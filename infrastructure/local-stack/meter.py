"""Counts what AWS would bill: requests by their price class, DynamoDB's write units, and the functions' time."""

import json
import math
import threading
from collections import Counter
from typing import Any

from werkzeug.wrappers import Request

WRITE_UNIT_BYTES = 1024


class Meter:
    def __init__(self) -> None:
        self._totals: Counter[str] = Counter()
        self._lock = threading.Lock()

    def totals(self) -> dict[str, int]:
        with self._lock:
            return dict(self._totals)

    def add(self, **amounts: int) -> None:
        with self._lock:
            self._totals.update(amounts)

    def count(self, request: Request, service: str) -> None:
        if service == "s3":
            self.add(**{_s3_class(request): 1})
        elif service == "dynamodb":
            units = _write_units(request.headers["X-Amz-Target"].rpartition(".")[2], json.loads(request.get_data()))
            self.add(dynamodb_writes=int(units > 0), dynamodb_reads=int(units == 0), dynamodb_write_units=units)
        else:
            self.add(**{service: 1})


def _s3_class(request: Request) -> str:
    if request.method == "DELETE" or "delete" in request.args:
        return "s3_deletes"
    is_listing = not request.path[1:].partition("/")[2]
    return "s3_gets" if request.method in ("GET", "HEAD") and not is_listing else "s3_puts_and_lists"


def _write_units(operation: str, body: dict[str, Any]) -> int:
    """A delete is billed by the size of its item, which the request does not tell. It counts as one unit."""
    if operation == "TransactWriteItems":
        return 2 * sum(_units_of(call) for item in body["TransactItems"] for call in item.values())
    return _units_of(body) if operation in ("PutItem", "DeleteItem") else 0


def _units_of(call: dict[str, Any]) -> int:
    size = sum(len(name) + len(text.encode()) for name, value in call.get("Item", {}).items() for text in value.values())
    return max(1, math.ceil(size / WRITE_UNIT_BYTES))
