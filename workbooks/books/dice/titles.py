"""What a column's title says about it, in English or Portuguese."""

import functools
import re
import unicodedata
from enum import Enum, auto
from typing import NamedTuple


class Role(Enum):
    ASIDE = auto()  # dates, notes and players
    COUNT = auto()
    DERIVED = auto()  # totals, means and shares
    DIE = auto()
    FACE = auto()
    NUMBERING = auto()
    ROLL = auto()
    SAMPLE = auto()
    SIDES = auto()


_WORDS = {
    Role.ASIDE: "date day time timestamp year month when note notes comment comments remarks "
    "player roller dia hora horario ano mes nota notas obs observacao observacoes comentario "
    "comentarios jogador",
    Role.COUNT: "count counts frequency frequencies freq times tally observed occurrences many "
    "qty contagem frequencia quantidade qtd qtde vezes observado observada ocorrencias absoluta",
    Role.DERIVED: "total totals grand sum mean average avg % percent percentage share expected "
    "ideal proportion relative cumulative totais geral soma media porcentagem percentual esperado "
    "esperada proporcao relativa acumulada",
    Role.DIE: "die dice d name label colour color dado dados nome cor",
    Role.FACE: "face side pips lado",
    Role.NUMBERING: "# n no nr num number id index row line order seq unnamed numero indice linha "
    "ordem",
    Role.ROLL: "roll rolls rolled r throw throws toss tosses result results value outcome "
    "lancamento lancamentos lance jogada jogadas rolagem rolagens resultado resultados valor",
    Role.SAMPLE: "sample s trial session round run set series batch amostra tentativa ensaio "
    "sessao rodada serie lote",
    Role.SIDES: "faces sides lados",
}
_ROLE_OF = {word: role for role, words in _WORDS.items() for word in words.split()}
_FILLERS = frozenset({"of", "the", "how", "de", "do", "da"})
# In a title of several words the first of these decides: "die roll" is a roll, "die name" a die.
_PRECEDENCE = (
    *(Role.ASIDE, Role.DERIVED, Role.COUNT, Role.SIDES, Role.FACE),
    *(Role.SAMPLE, Role.ROLL, Role.DIE, Role.NUMBERING),
)


class Title(NamedTuple):
    """The title "Roll 3" has the stem "roll", whose role is ROLL, and is `numbered`."""

    text: str
    stem: str
    stem_role: Role | None
    numbered: bool

    @property
    def role(self) -> Role | None:
        return None if self.numbered else self.stem_role


@functools.lru_cache(maxsize=1024)
def title_of(text: str) -> Title:
    """A title with any unknown word has no role: "Day glow" is a die's name."""
    plain = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in plain if not unicodedata.combining(letter))
    plain = re.sub(r"(?<=\d)(st|nd|rd|th|o|a)\b", "", plain)  # 1st and 1º
    words = [word for word in re.findall(r"[^\W\d_]+|[#%]", plain) if word not in _FILLERS]
    roles = {_ROLE_OF.get(word) for word in words}
    if {Role.ROLL, Role.NUMBERING} == roles and "rolled" not in words:  # "roll number"
        roles = {Role.NUMBERING}
    role = None if None in roles else next((each for each in _PRECEDENCE if each in roles), None)
    return Title(text, " ".join(words), role, numbered=bool(re.search(r"\d", plain)))
