import csv
import io

import pytest

from kozel_table.base.csv import csv_text
from kozel_table.storage.tally import Ledger, Standing, ledger_csv


def cells(text, **dialect):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff")), **dialect))


@pytest.mark.parametrize("name", ["=1+1", "+7 900", "-1", "@home", "007", "1.2", "＝1", " =1", "true"])
def test_a_name_that_a_spreadsheet_would_work_out_stays_text(name):
    assert cells(csv_text([[name, 3]])) == [[f"'{name}", "3"]]


@pytest.mark.parametrize("name", ["Анна", 'Boris "Goat", Jr', "O'Neil"])
def test_an_ordinary_name_is_left_as_it_is(name):
    assert cells(csv_text([[name]])) == [[name]]


def test_no_formula_appears_where_a_spreadsheet_splits_at_semicolons_or_tabs():
    text = csv_text([["Anna", "Boris;=1+1;\t=2"]])

    assert not [cell for mark in ";\t" for cell in cells(text, delimiter=mark)[0] if cell.lstrip().startswith("=")]


def test_the_ledger_lists_people_and_then_partnerships_in_a_form_that_excel_reads_as_unicode():
    text = ledger_csv(Ledger((Standing(("Вера",), 3, 2, 1, 4, 5, 0, 6),), (Standing(("Анна", "Вера"), *[1] * 7),), 0))

    assert text.startswith("\ufeff")
    assert [",".join(row) for row in cells(text)] == [
        "name,partner,matches,wins,goats,catches,boasts,failed_boasts,revokes",
        "Вера,,3,2,1,4,5,0,6",
        "Анна,Вера,1,1,1,1,1,1,1",
    ]
