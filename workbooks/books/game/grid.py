"""The grid of labels and payoffs that a user fills in, and the two players' views of it."""

from typing import NamedTuple

from ludosheet.udfs.cells import Rows
from ludosheet.workbooks.definition.formats import GENERAL, NUMBER, SHARE, Between
from ludosheet.workbooks.definition.formulas import F, quoted
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Area, InputGrid
from ludosheet.workbooks.questions.game import GameQuestion

_LABEL_WIDTH, _PAYOFF_WIDTH = 16, 12
CHANCE = "[=0]0%;[=1]0%;0.00%"
LABELS, BODY = slice(0, 1), slice(1, None)


def fraction_of(payoffs: str, line: str) -> F:
    """The figure on the line with that label in GAME_SOLVE's table of fractions."""
    table = f"GAME_SOLVE({payoffs},TRUE)"
    return F(f"INDEX({table},MATCH({line},INDEX({table},0,1),0),2)")


class Player(NamedTuple):
    """`side` is "row" or "column", and `room` the most strategies that the grid has for it."""

    grid: str
    side: str
    room: int
    person: str | None = None

    @property
    def payoffs(self) -> str:
        return f"{self.grid}.payoffs"

    @property
    def mix_function(self) -> str:
        return self.either("GAME_ROW", "GAME_COL")

    @property
    def line(self) -> F:
        """GAME_SOLVE's label for this row's strategy."""
        return say(self.side.title() + " {[#]}")

    @property
    def title(self) -> str:
        return self.person or f"{self.side.title()} player"

    @property
    def who(self) -> str:
        return self.person or f"the {self.side} player"

    @property
    def subject(self) -> str:
        """To start a sentence with."""
        return self.person or f"The {self.side} player"

    @property
    def worst_cases(self) -> list[F]:
        """Each row's minimum, or each column's maximum."""
        extreme = self.either("MIN", "MAX")
        return [F(f"{extreme}({self.cells(k)})") for k in self.numbers]

    @property
    def numbers(self) -> range:
        return range(1, self.room + 1)

    def either(self, for_rows: str, for_columns: str) -> str:
        return for_rows if self.side == "row" else for_columns

    def name(self, part: str) -> str:
        """The name of one of this player's blocks."""
        return f"{self.grid}_{self.side}_{part}"

    def cells(self, strategy: int) -> str:
        return f"{self.payoffs}[{self.place(strategy, ':')}]"

    def label(self, number: int | str) -> F:
        typed = f"INDEX({self.grid}.{self.side}_labels,{self.place(number, 1)})"
        return when(f'{typed}&""=""', self.side.title() + " {n}", F(f'{typed}&""'), n=number)

    def payoff(self, own: int | str, opposing: int | str) -> str:
        return f"INDEX({self.payoffs},{self.place(own, opposing)})"

    def place(self, own: int | str, opposing: int | str) -> str:
        return self.either(f"{own},{opposing}", f"{opposing},{own}")


class PayoffCells(NamedTuple):
    """`format` is that of a payoff.

    A live one `can_shrink`, since a user may clear its last rows or columns.
    """

    name: str
    rows: Player
    columns: Player
    has_spare_room: bool = False
    format: str = NUMBER
    can_shrink: bool = True

    @classmethod
    def of_size(cls, name: str, height: int, width: int, spare: bool = False) -> "PayoffCells":
        players = Player(name, "row", height), Player(name, "column", width)
        return cls(name, *players, spare)

    @classmethod
    def fitting(cls, game: GameQuestion, live: bool) -> "PayoffCells":
        sides = zip(("row", "column"), game.size, game.players, strict=True)
        rows, columns = (Player("game", *side) for side in sides)
        return cls(
            "game", rows, columns, format=SHARE if game.even == 0.5 else NUMBER, can_shrink=live
        )

    @property
    def players(self) -> tuple[Player, Player]:
        return self.rows, self.columns

    @property
    def payoffs(self) -> str:
        return self.rows.payoffs

    @property
    def size(self) -> int:
        return self.rows.room * self.columns.room

    @property
    def who(self) -> dict[str, str]:
        """Pieces for a sentence: {rows} and {columns} are the players."""
        return {"rows": quoted(self.rows.who), "columns": quoted(self.columns.who)}

    def filled(self, game: GameQuestion) -> InputGrid:
        format = GENERAL if self.format == NUMBER else self.format
        typed = Area(BODY, BODY, format=format, valid=Between(-1e307, 1e307), width=_PAYOFF_WIDTH)
        return self.labelled(game, list(game.payoffs), typed)

    def labelled(self, game: GameQuestion, payoffs: Rows, area: Area) -> InputGrid:
        lines = zip(game.row_labels, payoffs, strict=True)
        cells = [[game.caption, *game.column_labels], *([label, *row] for label, row in lines)]
        areas = {
            "payoffs": area,
            "row_labels": Area(BODY, LABELS, width=_LABEL_WIDTH),
            "column_labels": Area(LABELS, BODY),
        }
        room = self.rows.room + 1, self.columns.room + 1
        return InputGrid(self.name, cells, room=room, areas=areas)
