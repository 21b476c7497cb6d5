"""`dread bench`, and a server at its capacity. Nothing here is timed against a goal."""

import json
import re
import resource
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from analyst import ask
from game import Game, Stream, refused, tour
from server import BINARY, PATIENCE_S, ROOT, dread, environment, eventually


def bench(server, *flags, transport="grpc"):
    address = server.address if transport == "grpc" else server.http_address
    return dread("bench", "--json", "--server", address, "--transport", transport, *flags)


@pytest.mark.parametrize("hz, batch, transport", [
    (10, 1, "grpc"), (60, 30, "websocket"), (2, 1, "json")])
def test_it_sends_play_that_the_server_finds_no_fault_with(serve, hz, batch, transport):
    server = serve()
    result = bench(server, "--sessions", 4, "--hz", hz, "--batch", batch, "--seconds", 2,
                   transport=transport)
    figures = json.loads(result.stdout)
    assert (result.returncode, figures["frames"], figures["replies_timed"]) == (0, 8 * hz, 8)
    assert 0 < figures["p50_ms"] <= figures["p99_ms"] <= figures["max_ms"]
    assert server.metric("notices_total") == 0
    sessions = server.sql("SELECT id, outcome, enemies FROM sessions ORDER BY played_s")
    assert [row[1] for row in sessions] == ["bench"] * 4 and sessions[-1][2] > 0
    assert ask(server, "Replay", session_id=sessions[-1][0]).same


def test_it_plays_with_a_stalker_and_adds_a_rush(serve):
    server = serve("--max-sessions", 7)
    result = bench(server, "--sessions", 4, "--stalker", "--rush", 9, "--seconds", 2,
                   transport="json")
    figures = json.loads(result.stdout)
    assert (result.returncode, figures["sessions"], figures["replies_timed"]) == (0, 4, 8)
    assert 3 <= figures["rushed_in"] < 9 and server.metric("notices_total") == 0
    assert server.sql("SELECT count(*) FROM commands WHERE kind = 'order'")[0][0] > 0


def test_a_stall_counts_against_every_reply_that_was_due_in_it(serve):
    server = serve()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(bench, server, "--sessions", 2, "--seconds", 3)
        eventually(lambda: server.metric("commands_total") > 0)
        time.sleep(1)
        server.process.send_signal(signal.SIGSTOP)
        time.sleep(8)
        server.process.send_signal(signal.SIGCONT)
        figures = json.loads(running.result().stdout)
    assert figures["replies_timed"] == 6 and figures["p50_ms"] > 1000


@pytest.mark.parametrize("transport", ["grpc", "json"])
def test_it_says_why_it_could_not_play(serve, transport):
    server = serve()
    key = server.create_key("play", "bench")
    assert "needs a key" in bench(server, transport=transport).stderr
    assert bench(server, "--key", key, "--sessions", 1, "--seconds", 0.1,
                 transport=transport).returncode == 0
    server.stop()
    result = bench(server, transport=transport)
    assert result.returncode == 1 and "127.0.0.1:" in result.stderr


def test_sessions_that_open_at_once_keep_to_the_limit(serve):
    server = serve("--max-sessions", 3)
    streams = [Stream(server) for _ in range(30)]
    eventually(lambda: server.metric("streams_open") == 30)
    for stream in streams:
        stream.send(open={})
    eventually(lambda: server.metric("streams_open") == server.metric("sessions_live"))
    assert 1 <= server.metric("sessions_live") <= 3


@pytest.mark.parametrize("transport", ["grpc", "websocket"])
def test_a_rush_takes_the_free_seats_and_breaks_no_game(serve, transport):
    server = serve("--max-sessions", 40)
    running = Game(server).play(tour(1))
    result = bench(server, "--sessions", 4, "--rush", 300, "--seconds", 3, transport=transport)
    figures = json.loads(result.stdout)
    assert (result.returncode, figures["broken"]) == (0, 0)
    assert 0 < figures["rushed_in"] < figures["rushed"] and server.metric("streams_refused_total")
    assert running.close().saved_frame_seq == 10


def test_the_table_of_open_files_need_not_grow_during_play(serve):
    process = Path(f"/proc/{serve().process.pid}")
    table = int(re.search(r"FDSize:\s+(\d+)", (process / "status").read_text())[1])
    assert table >= min(resource.getrlimit(resource.RLIMIT_NOFILE)[1], 1 << 16)


def test_a_full_server_refuses_new_sessions_and_keeps_its_own(serve):
    server = serve("--max-sessions", 2)
    first, second = Game(server), Game(server)
    with refused("RESOURCE_EXHAUSTED", "2 sessions", "--max-sessions"):
        Game(server)
    first.play(tour(1)).drop()
    eventually(lambda: server.metric("sessions_waiting") == 1)
    third = Game(server)
    assert first.resume(server).close().saved_frame_seq == 10
    assert second.play(tour(2)).close().saved_frame_seq == 20

    result = bench(server, "--sessions", 3, "--seconds", 0.5)
    figures = json.loads(result.stdout)
    assert (result.returncode, figures["sessions"], figures["refused"]) == (1, 1, 2)
    assert "--max-sessions" in result.stderr and third.close().reason == 0


def test_it_raises_its_limit_on_files_and_takes_no_more_sessions_than_fit(serve, tmp_path):
    limited = tmp_path / "limited"
    limited.write_text(f'#!/bin/sh\nulimit -Sn 100; ulimit -Hn 1000; exec "{BINARY}" "$@"\n')
    limited.chmod(0o755)
    assert serve(binary=limited).metric("sessions_max") == 600


def test_after_a_restart_newcomers_leave_room_for_the_games_that_were_running(serve, tmp_path):
    limited = tmp_path / "limited"
    limited.write_text(f'#!/bin/sh\nulimit -n 96; exec "{BINARY}" "$@"\n')
    limited.chmod(0o755)
    server = serve(binary=limited)
    games = [Game(server) for _ in range(int(server.metric("sessions_max")))]
    with refused("RESOURCE_EXHAUSTED", "48 sessions", "open files"):
        Game(server)
    server.restart()
    with refused("RESOURCE_EXHAUSTED", "may resume"):
        Game(server)
    resumed = [game.resume(server) for game in games]
    assert server.metric("sessions_live") == len(resumed) == 48


def test_the_comparison_runs_both_servers_under_the_same_load():
    result = subprocess.run(
        [sys.executable, "-B", ROOT / "tests/bench/serving.py", "--json", "--rounds=1",
         "--sessions=5", "--seconds=3"], env=environment({"DREAD_BINARY": BINARY}), check=True,
        stdout=subprocess.PIPE, timeout=2 * PATIENCE_S)
    figures = json.loads(result.stdout)
    assert figures["cpu_ratio"] == figures["dread_cpu_us"] / figures["empty_cpu_us"]
    assert figures["p99_ratio"] == figures["dread_p99_ms"] / figures["empty_p99_ms"]
    assert figures["json_cpu_ratio"] == figures["json_cpu_us"] / figures["dread_cpu_us"]
    assert figures["empty_updates"] >= 10
