"""A script that Petri's window has started. The layers live here, and the window shows copies."""

import _thread
import queue
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from .. import _native
from .._native import Error
from .._values import Notes, Rect
from ._front import Front, Outcome
from ._link import Link
from ._running import choose_algorithm
from ._world import Layer, Universe, View, world

VERSION = 1
MAX_WAITING_EVENTS = 1000
# For so long after the script has set the clipboard, the window is not asked what is on it.
CLIPBOARD_SECONDS = 1.0


class Window(Front):
    def __init__(self) -> None:
        super().__init__()
        self._link = Link()
        self._answers: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._events: deque[str] = deque(maxlen=MAX_WAITING_EVENTS)
        self._wants_events = False
        self._clipboard_expires = 0.0
        # What the window last said of its view and its pointer.
        self._sight: Any = None
        # By each layer's serial number: the board that the window has, and the universe it had.
        self._sent: dict[int, _native.Board] = {}
        self._first_universes: dict[int, int] = {}

    def host(self, run: Callable[[], Outcome]) -> None:
        """Takes the window's tabs as layers, runs the script, and hands the layers back."""
        self._link.send({"hello": {"version": VERSION}})
        self._take_tabs(self._link.receive()["start"])
        signal.signal(signal.SIGINT, signal.default_int_handler)
        outcome: Outcome = "stopped"
        with suppress(KeyboardInterrupt):
            threading.Thread(target=self._listen, daemon=True).start()
            outcome = run()
            signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        self._link.send("ending")
        if outcome != "failed":
            self.update()
        self._link.send({"end": outcome})
        self._link.close()

    def _take_tabs(self, start: Any) -> None:
        world.restart(self)
        world.layers = []
        for number, tab in enumerate(start["tabs"]):
            board, notes = _native.parse(tab["document"].encode(), None)
            universe = Universe(board)
            universe.notes = Notes(*notes)
            universe.path = tab["path"] or ""
            universe.selection = tab["selection"] and Rect(*tab["selection"])
            if tab["last_edit"] is not None:
                universe.start, _ = _native.parse(tab["last_edit"].encode(), None)
            # The window knows its tabs by these numbers, which `next_serial` never gives.
            layer = Layer(universe, tab["name"], serial=-1 - number)
            world.layers.append(layer)
            world.choose(layer)
            choose_algorithm()
            self._sent[layer.serial] = board
            self._first_universes[layer.serial] = universe.serial
        world.max_layers += len(world.layers) - 1
        world.options["drawingstate"] = start["drawing_state"]
        self._sight = start["sight"]
        world.choose(world.layers[-1 - self._sight["layer"]])

    def _listen(self) -> None:
        while True:
            message = self._link.receive()
            if message == "stop":
                _interrupt_script()
            elif "answer" in message:
                self._answers.put(message["answer"])
            elif "event" in message:
                self._events.append(message["event"])
            else:
                self._sight = message["sight"]

    def update(self) -> None:
        copies = [(self._describe(it), it.universe.board, it.universe.notes) for it in world.layers]
        current = world.layer.serial

        def with_documents() -> object:
            for layer, board, notes in copies:
                if self._sent.get(layer["serial"]) is not board:
                    self._sent[layer["serial"]] = board
                    layer["document"] = _native.to_text(board, notes, True)
            return {"layers": {"current": current, "all": [layer for layer, _, _ in copies]}}

        self._link.send_latest("layers", with_documents)

    def _describe(self, layer: Layer) -> dict[str, Any]:
        universe = layer.universe
        if universe.serial != self._first_universes.get(layer.serial):
            change = "replaced"
        else:
            change = "edited" if universe.is_edited else "run"
        return {
            "serial": layer.serial,
            "name": layer.name,
            "change": change,
            "selection": universe.selection,
            "view": vars(layer.view),
        }

    def look(self) -> None:
        sight = self._sight
        world.view_size = (sight["width"], sight["height"])
        # Until the window has made the script's last move, it reports a view from before that.
        is_current = sight["layer"] == world.layer.serial
        if is_current and sight["view"]["moves"] == world.layer.view.moves:
            world.layer.view = View(**sight["view"])

    def show(self, message: str, is_error: bool) -> None:
        self._link.send_latest("show", lambda: {"show": {"text": message, "is_error": is_error}})

    def ask_text(self, title: str, prompt: str, initial: str) -> str | None:
        self.update()
        return self._ask({"ask": {"title": title, "message": prompt, "text": initial}})

    def ask_choice(self, title: str, message: str, choices: Sequence[str]) -> str | None:
        self.update()
        return self._ask({"ask": {"title": title, "message": message, "choices": choices}})

    def ask_path(self, title: str, kind: str, suggestion: Path) -> str | None:
        self.update()
        path = self._ask(
            {"ask_path": {"title": title, "kind": kind, "suggestion": str(suggestion)}}
        )
        has_no_file_dialogs = path == ""
        return super().ask_path(title, kind, suggestion) if has_no_file_dialogs else path

    def clipboard(self) -> str:
        if time.monotonic() < self._clipboard_expires:
            return self._clipboard
        return self._ask("get_clipboard") or ""

    def set_clipboard(self, text: str) -> None:
        self._clipboard = text
        self._clipboard_expires = time.monotonic() + CLIPBOARD_SECONDS
        self._link.send_latest("clipboard", lambda: {"set_clipboard": text})

    def next_event(self, is_wanted: bool) -> str:
        if is_wanted != self._wants_events:
            self._wants_events = is_wanted
            self._link.send({"wants_events": is_wanted})
            self._events.clear()
        return self._events.popleft() if self._events else ""

    def pass_on(self, event: str) -> None:
        self._link.send({"pass_on": event})

    def pointer(self) -> tuple[int, int] | None:
        cell = self._sight["pointer"]
        return None if cell is None else (cell[0], cell[1])

    def _ask(self, question: object) -> str | None:
        if threading.current_thread() is not threading.main_thread():
            raise Error("only a script's main thread can ask the window a question")
        self._link.send(question)
        while True:
            # On Windows, a wait with no end could not be interrupted.
            with suppress(queue.Empty):
                return self._answers.get(timeout=0.1)


def _interrupt_script() -> None:
    if sys.platform == "win32":
        _thread.interrupt_main()
    else:
        # A real signal also ends a sleep.
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
