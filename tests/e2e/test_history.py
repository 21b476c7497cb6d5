"""What a player's habits unlock, from session to session."""

from game import Game, hides
from server import eventually

AMANDA = {"id": "amanda"}


def unlocks(status):
    return {player.player_id: [unlock.name for unlock in player.unlocks]
            for player in status.players}


def test_three_hides_unlock_the_search_for_that_player_even_after_a_restart(serve):
    server = serve()
    game = Game(server, level={"name": "station"}, players=[AMANDA]).play(hides(3))
    assert [command.unlock.name for command in game.given("unlock")] == ["search:locker"]
    game.close()

    server.restart()
    later = Game(server, players=[AMANDA, {"id": "ricardo"}])
    assert unlocks(later.opened.status) == {"amanda": ["search:locker"], "ricardo": []}


def test_hides_add_up_over_sessions(server):
    Game(server, game="adding").play(hides(2)).close()
    assert unlocks(Game(server, game="adding", players=[AMANDA]).status) == {"amanda": []}
    assert Game(server, game="adding").play(hides(1)).given("unlock")


def test_history_belongs_to_a_profile_within_a_game(server):
    Game(server, game="one", players=[{"id": "amanda", "profile": "save 1"}]).play(hides(3)).close()

    def known(game, profile):
        return unlocks(Game(server, game=game, players=[{"id": "p", "profile": profile}]).status)

    assert known("one", "save 1") == {"p": ["search:locker"]}
    assert known("one", "save 2") == known("two", "save 1") == {"p": []}


def test_a_player_who_first_appears_in_a_frame_has_their_history(server):
    Game(server, game="joining").play(hides(3)).close()
    game = Game(server, game="joining").play(hides(1)[:2])
    assert unlocks(game.status) == {"amanda": ["search:locker"]}


def test_a_bot_keeps_no_history(server):
    Game(server, game="bots", players=[{"id": "amanda", "bot": True}]).play(hides(3)).close()
    assert server.sql("SELECT * FROM players WHERE game = 'bots'") == []


def test_two_sessions_at_once_leave_the_habits_of_both(server):
    first, second = (Game(server, game="both", players=[AMANDA]) for _ in range(2))
    first.play(hides(3))
    second.play(hides(3, spot="table_1"))
    first.close()
    second.close()
    assert unlocks(Game(server, game="both", players=[AMANDA]).status) == {
        "amanda": ["search:locker", "search:table"]}


def test_an_abandoned_session_still_counts(serve):
    server = serve("--resume-window", 0.1)
    Game(server).play(hides(2)).drop()
    eventually(lambda: server.sql("SELECT outcome FROM sessions") == [("abandoned",)])
    assert server.sql("SELECT uses FROM player_habits WHERE habit = 'hide:locker'") == [(2,)]


def test_a_session_lost_in_a_crash_counts_once(serve):
    server = serve("--resume-window", 0.1)
    Game(server).play(hides(4)).wait_until_saved()
    server.kill()
    server.start()
    eventually(lambda: server.sql("SELECT outcome FROM sessions") == [("abandoned",)])
    assert server.sql("SELECT uses FROM player_habits WHERE habit = 'hide:locker'") == [(4,)]
