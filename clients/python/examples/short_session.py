"""Walks one player round `station` for three minutes of game time, and prints the commands."""

import os
import sys
from collections.abc import Iterator

import grpc
from dread.v1 import director_pb2 as api
from dread.v1.director_pb2_grpc import DirectorServiceStub
from dread.v1.level_pb2 import Level
from google.protobuf.text_format import MessageToString

WALK = ["airlock", "arrivals", "concourse", "triage", "medbay", "ward", "quarantine", "north_hall",
        "junction", "hydroponics", "atrium", "south_hall", "workshop", "engineering", "reactor"]


def requests() -> Iterator[api.PlayRequest]:
    yield api.PlayRequest(open=api.Open(level=Level(name="station"), tuning="hybrid", seed=1))
    for second in range(180):
        state = api.PlayerState(player_id="amanda", room=WALK[second // 12], noise=0.2)
        frame = api.Frame(game_time_ms=second * 1000, players=[state])
        yield api.PlayRequest(batch=api.FrameBatch(frames=[frame]))
    yield api.PlayRequest(close=api.Close(outcome="escaped"))


address = sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:7770"
key = os.environ.get("DREAD_KEY")
headers = [("authorization", f"Bearer {key}")] if key else []
director = DirectorServiceStub(grpc.insecure_channel(address))
try:
    for response in director.Play(requests(), metadata=headers):
        for notice in response.update.notices:
            print(f"notice: {notice.message}", file=sys.stderr)
        for command in response.update.commands:
            kind = command.WhichOneof("kind")
            fields = MessageToString(getattr(command, kind), as_one_line=True, float_format=".3g",
                                     use_short_repeated_primitives=True)
            print(f"{command.game_time_ms / 1000:5.1f} s  {kind}  {fields}\n{'':9}{command.reason}")
except grpc.RpcError as error:
    sys.exit(f"the server at {address} gave {error.code().name}: {error.details()}")
