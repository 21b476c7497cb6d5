"""What each transport costs, and how a server keeps up beside a rush or another busy program."""

import subprocess
import sys
import time

from trial import dread_server, load_dread, on_the_servers_core

TRANSPORTS = "grpc", "websocket", "json"


def player_hours(sessions, seconds, **_):
    """processor seconds for an hour of one player, at the libraries' default rates"""
    figures = {}
    for transport in TRANSPORTS:
        for name, traffic in ("alone", {"batch": 5}), ("stalked", {"batch": 1, "stalker": True}):
            with dread_server() as server:
                result = load_dread(server, transport=transport, sessions=sessions,
                                    seconds=seconds, **traffic)
            figures[f"{transport}_{name}_cpu_s"] = 3600 * result["cpu_share"] / result["sessions"]
    return figures


def rush(**flags):
    """the replies to running games while five times as many arrive at once"""
    with dread_server() as server:
        result = load_dread(server, rush=5 * flags["sessions"], **flags)
    return {name: result[name] for name in ("rushed", "rushed_in", "broken", "cpu_share", "p50_ms",
                                            "p99_ms", "max_ms", "late_ms")}


def neighbours(**flags):
    """how far saving falls behind with two busy programs on the server's core"""
    with on_the_servers_core():
        busy = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(2)]
    ages = []
    try:
        with dread_server() as server:
            def note_age():
                oldest, = server.sql("SELECT min(saved_at) FROM session WHERE ended_at IS NULL")[0]
                ages.append(time.time() - oldest / 1000 if oldest else 0)
                return 0
            result = load_dread(server, {"age": note_age}, **flags)
    finally:
        for program in busy:
            program.kill()
            program.wait()
    return {"longest_unsaved_s": max(ages),
            **{name: result[name] for name in ("sessions", "broken", "p50_ms", "p99_ms")}}
