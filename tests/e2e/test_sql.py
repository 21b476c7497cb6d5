"""A user's own SQL reads this database, for a limited time, and does nothing else."""

import pytest

from analyst import ask
from game import Game, refused, tour


def result(server, query):
    answer = ask(server, "RunSql", query=query)
    return [answer.columns, *(list(row.items()) for row in answer.rows)]


def test_values_keep_their_types(server):
    assert result(server, "SELECT 1 AS a, 0.5 AS b, 'é' AS c, NULL AS d, x'00ff' AS e, "
                          "9007199254740993 AS f; -- A comment.") == [
        list("abcdef"), [1, 0.5, "é", None, "00ff", "9007199254740993"]]


def test_a_result_with_no_rows_has_its_columns(server):
    assert result(server, "SELECT id, game FROM sessions WHERE FALSE") == [["id", "game"]]


def test_recursion_windows_and_json_work(server):
    query = """WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 2)
               SELECT sum(i * value) OVER (ORDER BY i) AS s FROM n, json_each('[10]')"""
    assert result(server, query) == [["s"], [10], [30]]


@pytest.mark.parametrize("query, cause", [
    ("DELETE FROM session", "only SELECT"),
    ("WITH t AS (SELECT 1) UPDATE session SET game = 'x'", "only SELECT"),
    ("CREATE TEMP TABLE t (a)", "only SELECT"),
    ("PRAGMA journal_mode = DELETE", "only SELECT"),
    ("ATTACH '{folder}/other.db' AS other", "only SELECT"),
    ("VACUUM INTO '{folder}/other.db'", "only SELECT"),
    ("SELECT load_extension('{folder}/other')", "not authorized"),
    ("SELECT readfile('{folder}/other')", "no such function"),
    ("SELECT 1; DELETE FROM session", "one statement"),
    ("SELECT * FROM sesions", "no such table: sesions"),
    ("SELECT zeroblob(1e9)", "too big"),
    (" ", "empty"),
])
def test_anything_else_is_refused(server, tmp_path, query, cause):
    with refused("INVALID_ARGUMENT", cause):
        ask(server, "RunSql", query=query.format(folder=tmp_path))
    assert list(tmp_path.iterdir()) == []


ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)"


def test_an_endless_result_is_refused(server):
    with refused("RESOURCE_EXHAUSTED", "LIMIT"):
        ask(server, "RunSql", query=f"{ENDLESS} SELECT hex(zeroblob(5000)) FROM n")


def test_an_endless_query_is_stopped_and_play_is_saved_meanwhile(server):
    with server.channel() as channel:
        query = f"{ENDLESS} SELECT count(*) FROM sessions, n".encode()
        Game(server).close()
        call = channel.unary_unary("/dread.v1.AnalyticsService/RunSql").future(
            b"\x0a" + bytes([len(query)]) + query)
        assert Game(server).play(tour(5)).close().saved_frame_seq == 50
        with refused("DEADLINE_EXCEEDED", "limit of 10 s"):
            call.result()
