"""The commands that print analytics."""

import csv
import io
import json

import pytest

from game import Game, hides, tour
from server import dread

HOSTILE = '=HYPERLINK("x"),\x1b[2J'


@pytest.fixture(scope="module")
def played(server):
    for number in range(4):
        game = Game(server, session_id=f"s{number}", tuning=["hybrid", "horde"][number % 2],
                    level={"name": "station"}, tags={"build": str(number // 2)})
        game.play(tour(90)).close("won")
    frames = hides(3, HOSTILE)
    for frame in frames:
        frame.players[0].room = "@room"
    Game(server, session_id="-hostile", game="odd").play(frames).close("+1")


def output(server, *arguments):
    result = dread(arguments[0], "--server", server.address, *arguments[1:])
    assert result.returncode == 0, result.stderr
    return result.stdout


def cells(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize("arguments, words", [
    (["sessions", "--tuning", "horde"], ["s1", "s3", "amanda"]),
    (["report", "s0"], ["1:29 of play", '"won"', "airlock", "amanda"]),
    (["report", "s0", "--show", "commands"], ["the session began", "(player amanda)"]),
    (["rooms", "--level", "station"], ["Sessions: 4", "medbay"]),
    (["compare", "hybrid", "horde", "--game", "default"], ["hybrid (n = 2)", "mean_intensity"]),
    (["compare", "build=0", "build=1"], ["build=1 (n = 2)", "outcome:won"]),
    (["player", "amanda"], ["Sessions: 4", "room_s:station/airlock"]),
    (["sql", "SELECT count(*) AS n FROM sessions"], ["n\n5\n"]),
])
def test_a_server_and_its_data_folder_give_the_same_answer(server, played, arguments, words):
    text = output(server, *arguments)
    assert [word for word in words if word not in text] == []
    assert dread(*arguments, "--data", server.data).stdout == text
    assert json.loads(output(server, *arguments, "--json"))
    assert cells(output(server, *arguments, "--csv"))


def test_the_limit_on_a_list(server, played):
    assert [row["id"] for row in cells(output(server, "sessions", "--csv", "--limit", 2,
                                              "--game", "default"))] == ["s3", "s2"]
    assert len(cells(output(server, "sessions", "--csv", "--limit", 0))) == 5


def test_text_that_looks_like_a_formula_stays_text_and_numbers_stay_numbers(server, played):
    (row,) = cells(output(server, "sessions", "--game", "odd", "--csv"))
    assert (row["id"], row["outcome"], row["players"]) == ("'-hostile", "'+1", "'" + HOSTILE)
    assert cells(output(server, "report", "--csv", "--", "-hostile"))[0]["room"] == "'@room"
    assert output(server, "sql", "--csv", "SELECT -1 AS '=a', '-1' AS b") == "'=a,b\n-1,'-1\n"


def test_names_cannot_drive_the_terminal(server, played):
    for arguments in (["sessions"], ["report", "--", "-hostile"], ["player", HOSTILE]):
        text = output(server, *arguments)
        assert "HYPERLINK" in text and "\x1b" not in text


def test_a_key_may_be_a_flag_or_a_variable(serve):
    server = serve()
    key = server.create_key("read")
    assert "needs a key" in dread("sessions", "--server", server.address).stderr
    assert "No session" in output(server, "sessions", "--key", key)
    assert dread("sessions", "--server", server.address, env={"DREAD_KEY": key}).returncode == 0


@pytest.mark.parametrize("arguments, status, cause", [
    (["report", "nothing"], 1, "no session"),
    (["compare", "hybrid", "stealth"], 1, '"stealth"'),
    (["sessions", "--tag", "build"], 2, "NAME=VALUE"),
    (["sessions", "--json", "--csv"], 2, "--csv"),
    (["player", "amanda", "--erase", "--export"], 2, "--erase"),
])
def test_a_mistake_names_its_cause(server, played, arguments, status, cause):
    result = dread(*arguments, "--data", server.data)
    assert result.returncode == status and cause in result.stderr


def test_a_mistyped_folder_is_not_an_empty_database(tmp_path):
    result = dread("sessions", "--data", tmp_path / "typo")
    assert result.returncode == 1 and "no database" in result.stderr
    assert list(tmp_path.iterdir()) == []
