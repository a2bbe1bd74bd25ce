from tests.test_manual import example


def test_the_manuals_program_plays_a_battle(capsys):
    exec(example("library", "python"), {})
    assert capsys.readouterr().out == "allies\n"
