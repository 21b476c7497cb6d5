"""A wrong Open is refused and names its field. Wrong play gets one notice and goes on."""

import math

import pytest
from dread.v1 import director_pb2 as pb

from game import Game, Stream, refused, tour

TWO_ROOMS = [{"id": "hall"}, {"id": "medbay"}]


@pytest.mark.parametrize("fields, code, words", [
    ({"tuning": "hoard"}, "NOT_FOUND", ["open.tuning", "horde"]),
    ({"level": {"rooms": TWO_ROOMS, "links": [{"from_room": "hall", "to_room": "medbya"}]}},
     "INVALID_ARGUMENT", ["open.level.links[0].to_room", 'did you mean "medbay"']),
    ({"level": {"rooms": TWO_ROOMS * 2}}, "INVALID_ARGUMENT", ["level.rooms[2].id", "duplicate"]),
    ({"level": {"rooms": [{"id": "hall", "size": math.nan}]}}, "INVALID_ARGUMENT", ["[0].size"]),
    ({"players": [{"id": "a"}, {"id": "a"}]}, "INVALID_ARGUMENT", ["players[1].id", "duplicate"]),
    ({"players": [{"profile": "a"}]}, "INVALID_ARGUMENT", ["open.players[0].id"]),
    ({"difficulty": 9}, "INVALID_ARGUMENT", ["open.difficulty"]),
    ({"resume": {"fresh": True}}, "INVALID_ARGUMENT", ["open.resume.token"]),
])
def test_a_wrong_open_is_refused_and_leaves_nothing(server, fields, code, words):
    with refused(code, *words):
        Game(server, session_id="wrong", **fields)
    assert server.sql("SELECT * FROM sessions WHERE id = 'wrong'") == []


def test_a_stream_must_begin_with_an_open(server):
    stream = Stream(server)
    stream.send(batch={"frames": tour(1)})
    with refused("INVALID_ARGUMENT", "must be an Open"):
        stream.receive()


def test_a_stream_has_one_open(server):
    game = Game(server)
    game.send(open={})
    with refused("INVALID_ARGUMENT", "has a session already"):
        game.hear_closed()


def test_a_message_that_does_not_parse_is_refused_and_loses_nothing(server):
    game = Game(server).play(tour(2))
    good = pb.PlayRequest(batch={"frames": [{"players": [{"player_id": "a", "room": "cafe"}]}]})
    game.send(raw=good.SerializeToString().replace(b"cafe", "café".encode("latin-1")))
    with refused("INVALID_ARGUMENT", "UTF-8"):
        game.hear_closed()
    assert game.resume(server).opened.frame_seq == 20


@pytest.mark.parametrize("state, code, word", [
    ({"room": "medbya"}, "unknown_room", '"medbay"'),
    ({"noise": math.nan}, "not_a_number", "noise"),
    ({"position": {"x": math.nan}}, "not_a_number", "position"),
    ({"noise": 40}, "out_of_range", "noise"),
    ({"injury": -math.inf}, "out_of_range", "injury"),
])
def test_a_wrong_state_in_every_frame_gives_one_notice(server, state, code, word):
    frames = tour(120)
    for frame in frames[10:]:
        frame.players[0].MergeFrom(pb.PlayerState(**state))
    game = Game(server, level={"name": "station"}).play(frames, batch=50)
    assert game.notice_codes == [code]
    assert word in game.notices[0].message
    assert game.given("spawn")


def test_a_clock_that_jumps_gives_one_notice(server):
    frames = tour(120)
    for frame in frames[100:]:
        frame.game_time_ms += 10**9 if frame.seq < 200 else 0
    game = Game(server, level={"name": "station"}).play(frames, batch=50)
    assert game.notice_codes == ["clock_jumped"]
    assert game.given("spawn")


def test_scores_on_another_scale_give_one_notice_that_names_the_setting(server):
    frames = tour(5)
    for frame in frames:
        frame.faces.add(player_id="amanda", fear=35, neutral=65)
    (notice,) = Game(server).play(frames).notices
    assert "emotion_scale" in notice.message


def test_a_mistyped_level_name_is_learned_with_a_notice(server):
    (notice,) = Game(server, level={"name": "staton"}).notices
    assert notice.code == "unknown_level" and '"station"' in notice.message


def test_a_broken_level_in_a_restart_is_learned_with_a_notice(server):
    frames = tour(120)
    frames[10].events.add(restart={"level": {"rooms": TWO_ROOMS * 2}})
    game = Game(server).play(frames)
    assert game.notice_codes == ["bad_level"]
    assert game.given("spawn")


def test_names_stay_text_in_the_database_and_the_log(server):
    name = "x'); DROP TABLE session; --\nerror: {} %s é"
    Game(server, session_id=name, game=name).play(tour(90, player=name)).close(name)
    assert server.sql("SELECT game, outcome FROM sessions WHERE id = ?", name) == [(name, name)]
    assert server.sql("SELECT profile FROM players WHERE game = ?", name) == [(name,)]
    assert "DROP TABLE" in server.log and "\nerror" not in server.log
