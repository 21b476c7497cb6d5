"""Real people's walks and faces, read from ../shared/data beside the checkout."""

import bisect
import csv
import itertools
import math
import statistics
from dataclasses import dataclass

import pytest

from server import ROOT

DATA = ROOT.parent / "shared" / "data"
needs_recordings = pytest.mark.skipif(not DATA.is_dir(), reason=f"the recordings are not in {DATA}")

TRIALS = ["2", "3", "5", "6", "8"]


def rows(name):
    with (DATA / name).open(newline="") as file:
        return list(csv.DictReader(file))


def building():
    """The Level that the trials took place in. A door listed from one side opens both ways."""
    table = rows("asist_room_graph.csv")
    doors = {tuple(sorted((row["Room"], row[side]))) for row in table for side in "NSEW"
             if row[side]}
    return {"name": "building", "rooms": [{"id": row["Room"]} for row in table],
            "links": [{"from_room": a, "to_room": b} for a, b in sorted(doors)]}


def room_in(row):
    if row["room"] == "None":
        return ""
    return "R" + row["room"] if row["room"][0].isdigit() else row["room"]


def noise_in(row):
    """Motion is in blocks a tick: a walk is 0.22 and a sprint 0.28. Without any, they walk."""
    if not row["motion_x"]:
        return 0.2
    speed = math.hypot(float(row["motion_x"]), float(row["motion_z"]))
    return 0.6 if speed > 0.25 else 0.2 if speed > 0.01 else 0


def walk(trial):
    """Frames as the smallest useful client sends them: a player, a room and a noise."""
    return [{"game_time_ms": round(float(row["t_s"]) * 1000),
             "players": [{"player_id": "searcher", "room": room_in(row), "noise": noise_in(row)}]}
            for row in rows("asist_room_traces.csv") if row["trial"] == trial]


@dataclass
class Film:
    """One tool's scores over time. Empty scores mean that it found no face."""

    scale: str
    times_ms: list
    scores: list

    @property
    def period_ms(self):
        return statistics.median_low(b - a for a, b in itertools.pairwise(self.times_ms))

    def looped(self, duration_ms):
        """Pairs of a time and its scores."""
        start = self.times_ms[0]
        lap_ms = self.times_ms[-1] - start + self.period_ms
        times = [lap + time - start for lap in range(0, duration_ms, lap_ms)
                 for time in self.times_ms]
        return [(time, self.scores[n % len(self.scores)])
                for n, time in enumerate(times[:bisect.bisect(times, duration_ms)])]


def scores_in(row, *columns):
    fields = ["happiness", "surprise", "fear", "anger", "disgust", "sadness", "neutral"]
    return {field: float(row[column]) for field, column in zip(fields, columns) if row[column]}


def fer():
    table = rows("fer_video.csv")
    return Film("EMOTION_SCALE_UNSPECIFIED", [n * 100 for n in range(len(table))],
                [scores_in(row, "happy0", "surprise0", "fear0", "angry0", "disgust0", "sad0",
                           "neutral0") for row in table])


def minixception():
    table = [row for row in rows("minixception_video.csv") if row["face_id"] == "0"]
    return Film("EMOTION_SCALE_UNSPECIFIED", [round(float(row["t_s"]) * 1000) for row in table],
                [scores_in(row, "happy", "surprised", "scared", "angry", "disgust", "sad",
                           "neutral") for row in table])


def facet():
    table = rows("facet_face_dropout.csv")
    labels = ["Joy", "Surprise", "Fear", "Anger", "Disgust", "Sadness", "Neutral"]
    return Film("EMOTION_SCALE_LOGITS", [int(row["FrameTime"]) for row in table],
                [scores_in(row, *(f"{label} Evidence" for label in labels)) for row in table])


FILMS = [fer, minixception, facet]
