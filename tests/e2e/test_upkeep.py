"""Backups, and the expiry of old journals."""

from game import Game, hides, tour
from server import dread, eventually, sql


def test_a_backup_of_a_running_server_can_be_served(serve, tmp_path):
    server = serve()
    key = server.create_key("admin")
    Game(server, key).play(hides(3)).close()
    game = Game(server, key).play(tour(5))
    game.wait_until_saved()
    game.send(batch={"frames": tour(600)[50:]})

    assert dread("backup", tmp_path / "copy", "--data", server.data).returncode == 0
    assert [file.name for file in (tmp_path / "copy").iterdir()] == ["dread.db"]
    assert sql(tmp_path / "copy" / "dread.db", "PRAGMA integrity_check") == [("ok",)]
    resumed = game.resume(serve(data=tmp_path / "copy"), key)
    assert resumed.opened.frame_seq >= 50
    assert resumed.status.players[0].unlocks[0].name == "search:locker"


def test_a_backup_overwrites_nothing_and_needs_a_database(server, tmp_path):
    (tmp_path / "old.db").write_text("precious")
    for data, cause in ((server.data, "there already"), (tmp_path / "typo", "no database")):
        result = dread("backup", tmp_path / "old.db", "--data", data)
        assert result.returncode == 1 and cause in result.stderr
    assert (tmp_path / "old.db").read_text() == "precious"


def test_old_journals_expire_and_summaries_and_history_stay(serve):
    server = serve("--journal-days", 0.000001)
    running = Game(server, session_id="running").play(tour(1, "samuels"))
    Game(server, session_id="old").play(hides(3)).close("escaped")
    eventually(lambda: server.sql("SELECT id FROM sessions WHERE journal_expired") == [("old",)])

    assert server.sql("SELECT DISTINCT id FROM journal JOIN session ON key = session") == [
        ("running",)]
    assert server.sql("SELECT outcome, frames FROM sessions WHERE id = 'old'") == [("escaped", 30)]
    assert Game(server, players=[{"id": "amanda"}]).status.players[0].unlocks
    assert running.resume(server).opened.frame_seq == 10
