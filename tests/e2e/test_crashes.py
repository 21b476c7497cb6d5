"""`kill -9` at random moments, under 50 playing sessions. DREAD_KILL_ROUNDS sets how many."""

import os
import random
import time
from concurrent.futures import ThreadPoolExecutor

import grpc

from game import Game, hides, tour

ROUNDS = int(os.environ.get("DREAD_KILL_ROUNDS", 4))
SESSIONS = 50
FRAMES_A_ROUND = 400
SETTING = {"level": {"name": "station"}}


def frames_for(rounds):
    """Hides, a late joiner and restarts bring in history and checkpoints."""
    frames = tour(rounds * FRAMES_A_ROUND // 2, hz=2)
    for frame in frames:
        if frame.seq % 300 in range(10, 20):
            frame.players[0].hiding_spot = "locker_1"
        if frame.seq > 90:
            frame.players.add(player_id="samuels", room="arrivals")
        if frame.seq % 1000 == 0:
            frame.events.add(restart={"outcome": "died"})
    return frames


def play_until_killed(game, frames):
    try:
        for start in range(game.frame_seq, game.frame_seq + FRAMES_A_ROUND, 10):
            game.play(frames[start:start + 10])
            time.sleep(0.05)
        game.hear_until(lambda: False)
    except grpc.RpcError as error:
        assert error.code() == grpc.StatusCode.UNAVAILABLE
    game.drop()


def habits(server, game):
    return server.sql("SELECT profile, habit, round(uses, 3) FROM player_habits WHERE game = ? "
                      "ORDER BY 1, 2", game)


def test_no_saved_frame_and_no_command_is_lost(serve):
    server = serve()
    chance = random.Random(1)
    frames = frames_for(ROUNDS)

    def begin(name, seed):
        Game(server, game=name).play(hides(3, "samuels")).close()
        return Game(server, game=name, seed=seed, **SETTING)

    with ThreadPoolExecutor(SESSIONS) as pool:
        games = list(pool.map(lambda n: begin(f"crashed {n}", n + 1), range(SESSIONS)))
        promised = sent_again = 0
        for _ in range(ROUNDS):
            playing = [pool.submit(play_until_killed, game, frames) for game in games]
            time.sleep(chance.uniform(0.05, 2.5))
            server.kill()
            for future in playing:
                future.result()
            server.start()

            resumed = list(pool.map(lambda game: game.resume(server), games))
            for before, after in zip(games, resumed):
                assert after.opened.frame_seq >= before.saved_frame_seq
                promised = max(promised, before.saved_frame_seq)
                sent_again += max(before.frame_seq - after.opened.frame_seq, 0)
            games = resumed
        assert server.sql("PRAGMA integrity_check") == [("ok",)]
        assert promised > 0 and sent_again > 0
        print(f"{ROUNDS} kills; {promised} frames saved in a session; {sent_again} sent again")

    for n, game in enumerate(games):
        game.play(frames[game.frame_seq:]).close()
        calm = begin(f"calm {n}", n + 1).play(frames)
        calm.close()
        assert game.commands == calm.commands
        assert habits(server, f"crashed {n}") == habits(server, f"calm {n}")
