"""The pipe to Petri's window: a JSON value a line, each way.

The window's `src/app/script/messages.rs` says what the messages are.
"""

import json
import os
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from .._native import Error

FRAME_SECONDS = 1 / 60


class Link:
    def __init__(self) -> None:
        # From here on, what the script prints goes to standard error, and it reads nothing.
        self._incoming = os.fdopen(os.dup(0), encoding="utf-8")
        self._outgoing = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._waiting: dict[object, Callable[[], object]] = {}
        self._lock = threading.Lock()
        self._has_news = threading.Event()
        self._is_closing = False
        self._sender = threading.Thread(target=self._send_all, daemon=True)
        self._sender.start()

    def receive(self) -> Any:
        """The next message. If the window has gone, so does this process."""
        line = self._incoming.readline()
        if not line:
            os._exit(1)
        return json.loads(line)

    def send(self, message: object) -> None:
        self.send_latest(object(), lambda: message)

    def send_latest(self, topic: object, make: Callable[[], object]) -> None:
        """Replaces any message on this topic that has not gone yet, so a script never waits.

        `make` is called on another thread.
        """
        with self._lock:
            self._waiting[topic] = make
        if not self._has_news.is_set():
            self._has_news.set()

    def close(self) -> None:
        """Waits until all has been sent."""
        self._is_closing = True
        self._has_news.set()
        self._sender.join()

    def _send_all(self) -> None:
        try:
            while self._waiting or not self._is_closing:
                self._has_news.wait(1)
                self._has_news.clear()
                with self._lock:
                    waiting, self._waiting = self._waiting, {}
                for make in waiting.values():
                    print(json.dumps(make(), ensure_ascii=False), file=self._outgoing, flush=True)
                time.sleep(FRAME_SECONDS)
        except (OSError, Error, TypeError) as error:
            print(f"The window could not be told: {error}", file=sys.stderr, flush=True)
            os._exit(1)
