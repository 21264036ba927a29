"""Typing, files, questions, copying, formulas and links."""

import io
import json
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.paths import ROOT

SAVED_LINKS = json.loads((ROOT / "tests/release/saved/links-1.json").read_text("utf-8"))
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    const drop = new DragEvent("drop", {dataTransfer, bubbles: true});
    document.querySelector("h1").dispatchEvent(drop);
}"""


def test_the_answer_follows_the_fields_by_keyboard_alone(visit):
    keys = visit.page.keyboard

    def tab_to(target):
        for _ in range(40):
            keys.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                return
        pytest.fail(f"The Tab key never reaches {target}.")

    tab_to(visit.page.locator(".front a[href='#1/odds']"))
    keys.press("Enter")
    for name, text in (("rate", "1/6"), ("rolls", "10")):
        tab_to(visit.field(name))
        keys.type(text)
    expect(visit.lead).to_contain_text(f"{1 - (5 / 6) ** 10:.1%}")
    tab_to(visit.button("Download the report"))
    with visit.page.expect_download() as started:
        keys.press("Enter")
    assert started.value.suggested_filename == "odds-report.xlsx"


def test_a_chart_shows_values_under_the_pointer(visit):
    visit.ask("roll", {"rolls": "3d6"})
    canvas = visit.page.locator("canvas").first
    before = canvas.evaluate("canvas => canvas.toDataURL()")
    canvas.hover()
    visit.settle()
    assert canvas.evaluate("canvas => canvas.toDataURL()") != before


@pytest.mark.parametrize(
    ("kind", "name", "text"),
    [
        ("odds", "rate", "150%"),
        ("pity", "pulls", "lots"),
        ("pity", "pity", "500"),
        ("roll", "rolls", "3d"),
    ],
)
def test_a_bad_value_gets_its_reason_beside_it_and_no_answer_stays(visit, kind, name, text):
    visit.example(kind)
    good = visit.field(name).input_value()
    visit.type(name, text)
    expect(visit.field(name)).to_have_attribute("aria-invalid", "true")
    assert "--" not in visit.about(name).inner_text()
    visit.lead.get_by_role("button").click()
    expect(visit.field(name)).to_be_focused()
    assert visit.page.locator(".answer, .key, canvas, table").count() == 0
    assert visit.button("Download the report").is_disabled()
    visit.type(name, good)
    assert (
        visit.page.locator("[aria-invalid=true]").count()
        == 0
        < visit.page.locator(".answer").count()
    )


def test_a_dropped_file_is_accounted_for_and_stays_out_of_the_link(visit):
    visit.page.evaluate(DROP, ["too soon.csv", "1"])
    expect(visit.page.locator(".status")).to_contain_text("Open the question")
    visit.example("dice")
    rolls = "Our game night\n\nroll\n" + "\n".join("123456" * 20)
    visit.page.evaluate(DROP, ["secret night.csv", rolls])
    expect(visit.lead).to_contain_text("Read secret night.csv")
    expect(visit.lead).to_contain_text("120 rolls")
    expect(visit.lead).to_contain_text("Left out:")
    assert visit.copied("Copy the link") == f"{visit.address}#1/dice?end"


def test_a_workbook_is_read_and_takes_none_of_the_examples_figures(visit):
    visit.example("odds")
    visit.page.get_by_text("More options").click()
    visit.pick("loot.csv", (ROOT / "examples/loot.csv").read_bytes())
    assert visit.field("rate").input_value() == ""
    visit.example("game")
    sample = ROOT / "tests/workbooks/inputs/samples/game-player-names.xlsx"
    visit.pick("game.xlsx", sample.read_bytes())
    expect(visit.lead).to_contain_text("Read game.xlsx (the sheet")


def test_a_file_keeps_what_the_visitor_chose_and_nothing_else_of_the_example(visit):
    visit.example("history")
    visit.field("banner").select_option("starrail-character")
    visit.open("")
    visit.page.go_back()
    visit.pick("mine.txt", b"76, 12, 81")
    assert visit.field("standard").input_value() == ""
    assert visit.field("banner").input_value() == "starrail-character"


def test_a_table_that_a_rival_field_clears_comes_back(visit):
    visit.ask("pity", {"file": "rate,2%\nhard pity,50"})
    visit.field("banner").select_option("fgo")
    expect(visit.field("file")).to_be_hidden()
    visit.page.go_back()
    expect(visit.field("file")).to_have_value("rate,2%\nhard pity,50")


def test_a_phones_key_figure_points_to_a_doubt_until_it_is_settled(visit):
    visit.page.set_viewport_size(PHONE)
    visit.ask("deck", {"file": "4 Owl\n71 Bog", "need": "owl"})
    expect(visit.page.locator(".peek span")).to_have_text("Your chance, with a note below")
    visit.button("The size is right").click()
    expect(visit.page.locator(".peek span")).to_have_text("Your chance")


def test_a_bad_cell_is_marked(visit):
    visit.ask("game", {"file": "\tL\tR\nU\t3\t-1\nD\t-2\t4"})
    visit.page.get_by_label("Line 3, column 2").fill("9o")
    expect(visit.page.locator(".cells .bad textarea")).to_have_value("9o")


def test_a_table_is_pasted_over_the_example_and_then_edited_as_cells(visit):
    def paste(text):
        visit.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        visit.page.keyboard.press("Control+v")

    visit.example("game")
    visit.field("file").focus()
    paste("30\t-10\r\n-20\t45\r\n")
    expect(visit.lead).to_contain_text("10.95")  # (30 × 45 − 200) / 105
    visit.page.get_by_label("Line 1, column 2").focus()
    paste("0\n5\n")
    visit.page.keyboard.press("Enter")
    visit.page.keyboard.type("50")
    visit.page.get_by_label("Line 3, column 1").fill("1")
    visit.page.get_by_label("Line 3, column 2").fill("2")
    visit.button("As text").click()
    expect(visit.field("file")).to_have_value("30\t0\n-20\t50\n1\t2")
    expect(visit.lead).to_contain_text("3×2")
    visit.field("file").press("Control+a")
    paste("1\t2\n" * 20_000)
    expect(visit.field("file")).to_have_value("the pasted table")


def test_a_question_about_a_file_is_answered_with_a_button(visit):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for name, repeats in (("Monday", 20), ("Friday", 30)):
        sheet = book.create_sheet(name)
        for roll in [1, 5, 3, 4, 2, 6] * repeats:
            sheet.append([roll])
    book.save(content)
    visit.example("dice")
    visit.pick("week.xlsx", content.getvalue())
    assert "--" not in visit.about("file").inner_text()
    visit.about("file").get_by_role("button", name="Friday").click()
    expect(visit.lead).to_contain_text("180 rolls")
    assert visit.field("sheet").input_value() == "Friday"
    visit.pick("other.txt", "\n".join("153426" * 20).encode())
    expect(visit.lead).to_contain_text("Read other.txt")


def test_a_file_past_the_limit_is_refused_unread(visit, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(51 * 2**20)
    visit.example("dice")
    visit.page.locator("[data-field=file] [type=file]").set_input_files(file.name)
    expect(visit.about("file")).to_contain_text("huge.csv is over 50 MB")


def test_a_copied_table_has_the_command_lines_numbers(visit, cli):
    found = json.loads(cli("report", "game", ROOT / "examples/penalty-kicks.csv", "--json").out)
    visit.ask("game", {"file": Path(ROOT, "examples/penalty-kicks.csv").read_text()})
    visit.page.get_by_text("The chart’s numbers").first.click()
    copied = visit.copied("Copy table", within="figure")
    header, *rows = (line.split("\t") for line in copied.splitlines())
    assert {len(row) for row in rows} == {len(header)}
    numbers = [round(float(x), 13) for row in rows for x in row if re.fullmatch(r"0\.\d+", x)]
    assert {round(each["probability"], 13) for each in found["rows"]} <= set(numbers)


def test_users_text_stays_text_on_the_page_in_a_link_and_in_copied_cells(visit):
    labels = ["<b id=bold>up</b>", "=1+1&a#b"]
    table = f"\tLeft\tRight\n{labels[0]}\t3\t-1\n{labels[1]}\t-2\t4"
    visit.example("game")
    visit.button("As text").click()
    visit.type("file", table)
    assert labels[0] in visit.page.locator(".sheet").inner_text()
    assert visit.page.locator("#bold").count() == 0
    copied = visit.copied("Copy table").replace("\n", "\t").split("\t")
    assert "'=1+1&a#b" in copied and not any(cell[:1] == "=" for cell in copied)
    link = visit.copied("Copy the link")
    visit.ask("game", {})
    visit.open(link.partition("#")[2])
    visit.as_text()
    expect(visit.field("file")).to_have_value(table)


def test_the_plugin_for_excel_is_offered(visit):
    visit.open("1/formulas")
    with visit.page.expect_download() as download:
        visit.page.get_by_role("link", name="plugin").click()
    assert "ludosheet/udfs/lite/__init__.py" in zipfile.ZipFile(download.value.path()).namelist()


def test_a_formula_is_found_in_the_reference_and_runs_on_a_click(visit):
    visit.open("1/formulas")
    visit.page.get_by_label("Search the reference").fill("cumprob_rolls")
    entry = visit.page.locator("details", has=visit.page.get_by_text("CUMPROB_ROLLS", exact=True))
    entry.first.evaluate("details => details.open = true")
    entry.get_by_role("button").first.click()
    expect(visit.page.locator(".try .key")).to_be_visible()
    for formula, result in [
        ("=game2x2_value({3,-1;-2,4})*7", "7"),
        ("DICE_TALLY({2,2},2)", "Copy table"),
        ("=CUMPROB_ROLS(1)", "Did you mean CUMPROB_ROLLS?"),
        ("=CUMPROB_ROLLS(0,0.5)", "#NUM! rate:"),
    ]:
        visit.page.get_by_label("Formula", exact=True).fill(formula)
        expect(visit.page.locator(".try .result")).to_contain_text(result)


def test_every_kind_has_a_saved_link(visit):
    offered = {x.get_attribute("href") for x in visit.page.locator(".front li a").all()}
    assert offered == {saved["link"].partition("?")[0] for saved in SAVED_LINKS}


@pytest.mark.parametrize("saved", SAVED_LINKS, ids=lambda saved: saved["link"][:20])
def test_a_released_link_opens_the_same_question(visit, saved):
    visit.open(saved["link"].removeprefix("#"))
    visit.as_text()
    for name, text in saved["fields"].items():
        expect(visit.page.locator(f"#field-{name}, #{name}")).to_have_value(text)
    expect(visit.page.locator(".result")).to_contain_text(saved["shows"])


@pytest.mark.parametrize(
    "link",
    [
        "1/pity?pulls=12",
        "1/pity?pulls=12&en",
        "1/pit",
        "1/pity?pools=1&end",
        "1/roll?rolls=%E0%A4&end",
        "pity",
        "2/pity",
    ],
)
def test_a_damaged_link_gets_a_message(visit, link):
    visit.open(link)
    expect(visit.page.get_by_role("alert")).to_contain_text(
        "newer" if link[0] == "2" else "damaged"
    )


def test_back_forward_and_reload_keep_what_was_typed(visit):
    page = visit.page
    visit.example("roll")
    visit.type("rolls", "Mine: 2d8+1")
    page.get_by_role("link", name="Drop rates").click()
    visit.type("rate", "3%")
    page.go_back()
    expect(visit.field("rolls")).to_have_value("Mine: 2d8+1")
    page.go_forward()
    expect(visit.field("rate")).to_have_value("3%")
    page.locator("nav a[href='#1/roll']").click()
    expect(visit.field("rolls")).to_have_value("Mine: 2d8+1")
    page.reload()
    expect(visit.field("rolls")).to_have_value("Mine: 2d8+1")
    expect(visit.lead).to_contain_text("Mine")
