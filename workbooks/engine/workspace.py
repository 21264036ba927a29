"""A formualizer workbook, made safe to call Python from."""

import contextlib
import queue
import signal
import threading
from collections.abc import Callable, Iterator
from typing import Any

import formualizer

from ludosheet.core.errors import LudoError

BLANK_SHEET = "LUDO_BLANK_SHEET"
_OWN_SHEET = "Formula"
# A run follows six INDIRECTs or OFFSETs that each need the one before, and the next run goes on.
_MAX_RUNS = 100
_UNFINISHED = "did not converge"
_LONG_CHAIN = "a circle of INDIRECTs or OFFSETs, or some 600 that each need the one before"


class EngineFailure(LudoError):
    """The engine gave up, and its workbook is of no further use."""

    def __init__(self, cause: BaseException) -> None:
        super().__init__(
            f"The embedded engine stopped on this ({str(cause)[:200]}). Use a spreadsheet program."
        )


class Workspace:
    """The workbook in `xlsx`, or else an empty one for `value_of`."""

    def __init__(self, xlsx: bytes | None = None, dates_from_1904: bool = False) -> None:
        settings = formualizer.EvaluationConfig()
        settings.enable_parallel = False  # threads would only queue for Python's lock
        settings.cycle_detection = "runtime"  # a branch that IF does not take is no circle
        settings.date_system = "1904" if dates_from_1904 else "1900"
        config = formualizer.WorkbookConfig(
            mode=formualizer.WorkbookMode.Ephemeral, eval_config=settings, enable_changelog=False
        )
        self._raised: BaseException | None = None
        self._taken: list[Any] = []
        if xlsx is None:
            self.book = formualizer.Workbook(config=config)
            self.book.add_sheet(_OWN_SHEET)
            self.book.add_sheet(BLANK_SHEET)
            # Taking the result as an argument gives a whole array, with no cells to spill into.
            self.define("LUDO.TAKE", self._taken.append)
        else:
            with _failures_explained():
                self.book = formualizer.Workbook.from_bytes(xlsx, config=config)
        self.book.set_temporal_egress("serial")

    def define(self, name: str, function: Callable[..., Any]) -> None:
        def call(*arguments: Any) -> Any:
            if list in map(type, arguments):
                arguments = tuple(map(_unless_empty, arguments))
            try:
                return None if self._raised else function(*arguments)  # cancelling takes a while
            except BaseException as raised:  # the engine would make it #VALUE!, and go on
                self._stop(raised)

        self.book.register_function(name, call)

    def value_of(self, formula: str) -> Any:
        self._taken.clear()
        with self._running():
            self.book.set_formula(_OWN_SHEET, 1, 1, f"=LUDO.TAKE({formula})")
            outcome = self.book.evaluate_cell(_OWN_SHEET, 1, 1)
        return self._taken.pop() if self._taken else outcome

    def calculate(self) -> None:
        """In a thread, since Python sees no Ctrl+C while the engine is at work by itself."""
        ended: queue.SimpleQueue[BaseException | None] = queue.SimpleQueue()

        def run() -> None:
            try:
                with self._running():
                    self._evaluate_all()
            except BaseException as raised:
                ended.put(raised)
            else:
                ended.put(None)

        thread = threading.Thread(target=run, daemon=True)
        try:
            thread.start()
            while thread.is_alive():
                thread.join(0.1)  # on Windows, a wait with no end cannot be interrupted
        except KeyboardInterrupt as interruption:
            self._stop(interruption)
            raise
        if raised := ended.get():
            raise raised

    def _evaluate_all(self) -> None:
        for _ in range(_MAX_RUNS):
            try:
                self.book.evaluate_all()
                return
            except Exception as failure:
                if _UNFINISHED not in str(failure):
                    raise
        raise RuntimeError(_LONG_CHAIN)

    @contextlib.contextmanager
    def interruptible(self) -> Iterator[None]:
        """Ctrl+C would otherwise strike on entering a function of ours, and become #VALUE!."""
        if threading.current_thread() is not threading.main_thread() or (
            signal.getsignal(signal.SIGINT) is not signal.default_int_handler
        ):
            yield
            return
        signal.signal(signal.SIGINT, lambda *_: self._stop(KeyboardInterrupt()))
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            self._raise_if_stopped()

    @contextlib.contextmanager
    def _running(self) -> Iterator[None]:
        try:
            with _failures_explained():
                yield
        finally:
            self._raise_if_stopped()

    def _stop(self, raised: BaseException) -> None:
        self._raised = raised
        self.book.cancel()

    def _raise_if_stopped(self) -> None:
        if self._raised is not None:
            raised, self._raised = self._raised, None
            self.book.reset_cancel()
            raise raised


def _unless_empty(value: Any) -> Any:
    """The engine has arrays with no cells, where Excel has #CALC!."""
    is_empty = type(value) is list and not (value and value[0])
    return {"type": "Error", "kind": "Calc"} if is_empty else value


@contextlib.contextmanager
def _failures_explained() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, MemoryError):
        raise
    except BaseException as failure:  # a panic in Rust is no Exception
        raise EngineFailure(failure) from failure
