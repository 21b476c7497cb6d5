"""The ordinary life of a session."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from dread.v1 import director_pb2 as pb

from game import Game, hides, refused, tour
from server import eventually

STATION = {"name": "station"}


def test_a_session_starts_in_build_up_and_says_so_first(server):
    game = Game(server, level=STATION).play(tour(1))
    assert game.opened.session_id and game.opened.seed and game.opened.resume_token
    assert game.opened.resume_window_ms == 120_000
    assert game.commands[0].phase_change.phase == pb.PHASE_BUILD_UP


def test_commands_count_from_one_and_each_has_a_reason(server):
    game = Game(server, level=STATION, seed=1).play(tour(600))
    assert game.given("spawn") and game.given("hint")
    assert [command.seq for command in game.commands] == list(range(1, len(game.commands) + 1))
    assert all(command.reason for command in game.commands)
    assert game.notices == []


def test_a_closed_session_is_whole_in_the_database(server):
    game = Game(server, session_id="match 7", game="hulk", level=STATION, seed=2**64 - 1)
    assert game.play(tour(30)).close("escaped").saved_frame_seq == 300
    assert server.sql("SELECT game, level, tuning, seed, outcome, frames, commands FROM sessions "
                      "WHERE id = 'match 7'") == [
        ("hulk", "station", "hybrid", str(2**64 - 1), "escaped", 300, len(game.commands))]


def test_a_stream_that_drops_keeps_what_it_had_sent(server):
    Game(server, session_id="dropped").play(tour(3)).drop()
    eventually(lambda: server.sql("SELECT frames FROM sessions WHERE id = 'dropped'") == [(30,)])


def test_a_stream_that_ends_its_half_keeps_what_it_had_sent(server):
    game = Game(server, session_id="half closed")
    game.send(batch={"frames": tour(3)})
    game.outbox.put(None)
    list(game.call)
    assert server.sql("SELECT frames, ended FROM sessions WHERE id = 'half closed'") == [(30, None)]


def test_a_frame_sent_twice_is_applied_once(server):
    frames = tour(120)
    once = Game(server, game="once", level=STATION, seed=3).play(frames)
    twice = Game(server, game="twice", level=STATION, seed=3).play(frames[:700] + frames[500:])
    assert twice.commands == once.commands


def test_an_empty_batch_can_ask_for_the_status(server):
    game = Game(server, players=[{"id": "ripley"}])
    game.send(batch={"reply": True})
    assert game.hear().update.status.players[0].player_id == "ripley"


def test_a_taken_id_needs_its_token(server):
    Game(server, session_id="taken").close()
    with refused("ALREADY_EXISTS", "session_id"):
        Game(server, session_id="taken")


@pytest.mark.parametrize("level", [STATION, {"name": "unmapped"}], ids=["mapped", "learned"])
def test_batching_does_not_change_the_commands(server, level):
    """A late joiner's history and a change of level both come from the store, in mid-batch."""
    frames = tour(300)
    for frame in frames[555:]:
        frame.players.add(player_id="samuels", room="lockers", noise=0.1)
    frames[2222].events.add(restart={"level": {"name": "next"}})

    def commands(batch):
        game = f"{level['name']} in {batch}s"
        Game(server, game=game).play(hides(3, "samuels")).close()
        return Game(server, game=game, level=level, seed=5).play(frames, batch).commands

    one_by_one = commands(1)
    assert any(command.unlock.player_id == "samuels" for command in one_by_one)
    assert commands(7) == one_by_one
    assert commands(3000) == one_by_one


def test_the_seed_changes_the_commands(server):
    first, second = (Game(server, game=f"seed {seed}", level=STATION, seed=seed).play(tour(120))
                     for seed in (1, 2))
    assert first.commands != second.commands


def test_many_sessions_at_once_do_not_disturb_each_other(server):
    frames = tour(120)

    def commands(number):
        game = Game(server, game=f"crowd {number}", level=STATION, seed=9).play(frames, batch=20)
        game.close()
        return game.commands

    alone = commands("none")
    with ThreadPoolExecutor(40) as pool:
        assert all(result == alone for result in pool.map(commands, range(40)))


def test_a_learned_level_is_known_to_the_next_session_of_its_game(server):
    def rooms_hinted(game):
        standing = [{"game_time_ms": second * 1000, "players": [{"player_id": "a", "room": "ward"}]}
                    for second in range(200)]
        hints = Game(server, game=game, level={"name": "deck"}, seed=1).play(standing).given("hint")
        return {room for command in hints for room in command.hint.rooms}

    Game(server, game="learner", level={"name": "deck"}).play(tour(90)).close()
    assert len(rooms_hinted("learner")) >= 3
    assert rooms_hinted("stranger") == {"ward"}
