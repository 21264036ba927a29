"""A question about a file, as data. The command line prints it, and the page shows buttons."""

from collections.abc import Sequence

from ludosheet.core.errors import BadValue
from ludosheet.workbooks.questions.account import Answer

__all__ = ["Answer", "Unclear"]


class Unclear(BadValue):
    """`where` is the file's name or a place in it, and `what` is a clause with no full stop.

    The message ends with each answer, as "Give --layout tally if they are counts". A `cure`
    replaces that ending, for a question that is better settled by changing the file.
    """

    def __init__(self, where: str, what: str, answers: Sequence[Answer], cure: str = "") -> None:
        choices = ", or ".join(f"{answer.typed} if {answer.label}" for answer in answers)
        super().__init__(f"{where}: {what}. {cure or f'Give {choices}.'}")
        self.where, self.what, self.answers, self.cure = where, what, answers, cure
