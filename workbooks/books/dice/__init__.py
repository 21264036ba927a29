"""The dice workbook: is each die fair?"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ludosheet.udfs.functions.dice import MOST_FACES
from ludosheet.udfs.kinds import Count, Probability
from ludosheet.workbooks.books.dice.book import report_book, template_book
from ludosheet.workbooks.books.dice.die import Die
from ludosheet.workbooks.books.dice.inputs import MOST_SAMPLE_SIZE
from ludosheet.workbooks.books.dice.reading import LAYOUTS, read_dice
from ludosheet.workbooks.model import Book
from ludosheet.workbooks.readers import read_table

# The first 360 rolls of "minus" in examples/two-dice.csv, made by github.com/brunoras.
_EXAMPLE = (
    "316665221323556316614155221433336414151463545535212326542215535221321621333144522143242141"
    "214634443556111131225533644436164642142243665553543666511631561511515152354655244531515462"
    "162322625336613553153545654331254631412413233166361335242263544432125266353434246526136346"
    "324154224615441325231155541462331151451351416653134142543145251416123452656631351261646261"
)


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="rolls or a tally; - for standard input")
    add("--faces", type=int, help="faces of the dice (judged from their names or rolls)")
    add("--layout", choices=LAYOUTS, help="how the file is laid out (judged from its content)")
    add("--sample-size", type=int, metavar="ROLLS", help="for Anderson-Darling (one that fits)")
    add("--confidence", default="95%", help="of the verdicts (95%%)")
    add("--sheet", help="the sheet to read, if there are several")


def report(options: Namespace) -> Book:
    if options.faces is not None:
        Count("", least=2, most=MOST_FACES).read(options.faces, "--faces")
    if options.sample_size is not None:
        Count("", least=1, most=MOST_SAMPLE_SIZE).read(options.sample_size, "--sample-size")
    confidence = Probability("", least=0.5, most=0.9999).read(options.confidence, "--confidence")
    reading = read_dice(read_table(options.file, options.sheet), options.layout, options.faces)
    return report_book(reading, confidence, options.sample_size, options.live)


def template() -> Book:
    return template_book(Die("My die", 6, [int(roll) for roll in _EXAMPLE]))
