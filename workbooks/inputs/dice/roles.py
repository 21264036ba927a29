"""What a column's heading says about it, in English or Portuguese."""

import functools
import re
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from ludosheet.workbooks.inputs.cells import Entry, is_date
from ludosheet.workbooks.inputs.columns import are_days, is_day_or_month
from ludosheet.workbooks.inputs.headings import Vocabulary, meanings_of, words_of


class Role(StrEnum):
    """In a heading of several words the first of these decides: "die roll" is a roll."""

    IGNORED = auto()  # dates, notes, players, modifiers and prices
    DERIVED = auto()  # totals, means and shares
    COUNT = auto()
    SIDES = auto()
    FACE = auto()
    SAMPLE = auto()
    ROLL = auto()
    DIE = auto()
    NUMBERING = auto()


_WORDS: Vocabulary = {
    Role.IGNORED: "date day time timestamp year month when note notes comment comments remarks "
    "player roller dia hora horario ano mes nota notas obs observacao observacoes comentario "
    "comentarios jogador modifier mod bonus dc price cost modificador preco custo weather "
    "forecast temperature",
    Role.COUNT: "count counts frequency frequencies freq times tally observed occurrences many "
    "qty contagem frequencia quantidade qtd qtde vezes observado observada ocorrencias absoluta",
    Role.DERIVED: "total totals grand sum mean average avg % percent percentage share expected "
    "ideal proportion relative cumulative totais geral soma media porcentagem percentual esperado "
    "esperada proporcao relativa acumulada",
    Role.DIE: "die dice d name label colour color dado dados nome cor",
    Role.FACE: "face side pips spots bin lado",
    Role.NUMBERING: "# n no nr num number id index row line order seq unnamed numero indice linha "
    "ordem rownames",
    Role.ROLL: "roll rolls rolled r throw throws toss tosses result results value outcome "
    "lancamento lancamentos lance jogada jogadas rolagem rolagens resultado resultados valor",
    Role.SAMPLE: "sample s trial session round run set series batch amostra tentativa ensaio "
    "sessao rodada serie lote",
    Role.SIDES: "faces sides lados",
}
_SHARES: Vocabulary = {
    "share": "% pct percent percentage percentages share proportion relative porcentagem "
    "percentagem percentual proporcao relativa"
}
_WHEN: Vocabulary = {
    "when": "date day weekday dow week month year when session night evening data dia semana mes "
    "ano sessao noite",
    "which one": "game play name number no nr num id # jogo",
}
_REMARK = re.compile(r"(?<=[0-9]):? \(.*")
_PERCENTILE = re.compile(r"(?<![^\W\d_])d%", re.IGNORECASE)


class Meaning(NamedTuple):
    """The heading "Roll 3" has the stem "roll", whose role is ROLL, and `is_numbered`."""

    stem: str = ""
    stem_role: Role | None = None
    is_numbered: bool = False
    tells_when: bool = False

    @property
    def role(self) -> Role | None:
        return None if self.is_numbered else self.stem_role


@functools.lru_cache(maxsize=1024)
def meaning_in(text: str) -> Meaning:
    """A heading with any unknown word has no role: "Day glow" is a die's name."""
    plain = _PERCENTILE.sub("d100", text[:200])
    words, found = words_of(plain), meanings_of(plain, _WORDS, strict=True)
    roles = [role for role in Role if role in found]
    if roles == [Role.ROLL, Role.NUMBERING] and "rolled" not in words:  # "roll number"
        roles = [Role.NUMBERING]
    is_numbered = any(map(str.isdigit, plain))
    tells_when = "when" in meanings_of(plain, _WHEN, strict=True)
    if tells_when and is_numbered and not roles:  # "Night 2", though "Night" may name a die
        roles = [Role.SAMPLE]
    return Meaning(" ".join(words), next(iter(roles), None), is_numbered, tells_when)


def meanings_in(headings: Sequence[str]) -> list[Meaning]:
    """Together, dates and weekdays head sessions, and the d of "a, b, c, d" is only a letter."""
    found = [meaning_in(heading) for heading in headings]
    days = [heading for heading in headings if _is_a_day(heading)]
    if are_days(days) or sum(map(is_date, days)) > 1:
        session = meaning_in("session 1")
        return [session if h in days else own for h, own in zip(headings, found, strict=True)]
    for index in range(1, len(found)):
        before, letter = found[index - 1].stem, found[index].stem
        if len(before) == len(letter) == 1 and ord(letter) == ord(before) + 1:
            found[index] = found[index]._replace(stem_role=None)
    return found


def role_of(text: Entry) -> Role | None:
    return meaning_in(str(text or "")).role


def name_no_dice(subheadings: Sequence[str]) -> bool:
    """Whether they say when, as "Monday" and "Session 2 (12 March)" do, or head remarks."""
    roles = {meaning_in(_REMARK.sub("", text)).stem_role for text in subheadings}
    return roles <= {Role.SAMPLE, Role.IGNORED, Role.DERIVED} or are_days(subheadings)


def names_shares(text: str) -> bool:
    return bool(meanings_of(_PERCENTILE.sub("", text), _SHARES))


def _is_a_day(heading: str) -> bool:
    words = words_of(heading[:40])
    return all(map(is_day_or_month, words)) and bool(words or is_date(heading))
