from tactics.common.columns import lined_up


def test_columns_line_up_with_wide_letters_and_a_short_row():
    rows = [("Side", "Wins", ""), ("王王王", "7", "best"), ("red", "12")]
    assert lined_up(rows, right=[1]) == ["Side    Wins", "王王王     7  best", "red       12"]
