"""A chess engine's process, spoken to over pipes in the Universal Chess Interface."""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Self, cast

from ludosheet.core.errors import BadValue

GREETING_SECONDS = 15.0
# After this long a silence the engine is asked if it is there, and twice as long to reply.
SILENCE_SECONDS = 5.0
_MAX_LINE_LENGTH = 2**16
_CURE = "Give --engine a Stockfish that was built for this computer."


class Uci:
    """Use it in a `with` block, which ends the process whatever happens."""

    def __init__(self, program: str) -> None:
        self.program = program
        try:
            self._process = subprocess.Popen(
                [program],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # so that a wrapper script's children can be ended too
            )
        except OSError as error:
            raise BadValue(f"{program} cannot be started ({error.strerror}). {_CURE}") from None
        self._input = cast(IO[bytes], self._process.stdin)
        # Windows cannot wait on a pipe with a time limit, so a thread does the waiting.
        self._lines: queue.Queue[bytes] = queue.Queue(maxsize=1000)
        self._closed = False
        threading.Thread(target=self._listen, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._input.close()
        while not self._lines.empty():  # frees the thread, if it waits for room
            self._lines.get()

    def name(self) -> str:
        """Opens the conversation. Empty if the engine gives no name."""
        self.send("uci")
        name = ""
        try:
            for words in self.replies("uciok", GREETING_SECONDS):
                if words[:2] == ["id", "name"]:
                    name = " ".join(words[2:])
        except BadValue:
            what = f"{self.program} does not answer as a chess engine does"
            raise BadValue(f"{what}. {_CURE}") from None
        return name

    def send(self, *commands: str) -> None:
        # If the engine is gone, the wait for its reply says so.
        with suppress(OSError):
            self._input.write("".join(f"{command}\n" for command in commands).encode())
            self._input.flush()

    def replies(self, last: str, seconds: float) -> Iterator[list[str]]:
        """The words of each line, up to and with the first line that starts with `last`."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if words := self._line().decode(errors="replace").split():
                yield words
                if words[0] == last:
                    return
        raise BadValue(
            f"{self.program} did not finish a search in {seconds:g} seconds. "
            "Give a longer --timeout, or a lower --multipv."
        )

    def _line(self) -> bytes:
        line = self._wait(SILENCE_SECONDS)
        if line is None:
            self.send("isready")
            line = self._wait(2 * SILENCE_SECONDS)
        if not line:
            what = "hangs: it has stopped answering" if line is None else "died before it answered"
            raise BadValue(f"{self.program} {what}. Try again, or give --engine another Stockfish.")
        return line

    def _wait(self, seconds: float) -> bytes | None:
        try:
            return self._lines.get(timeout=seconds)
        except queue.Empty:
            return None

    def _listen(self) -> None:
        with cast(IO[bytes], self._process.stdout) as output:
            line = b"\n"
            while line and not self._closed:
                self._lines.put(line := output.readline(_MAX_LINE_LENGTH))
