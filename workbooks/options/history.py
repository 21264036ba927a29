"""How lucky have a player's pulls been?"""

from pathlib import Path

from ludosheet.udfs.functions.pity_settings import preset_name
from ludosheet.workbooks.inputs import history
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.pity import read_banner
from ludosheet.workbooks.options.file_options import file_options, main_file, user_file
from ludosheet.workbooks.options.kinds import Choice, Names, Text
from ludosheet.workbooks.options.model import ExampleQuestion, Given, Option, Report
from ludosheet.workbooks.options.pity import BANNERS
from ludosheet.workbooks.questions.account import FromFile, together

OPTIONS = [
    main_file(
        "Your history",
        "your tracker's export, a table of pulls, or the pities of your five-stars, as 76, 12, 81",
    ),
    Option(
        "standard",
        "Standard pool",
        Names(),
        "all its five-stars, to count won and lost 50/50s, as in Diluc,Jean,Qiqi",
        default=(),
        example="Diluc, Qiqi",
        basic=True,
        metavar="NAMES",
    ),
    Option(
        "banner", "Banner", BANNERS, "for a table: the banner that the pulls were on", basic=True
    ),
    Option(
        "top",
        "Top rarity",
        Text(),
        "for a table: the rarity that pity counts to, such as 5 or SSR",
        example="5",
        metavar="RARITY",
    ),
    Option(
        "events",
        "Several banners",
        Choice({"shared": "share one pity", "separate": "have a pity each"}),
        "for a table: whether the events that it names share their pity",
    ),
    *file_options("for a table, the columns to read, or that of the rarities alone"),
]


def question(options: Given) -> FromFile:
    given = history.PullOptions(top=options.top, standard=options.standard, events=options.events)
    accounts = []
    if isinstance(options.banner, Path):
        own = read_banner(UserFile(options.banner))
        given = given._replace(banner=str(options.banner), own=own.settings)
        accounts.append(own.account)
    elif options.banner is not None:
        given = given._replace(banner=preset_name(options.banner, "--banner"))
    read, account = history.read_history(user_file(options), given)
    return FromFile(read, together([account, *accounts]))


REPORT = Report(
    title="Pull history",
    asks="How lucky have my pulls been?",
    options=OPTIONS,
    examples=[
        ExampleQuestion(
            "207 wishes",
            {
                "file": Path("examples/wishes.csv"),
                "standard": "Diluc, Qiqi",
                "banner": "genshin-character",
            },
        ),
        ExampleQuestion(
            "From memory", {"file": "76, 12, 81, 45, 78", "banner": "genshin-character"}
        ),
    ],
    question=question,
    rank=20,
)
