"""Which move does a weakened Stockfish play?"""

from pathlib import Path

from ludosheet.core.errors import BadValue, LudoError
from ludosheet.core.skill.choice import MIN_CANDIDATES
from ludosheet.core.skill.versions import DEFAULT_VERSION, release
from ludosheet.udfs.functions.skill import skill_level, skill_probs
from ludosheet.workbooks.inputs.skill.moves import read_moves
from ludosheet.workbooks.inputs.skill.position import read_position
from ludosheet.workbooks.inputs.skill.stockfish import (
    Stockfish,
    find_program,
    known_release,
    version_of,
)
from ludosheet.workbooks.inputs.skill.uci import Uci
from ludosheet.workbooks.options.file_options import file_options, main_file, user_file
from ludosheet.workbooks.options.kinds import Choice, Decimal, Text, Whole
from ludosheet.workbooks.options.model import ExampleQuestion, Given, Option, Report
from ludosheet.workbooks.questions.account import FromFile
from ludosheet.workbooks.questions.skill import ListedMoves, SearchedMoves, Strength

MAX_PLAYS = 100_000
_TIMEOUT_SECONDS = 300.0


_UNITS = Choice({"centipawns": "centipawns", "pawns": "pawns"}, as_flags=True)

OPTIONS = [
    main_file("Moves", "the best moves and their scores; a mate in 3 is #3"),
    Option(
        "fen",
        "Position",
        Text(),
        "a position, or startpos, to ask a real Stockfish about",
        on_page=False,
    ),
    Option(
        "level", "Skill level", Decimal(), "from 0 to 20", default=0.0, example="10", basic=True
    ),
    Option(
        "elo", "Elo", Whole(), "the Elo setting, in place of a level", example="1800", basic=True
    ),
    Option(
        "version",
        "Version",
        Decimal(),
        "Stockfish's version",
        if_blank=f"the engine's, or {DEFAULT_VERSION}",
        example="16",
    ),
    Option(
        "multipv",
        "MultiPV",
        Whole(),
        "the moves that it considers",
        default=MIN_CANDIDATES,
        example="5",
    ),
    Option("unit", "Unit of the scores", _UNITS, "what the scores are in"),
    *file_options("the columns of the move, score and push"),
    Option(
        "engine",
        "Engine",
        Text(),
        "Stockfish, if it is not on the PATH",
        metavar="PATH",
        on_page=False,
    ),
    Option(
        "verify", "Plays", Whole(), "let the engine play N times too", metavar="N", on_page=False
    ),
    Option(
        "timeout",
        "Timeout",
        Decimal(),
        "the longest wait for one search",
        if_blank=f"{_TIMEOUT_SECONDS:g}",
        metavar="SECONDS",
        on_page=False,
    ),
]


def question(options: Given) -> FromFile | SearchedMoves:
    return _listed(options) if options.fen is None else _searched(options)


def _listed(options: Given) -> FromFile:
    for name in ("engine", "verify", "timeout"):
        if getattr(options, name) is not None:
            raise BadValue(f"--{name} needs a position. Give --fen in place of the file.")
    strength = _strength(options, DEFAULT_VERSION if options.version is None else options.version)
    moves, account = read_moves(user_file(options), options.unit)
    return FromFile(ListedMoves(moves, strength), account)


def _searched(options: Given) -> SearchedMoves:
    given = [name for name in ("sheet", "range", "columns") if getattr(options, name)]
    if options.unit or given:
        raise BadValue(f"--{options.unit or given[0]} is about a file. Leave it out with --fen.")
    if options.verify is not None and not 1 <= options.verify <= MAX_PLAYS:
        raise BadValue(f"--verify: {options.verify} is out of range. Give 1 to {MAX_PLAYS:,}.")
    timeout = _TIMEOUT_SECONDS if options.timeout is None else options.timeout
    if not timeout > 0:
        raise BadValue(f"--timeout: {timeout:g} is out of range. Give some seconds above 0.")
    position = read_position(options.fen)
    with Uci(find_program(options.engine)) as uci:
        name = uci.name()
        strength = _strength(options, version_of(name, options.version))
        _require_playable(strength, options.verify is not None)
        engine = Stockfish(uci, position, strength.multipv, timeout)
        by_depth = engine.candidates()
        played = engine.plays(options.verify or 0, strength.level, strength.elo)
    known = known_release(name) is not None
    return SearchedMoves(name, known, position.fen, position.side, by_depth, strength, played)


def _strength(options: Given, version: float) -> Strength:
    """Checked by the formulas themselves, before any long search."""
    try:
        level = options.level if options.elo is None else skill_level(options.elo, version)
        skill_probs([0], level, version, options.multipv)
    except LudoError as error:
        raise BadValue(f"--{error}") from None
    return Strength(level, version, options.multipv, options.elo)


def _require_playable(strength: Strength, verify: bool) -> None:
    level = strength.level
    if level.is_integer():
        return
    if not release(strength.version).keeps_fraction:
        raise BadValue(
            f"Stockfish {strength.version:g} plays level {level:.2f} as {int(level)} or "
            f"{int(level) + 1} at random, each at its own depth. Give one of them as --level."
        )
    if verify and strength.elo is None:
        raise BadValue(
            f"--level: the engine cannot be set to {level:g}. Give a whole level, or --elo."
        )


REPORT = Report(
    title="Chess levels",
    asks="Which move will a weakened Stockfish play?",
    options=OPTIONS,
    exclusive=[("file", "fen"), ("level", "elo")],
    examples=[
        ExampleQuestion(
            "A queen to capture", {"file": Path("examples/queen-capture.csv"), "level": "10"}
        )
    ],
    question=question,
    rank=90,
)
