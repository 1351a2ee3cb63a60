"""How a script reaches its user. This is the terminal; the window has a subclass."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from .. import _native

Outcome = Literal["done", "stopped", "failed"]


class ScriptEnd(SystemExit):
    """The script called `exit`."""


class Cancelled(SystemExit):
    """The user cancelled one of the script's questions."""


class Front:
    def __init__(self, clipboard_file: Path | None = None) -> None:
        self._clipboard_file = clipboard_file
        self._clipboard = ""

    def show(self, message: str, is_error: bool) -> None:
        if message.strip():
            print(message, file=sys.stderr)

    def ask_text(self, title: str, prompt: str, initial: str) -> str | None:
        """None if the user cancels."""
        suggestion = f" [{initial}]" if initial else ""
        print(f"{prompt.rstrip()}{suggestion} ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        if not line:
            print(file=sys.stderr)
            return None
        return line.rstrip("\r\n") or initial

    def ask_choice(self, title: str, message: str, choices: Sequence[str]) -> str | None:
        """The first choice is the default. None if the user cancels."""
        print(f"{title}\n{message}".strip(), file=sys.stderr)
        if choices[0] == "OK":
            return "OK"
        by_answer = {choice.casefold(): choice for choice in choices}
        while (answer := self.ask_text("", " / ".join(choices), choices[0])) is not None:
            if answer.strip().casefold() in by_answer:
                return by_answer[answer.strip().casefold()]
        return None

    def ask_path(self, title: str, kind: str, suggestion: Path) -> str | None:
        """`kind` is "open", "save" or "folder"."""
        initial = "" if suggestion.is_dir() and kind != "folder" else str(suggestion)
        answer = self.ask_text("", f"{title}:", initial)
        if not answer:
            return None
        path = Path(answer).expanduser().absolute()
        if kind == "save" and path.exists():
            choice = self.ask_choice("", f"{path} already exists.", ["Keep it", "Replace it"])
            return str(path) if choice == "Replace it" else None
        return str(path)

    def clipboard(self) -> str:
        if self._clipboard_file is not None and self._clipboard_file.exists():
            return self._clipboard_file.read_text(encoding="utf-8-sig", errors="replace")
        return self._clipboard

    def set_clipboard(self, text: str) -> None:
        self._clipboard = text
        if self._clipboard_file is not None:
            _native.write_file(self._clipboard_file, text.encode())

    # With no window there is nothing to draw, and nobody to click.

    def update(self) -> None:
        pass

    def look(self) -> None:
        """Brings the current layer's view up to date with the user's moves."""

    def next_event(self, is_wanted: bool) -> str:
        return ""

    def pass_on(self, event: str) -> None:
        pass

    def pointer(self) -> tuple[int, int] | None:
        return None
