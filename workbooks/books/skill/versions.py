"""The sheet that sets old versions beside new."""

from ludosheet.core.skill.versions import VERSIONS, Version
from ludosheet.workbooks.books.skill.candidates import EACH_VERSION, Candidates
from ludosheet.workbooks.books.skill.charted import chance_columns, stacked_chances
from ludosheet.workbooks.books.skill.formulas import Formulas
from ludosheet.workbooks.books.skill.levels import loss_column
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Note, Sheet
from ludosheet.workbooks.definition.sentences import say
from ludosheet.workbooks.definition.tables import Column, Table


def versions_sheet(moves: Candidates, formulas: Formulas) -> Sheet:
    columns = [
        Column("version", "Version", values=list(VERSIONS), mark=F("[version]=version")),
        Column("change", "What changed", values=_changes()),
        loss_column(moves, formulas, EACH_VERSION),
        *chance_columns(moves, formulas, EACH_VERSION),
    ]
    note = say(
        "The same scores at level {INT(level_used)}, under the rule of each version. Each would "
        "score a real position in its own way, so this compares the rules and not the engines."
    )
    chart = stacked_chances(
        moves, formulas, "by_version.version", "Each move's chance, by version", "Stockfish version"
    )
    blocks: list[Block] = [Note(note), chart, Table("by_version", columns)]
    return Sheet("In each version", "What would other versions play?", blocks)


def _changes() -> list[str]:
    versions = list(VERSIONS.values())
    return ["Filters out blunders", *map(_change, versions, versions[1:])]


def _change(old: Version, new: Version) -> str:
    changes = {
        "always 4 candidates": old.follows_multipv > new.follows_multipv,
        "follows MultiPV": old.follows_multipv < new.follows_multipv,
        "no filter": old.drops_blunders != new.drops_blunders,
        "worse move wins ties": old.tie_goes_to_worse != new.tie_goes_to_worse,
        "an Elo setting": old.has_elo != new.has_elo,
        "levels between whole ones": old.keeps_fraction != new.keeps_fraction,
        "pawn rescaled": (old.pawn, old.scale) != (new.pawn, new.scale),
    }
    text = "; ".join(change for change, happened in changes.items() if happened)
    return text[:1].upper() + text[1:]
