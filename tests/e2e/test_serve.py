"""Starting and stopping the server, its probes and its logs."""

import contextlib
import json
import os
import shutil
import socket
import sqlite3
import subprocess
import tempfile
from pathlib import Path

import pytest
from dread.v1 import director_pb2 as pb

from game import Game, Stream, refused, tour
from server import BINARY, PATIENCE_S, ROOT, dread, environment

FREE_PORTS = ["--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"]


def only_line_of(result):
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def test_the_example_prints_a_directed_session(server):
    result = subprocess.run([ROOT / "scripts" / "example", server.address], text=True,
                            capture_output=True, timeout=PATIENCE_S, env=environment())
    assert result.returncode == 0, result.stderr
    for kind in ("phase_change", "spawn", "stage_change", "hint"):
        assert kind in result.stdout


def test_sigterm_saves_sessions_and_tells_them_to_come_back(serve):
    server = serve()
    game = Game(server).play(tour(5))
    silent = Stream(server)
    assert server.stop() == 0
    closed = game.hear_closed()
    assert (closed.reason, closed.saved_frame_seq) == (pb.CLOSE_REASON_SERVER_STOPPING, 50)
    assert silent.call.code().name in ("UNAVAILABLE", "CANCELLED")


@pytest.mark.parametrize("flag, other", [("--listen", "--http"), ("--http", "--listen")])
def test_a_busy_port_stops_the_server_with_one_line(server, tmp_path, flag, other):
    line = only_line_of(dread("serve", flag, server.address, other, "127.0.0.1:0",
                              "--data", tmp_path))
    assert server.address in line and "in use" in line


def test_a_data_folder_that_cannot_be_made_stops_the_server_with_one_line(tmp_path):
    (tmp_path / "file").touch()
    line = only_line_of(dread("serve", *FREE_PORTS, "--data", tmp_path / "file" / "data"))
    assert "file/data" in line and "Not a directory" in line


def test_an_unwritable_data_folder_stops_the_server_with_one_line():
    """Root may write anywhere, so it runs a copy of the binary as somebody else."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "data").mkdir(0o555)
        result = subprocess.run(
            [shutil.copy(BINARY, folder), "serve", *FREE_PORTS, "--data", folder / "data"],
            user=65534 if os.geteuid() == 0 else None,
            capture_output=True, text=True, timeout=PATIENCE_S, env=environment())
    line = only_line_of(result)
    assert f"{name}/data" in line and "Permission denied" in line


def test_two_servers_cannot_share_a_data_folder(server):
    assert "another server" in only_line_of(dread("serve", *FREE_PORTS, "--data", server.data))


@pytest.mark.parametrize("change, cause", [
    ("PRAGMA user_version = 9999", "newer"),
    ("PRAGMA application_id = 7", "other program"),
])
def test_a_database_that_is_not_for_this_version_is_refused_untouched(serve, change, cause):
    server = serve()
    server.stop()
    database = server.data / "dread.db"
    with contextlib.closing(sqlite3.connect(database)) as connection:
        connection.execute(change)
    before = database.read_bytes()
    assert cause in only_line_of(dread("serve", *FREE_PORTS, "--data", server.data))
    assert database.read_bytes() == before


@pytest.mark.parametrize("arguments", [
    [], ["sreve"], ["serve", "--listen", "7770"], ["serve", "--tls-cert", "a.pem"], ["check"],
    ["serve", "--resume-window", "nan"], ["keys", "create", "--role", "root"],
])
def test_wrong_usage_exits_with_2(arguments, tmp_path):
    result = dread(*arguments, cwd=tmp_path)
    assert result.returncode == 2 and result.stderr


def test_flags_are_also_variables(serve):
    assert Game(serve(env={"DREAD_RESUME_WINDOW": "7"})).opened.resume_window_ms == 7000


def test_the_probes_answer_until_the_server_stops(serve):
    server = serve()
    assert server.get("/healthz") == (200, "ok\n")
    assert server.get("/nothing")[0] == 404
    assert dread("health", "--server", server.address).returncode == 0
    server.stop()
    assert "not healthy" in only_line_of(dread("health", "--server", server.address))


def test_a_watcher_of_health_is_told_when_the_server_stops(serve):
    server = serve()
    with server.channel() as channel:
        with refused("NOT_FOUND"):
            channel.unary_unary("/grpc.health.v1.Health/Check")(b"\x0a\x01x", timeout=PATIENCE_S)
        answers = channel.unary_stream("/grpc.health.v1.Health/Watch")(b"", timeout=PATIENCE_S)
        assert next(answers) == b"\x08\x01"  # SERVING.
        server.stop()
        assert list(answers) == [b"\x08\x02"]


def test_reflection_lists_the_services(server):
    list_services = b"\x3a\x00"  # Field 7 of ServerReflectionRequest, empty.
    with server.channel() as channel:
        ask = channel.stream_stream(
            "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo")
        answer = next(ask(iter([list_services]), timeout=PATIENCE_S))
    assert b"dread.v1.DirectorService" in answer and b"grpc.health.v1.Health" in answer


def test_metrics_count_what_was_played(serve):
    server = serve()
    game = Game(server).play(tour(60))
    assert server.metric("sessions_live") == 1
    game.close()
    assert server.metric("sessions_live") == server.metric("unsaved_bytes") == 0
    assert server.metric("sessions_closed_total") == 1
    assert server.metric("frames_total") == 600
    assert server.metric("commands_total") == len(game.commands)


def test_logs_are_json_on_request_and_hold_no_secret_or_score(serve):
    server = serve("--log-format", "json", "--log-level", "debug")
    key = server.create_key("play")
    frames = tour(3)
    frames[5].faces.add(player_id="amanda", fear=0.8125)
    frames[6].faces.add(player_id="amanda", fear=81.25)
    game = Game(server, key, session_id="watched",
                players=[{"id": "amanda", "keep_emotion_scores": True}]).play(frames)
    game.close()
    wrong = Stream(server, key + "0")
    assert wrong.call.code().name == "UNAUTHENTICATED"
    server.stop()

    messages = "\n".join(json.loads(line)["message"] for line in server.log.splitlines())
    assert "watched" in messages
    for secret in (key.split("_")[-1], game.opened.resume_token, ".8125", "81.25"):
        assert secret not in messages


def test_a_server_stops_cleanly_while_streams_come_and_go(serve):
    server = serve()
    for _ in range(10):
        streams = [Game(server) if n % 2 else Stream(server) for n in range(8)]
        for stream in streams[1::2]:
            stream.send(batch={"frames": tour(30), "reply": True})
        server.process.terminate()
        for stream in streams[:4]:
            stream.drop()
        assert server.process.wait(PATIENCE_S) == 0, server.log
        server.start()


@pytest.mark.parametrize("address", [
    "localhost", "localhost:", ":7770", "127.0.0.1:65536", "127.0.0.1:-1", "me@127.0.0.1:0",
    "http://127.0.0.1:0", "[::1]", "::1:0"])
def test_an_address_needs_a_host_and_a_port_and_nothing_else(address):
    result = dread("serve", "--listen", address)
    assert result.returncode == 2 and "expected HOST:PORT" in result.stderr


def test_grpc_on_every_address_takes_ipv6_too(serve):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6")
    server = serve("--insecure", host="0.0.0.0")
    for host in "127.0.0.1", "[::1]":
        address = server.address.replace("127.0.0.1", host)
        assert dread("health", "--server", address).returncode == 0


def test_a_bad_environment_variable_is_refused_as_a_flag_is(tmp_path):
    result = dread("serve", *FREE_PORTS, "--data", tmp_path, env={"DREAD_ALLOW_ORIGIN": "a.com"})
    assert result.returncode == 2 and "a.com" in result.stderr


def test_a_certificate_that_is_not_text_is_named(tmp_path):
    pem = tmp_path / "server.pem"
    pem.write_bytes(b"Bag Attributes\n  friendlyName: caf\xe9\n")
    result = dread("serve", *FREE_PORTS, "--data", tmp_path, "--tls-cert", pem, "--tls-key", pem)
    assert result.returncode == 1 and "server.pem:2: " in result.stderr
