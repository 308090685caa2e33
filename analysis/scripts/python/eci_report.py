"""The helper for a study in Python: `import eci_report as study`. eci-report's docs/scripts.md describes it."""

from __future__ import annotations

import datetime
import json
import math
import os
import re
import sys
import traceback
import unicodedata
from typing import Any, NoReturn

with open(os.environ["ECI_REPORT_INPUT"], encoding="utf-8") as _file:
    _input = json.load(_file)

id: str = _input["id"]
cells: list[dict[str, Any]] = _input["cells"]
settings: dict[str, Any] = _input["settings"]
replicates: dict[str, int] = _input["replicates"]
values: dict[str, dict[str, Any]] = _input["values"]
tables: dict[str, list[dict[str, Any]]] = _input["tables"]
facts: dict[str, Any] = _input["facts"]
origin: dict[str, Any] | None = _input["origin"]


def seed(*names: str | int) -> int:
    """A seed of its own for each list of names. R's helper gives the same."""
    state = _input["seed"]
    for byte in "".join(f"\n{name}" for name in names).encode():
        state = (state + byte) * 48271 % 2147483647
    return state


def slug(name: str) -> str:
    """A name as part of a key: "Meta AI" is "meta-ai"."""
    lower = unicodedata.normalize("NFC", name).lower()
    return re.sub("-+", "-", "".join(c if unicodedata.category(c)[0] in "LMN" else "-" for c in lower)).strip("-")


def value_of(key: str) -> Any:
    """A value of a study in `needs`. If the data could not give it, this study is unavailable for the same reason."""
    found = _needed(values, key)["value"]
    return float(found) if found in ("Infinity", "-Infinity") else found


def table_of(key: str) -> list[dict[str, Any]]:
    """The rows of a table of a study in `needs`, on the same terms as `value_of`."""
    return _needed(tables, key)


def value(key: str, value: Any, **details: Any) -> None:
    """Records a number, a text, a flag or a list of names. The details are se, mcse, range, unit and label."""
    given = {name: _plain(part, f'The {name} of "{key}"') for name, part in details.items() if part is not None}
    _record(kind="value", key=key, value=_plain(value, f'The value "{key}"'), **given)


def table(key: str, rows: Any, cell_level: bool = False) -> None:
    """Records a data frame of pandas or Polars, or a list of dicts."""
    if hasattr(rows, "to_dicts"):
        rows = rows.to_dicts()
    elif hasattr(rows, "to_dict"):
        # A named index, as groupby leaves, is a column to its author.
        rows = rows.reset_index(drop=all(name is None for name in rows.index.names)).to_dict("records")
    if isinstance(rows, dict):
        raise TypeError(f'The table "{key}" must be a data frame or a list of dicts, not one dict.')
    plain = [
        {str(name): _plain(field, f'Column "{name}" in row {number} of "{key}"') for name, field in row.items()}
        for number, row in enumerate(rows, 1)
    ]
    _record(kind="table", key=key, rows=plain, cellLevel=cell_level)


def unavailable(prefix: str, reason: str) -> None:
    """Says why nothing under a prefix could be computed."""
    _record(kind="unavailable", key=prefix, reason=reason)


def give_up(reason: str) -> NoReturn:
    """Ends the script, and marks the whole study as unavailable."""
    _record(kind="unavailable", reason=reason)
    sys.exit(0)


def notice(text: str) -> None:
    _record(kind="notice", text=text)


def _needed(among: dict[str, Any], key: str) -> Any:
    if key in among:
        return among[key]
    for prefix, reason in _input["unavailable"].items():
        if f"{key}.".startswith(f"{prefix}."):
            give_up(reason)
    raise LookupError(f'No study in its `needs` records "{key}".')


def _plain(given: Any, what: str) -> Any:
    if type(given).__name__ in ("NAType", "NaTType"):
        return None
    if hasattr(given, "tolist"):
        given = given.tolist()
    if isinstance(given, (list, tuple)):
        return [_plain(part, what) for part in given]
    if isinstance(given, datetime.date):
        return given.isoformat().replace("T00:00:00", "")
    if isinstance(given, float) and math.isnan(given):
        raise ValueError(f"{what} is NaN. Where the data cannot give it, call unavailable(); in a table, write None.")
    if isinstance(given, float) and math.isinf(given):
        return "Infinity" if given > 0 else "-Infinity"
    return given


def _record(**record: Any) -> None:
    lines = [line for frame, line in traceback.walk_stack(sys._getframe()) if frame.f_code.co_filename == sys.argv[0]]
    if lines:
        record["line"] = lines[0]
    with open(os.environ["ECI_REPORT_OUTPUT"], "a", encoding="utf-8") as output:
        output.write(json.dumps(record) + "\n")
