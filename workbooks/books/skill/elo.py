"""The sheet on what an Elo setting does and does not mean."""

from ludosheet.workbooks.books.skill.candidates import REACHABLE_LEVELS
from ludosheet.workbooks.books.skill.formulas import Formulas
from ludosheet.workbooks.definition.charts import Chart, Series
from ludosheet.workbooks.definition.formats import GENERAL
from ludosheet.workbooks.definition.model import Beside, Block, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import say
from ludosheet.workbooks.definition.tables import Column, Table

_OLDER, _NEWER = "Versions 11 to 15.1", "Versions 16 to 18"


def elo_sheet(formulas: Formulas) -> Sheet:
    least, level = formulas.least_elo, formulas.level_of_elo
    columns = [
        Column("level", "Level", values=REACHABLE_LEVELS),
        least("older", _OLDER, 15.1),
        least("newer", _NEWER, 16),
    ]
    chart = Chart(
        "The level that an Elo setting gives",
        "least_elo.newer",
        [
            Series("least_elo.level", name=_NEWER),
            Series("least_elo.level", "dashed", name=_OLDER, x="least_elo.older"),
        ],
        x_title="Elo setting",
        y_title="Skill level",
        x_range=(1000, 3500),
        y_range=(0, 20),
        numeric_x=True,
        size_cm=(12, 10),
        y_format=GENERAL,
    )
    table = Table("least_elo", columns)
    blocks: list[Block] = [
        Note(
            "An Elo setting is another way to choose a level. It is not a human rating.", "answer"
        ),
        Note(
            "The engine turns the setting into a level by a fixed curve, which was fitted to games "
            "between engines. Nothing else changes: it still searches, and then picks among its "
            "best moves by chance. So its mistakes are not those of a person with that rating."
        ),
        Note(
            say(
                "The same number means different things: 2000 is level {older:1} "
                "in version 15.1, and level {newer:1} from version 16. The highest "
                "setting, 3190, is level {highest:1}, so it is not full strength. "
                "Versions before 11 have no Elo setting.",
                older=level(2000, 15.1),
                newer=level(2000, 16),
                highest=level(3190, 16),
            )
        ),
        Section("The least Elo setting that reaches each level", [Beside([table, chart])]),
    ]
    return Sheet("What Elo means", "What does an Elo setting mean?", blocks)
