import pytest

from projections.tournament.spreadsheet import as_text


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "007", "1e5", "3/4", "(5)", "TRUE", "May 1", "SEPT2", "'x"],
)
def test_a_name_that_a_spreadsheet_would_work_out_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Ĉiĉo", "P1", "May", "Trueman", "O'Hara", "李"])
def test_other_names_are_left_alone(name):
    assert as_text(name) == name
