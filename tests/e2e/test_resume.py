"""A game outlives its connection and its server, and no command is lost or given twice."""

import pytest
from dread.v1 import director_pb2 as pb

from game import Game, Stream, refused, tour
from server import eventually

FRAMES = tour(700, hz=2)
SETTING = {"level": {"name": "station"}, "seed": 4}


@pytest.fixture(scope="module")
def undisturbed(server):
    return Game(server, game="undisturbed", **SETTING).play(FRAMES).commands


@pytest.mark.parametrize("mishap", ["lost connection", "restart", "kill -9"])
def test_a_resumed_session_gives_the_commands_of_an_undisturbed_one(serve, undisturbed, mishap):
    server = serve()
    game = Game(server, **SETTING)
    for end in (100, 750, 1300):
        game.play(FRAMES[game.frame_seq:end])
        if mishap == "lost connection":
            game.drop()
        else:
            server.stop() if mishap == "restart" else server.kill()
            server.start()
        game = game.resume(server)
    assert game.play(FRAMES[game.frame_seq:]).commands == undisturbed


def test_commands_that_the_game_never_heard_are_sent_again(server, undisturbed):
    game = Game(server, game="deaf", **SETTING).play(FRAMES[:1000])
    del game.commands[5:]
    resumed = game.resume(server)
    assert resumed.opened.frame_seq == 1000 and resumed.opened.command_seq > 5
    assert resumed.play(FRAMES[1000:]).commands == undisturbed


def test_a_new_host_takes_over_and_the_old_stream_is_told(server):
    old = Game(server, game="hosts", **SETTING).play(FRAMES[:200])
    new = old.resume(server, fresh=True)
    assert old.hear_closed().reason == pb.CLOSE_REASON_REPLACED
    assert new.opened.status == old.status
    assert new.play(FRAMES[200:]).commands[0].seq == old.commands[-1].seq + 1


def test_a_resume_needs_a_session_and_its_token(server):
    game = Game(server, session_id="mine")
    with refused("PERMISSION_DENIED", "token"):
        Game(server, session_id="mine", resume={"token": "guess"})
    with refused("NOT_FOUND", "session_id"):
        Game(server, session_id="nobody's", resume={"token": game.opened.resume_token})
    assert game.play(FRAMES[:10]).close().saved_frame_seq == 10


def test_a_session_that_has_ended_answers_with_its_closed(server):
    game = Game(server).play(FRAMES[:10])
    closed = game.close()
    stream = Stream(server)
    stream.send(open={"session_id": game.opened.session_id,
                      "resume": {"token": game.opened.resume_token}})
    assert [response.closed for response in stream.call] == [closed]


def test_only_a_lost_stream_is_abandoned_and_a_silent_one_is_paused(serve):
    server = serve("--resume-window", 0.1, "--client-timeout", 1)
    paused = Game(server, session_id="paused")
    for count in (1, 2):
        Game(server).drop()
        eventually(lambda: server.metric("sessions_abandoned_total") == count)
    paused.play(FRAMES[:10]).close("quit")
    assert server.sql("SELECT outcome FROM sessions WHERE id = 'paused'") == [("quit",)]
