"""Runs a script as `python SCRIPT` would. If it fails, leaves the file, the line and the message for eci-report."""

import json
import os
import random
import runpy
import sys
import traceback


def report(error: BaseException, folder: str) -> None:
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    # The innermost line that the author wrote. A virtual environment may lie in the same folder.
    own = [place for place in places if place[0].startswith(folder + os.sep) and "site-packages" not in place[0]]
    file, line = own[-1] if own else ("", "")
    said = error.msg if isinstance(error, SyntaxError) else str(error)
    with open(os.environ["ECI_REPORT_FAILURE"], "w", encoding="utf-8") as failure:
        failure.write(f"{file}\n{line}\n{type(error).__name__}{': ' if said else ''}{said}")


def main(script: str) -> None:
    folder = os.path.dirname(script)
    if "ECI_REPORT_INPUT" in os.environ:
        with open(os.environ["ECI_REPORT_INPUT"], encoding="utf-8") as given:
            random.seed(json.load(given)["seed"])
        # Before the script's folder is on the path, where a study called math.py would stand in for the module.
        import eci_report  # noqa: F401
    sys.argv = [script]
    sys.path.insert(0, folder)
    try:
        runpy.run_path(script, run_name="__main__")
    except BaseException as error:
        if isinstance(error, SystemExit) and not error.code:
            return
        report(error, folder)
        sys.exit(1)


if __name__ == "__main__":
    main(sys.argv[1])
