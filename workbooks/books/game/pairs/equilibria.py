"""Every Nash equilibrium, in words and in figures."""

from typing import Any

from ludosheet.workbooks.books.game.grid import Player
from ludosheet.workbooks.books.game.pairs.payoffs import Pairs
from ludosheet.workbooks.definition.formats import NUMBER, SHARE
from ludosheet.workbooks.definition.formulas import F, quoted
from ludosheet.workbooks.definition.model import Block, Figure, KeyFigure, Note, Section
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, Table

# Each sentence is built up strategy by strategy, so a game with very many gets fewer.
_MAX_IN_WORDS, _MAX_WORDED_CHANCES = 100, 3_000
_KEY_LETTERS = 20


def key_figure(pairs: Pairs) -> KeyFigure:
    """The strategies themselves, if there is one equilibrium and their names are short."""
    rows, columns = (
        f"{player.name('words')}.up_to_{player.room}[1]" for player in pairs.grid.players
    )
    both = f'SUBSTITUTE(SUBSTITUTE({rows}&", "&{columns},"“",""),"”","")'
    is_named = f"AND(equilibrium_count=1,LEN({both})<={_KEY_LETTERS})"
    counted = when(_has_blends(pairs), "Infinitely many", "{equilibrium_count:0}")
    label = when(is_named, "The only equilibrium", "Equilibria")
    return KeyFigure(label, when(is_named, F(both), counted))


def headline(pairs: Pairs, name: str) -> list[Block]:
    counted = when("equilibrium_count=1", "one equilibrium", "{equilibrium_count:0} equilibria")
    answer = say(
        "The game has {count}{blends}, where neither player gains by changing alone.",
        count=counted,
        blends=when(_has_blends(pairs), " and blends of them"),
    )
    worded = _worded(pairs)
    rest = "a report lists" if pairs.grid.has_spare_room else "the sheet Equilibria has"
    more = when(f"equilibrium_count>{worded}", f" These are the first {worded}; {rest} more.")
    blends = when(
        f"OR({_has_blends(pairs)},equilibrium_count>{worded})",
        " Where two share one player's mix, every blend of those two is an equilibrium too.",
    )
    several = say(
        "The best for {rows} comes first.{blends}{more}", blends=blends, more=more, **pairs.grid.who
    )
    notes: list[Block] = [Note(answer, "answer", name=name)]
    return notes + [Note(when("equilibrium_count>1", several), "muted")] * (pairs.room > 1)


def in_words(pairs: Pairs) -> list[Block]:
    names = enumerate(sentence_names(pairs), start=1)
    return [Note(sentence(pairs, k), name=name) for k, name in names]


def sentence(pairs: Pairs, k: int) -> F:
    """Empty if there are fewer equilibria."""
    rows, columns = (_how(pairs, player, k) for player in pairs.grid.players)
    words = say(
        "{number}{subject} {row_mix}; {columns} {column_mix}. "
        "They get {first:number} and {second:number}.",
        number=when("equilibrium_count>1", f"{k}. "),
        subject=quoted(pairs.grid.rows.subject),
        row_mix=rows,
        column_mix=columns,
        first=f"equilibria.row_payoff[{k}]",
        second=f"equilibria.column_payoff[{k}]",
        **pairs.grid.who,
    )
    return when(f"equilibrium_count>={k}", words)


def sentence_names(pairs: Pairs) -> list[str]:
    return [f"equilibrium_{k + 1}" for k in range(_worded(pairs))]


def table(pairs: Pairs) -> Table:
    grid, call = pairs.grid, f"GAME_NASH({pairs.arguments})"
    columns = [Column(f"{each.side}_payoff", f"{each.title} gets", NUMBER) for each in grid.players]
    for player in grid.players:
        before = player.either("2", f"2+{pairs.strategies(grid.rows)}")
        for k in player.numbers:
            column = Column(f"{player.side}_{k}", _header(pairs, player, k), SHARE)
            if grid.has_spare_room:  # its place in the result follows the game's size
                chance = f"INDEX({call},1+[#],{before}+{k})"
                column.formula = F(f'IF({k}>{pairs.strategies(player)},"",{chance})')
                column.lifted = True
            columns.append(column)
    return Table("equilibria", columns, call=F(call), rows=_listed(pairs.room), room=pairs.room)


def count(pairs: Pairs) -> Figure:
    formula = F(f"ROWS(GAME_NASH({pairs.arguments}))-1")
    return Figure("Equilibria", formula, name="equilibrium_count")


def workings(pairs: Pairs) -> list[Block]:
    words = [_words_so_far(pairs, player) for player in pairs.grid.players]
    return [Section("The equilibria in words", words)]


def findings(pairs: Pairs) -> list[dict[str, Any]]:
    def mix(player: Player, k: int) -> list[dict[str, F]]:
        return [
            {"label": player.label(j), "probability": F(f"equilibria.{player.side}_{j}[{k}]")}
            for j in player.numbers
        ]

    return [
        {
            "row_payoff": F(f"equilibria.row_payoff[{k}]"),
            "column_payoff": F(f"equilibria.column_payoff[{k}]"),
            "rows": mix(pairs.grid.rows, k),
            "columns": mix(pairs.grid.columns, k),
        }
        for k in range(1, pairs.equilibria + 1)
    ]


def _worded(pairs: Pairs) -> int:
    strategies = sum(player.room for player in pairs.grid.players)
    return min(pairs.room, _MAX_IN_WORDS, _MAX_WORDED_CHANCES // strategies)


def _has_blends(pairs: Pairs) -> str:
    """Whether two of the worded equilibria share one player's mix."""
    return f"MAX({','.join(each.name('words') + '.alike' for each in pairs.grid.players)})>1"


def _listed(room: int) -> F:
    return F(f"MIN(equilibrium_count,{room})")


def _header(pairs: Pairs, player: Player, k: int) -> F:
    words = say(
        "{who}: {label}", who=quoted(player.person or player.side.title()), label=player.label(k)
    )
    return when(f"{k}>{pairs.strategies(player)}", "", words)


def _how(pairs: Pairs, player: Player, k: int) -> F:
    words, side = player.name("words"), player.side
    return when(
        f'COUNTIF(equilibria.{side}_1:{side}_{player.room}[{k}],">0")=1',
        "plays {words}",
        "mixes {words}",
        words=f"{words}.up_to_{player.room}[{k}]",
    )


def _words_so_far(pairs: Pairs, player: Player) -> Table:
    def column(k: int) -> Column:
        before = f"[up_to_{k - 1}]" if k > 1 else '""'
        chance = f"INDEX(equilibria.{player.side}_{k},[#],1)"
        longer = say(
            "{before}{comma}“{label}”{share}",
            before=before,
            comma=when(f'{before}=""', "", ", "),
            label=player.label(k),
            share=when(f"{chance}<1", " ({chance:percent})", chance=chance),
        )
        formula = when(f"N({chance})>0", longer, F(before))
        return Column(f"up_to_{k}", f"Up to {player.side} {k}", formula=formula)

    worded = _worded(pairs)
    own = [f"equilibria.{player.side}_{k}" for k in player.numbers]
    same = "*".join(f"({each}=INDEX({each},[#],1))" for each in own)
    alike = Column("alike", "With this mix", formula=F(f"SUMPRODUCT(1*{same})"))
    columns = [*map(column, player.numbers), alike]
    return Table(player.name("words"), columns, rows=_listed(worded), room=worded)
