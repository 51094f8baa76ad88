from referee.games.gesture.holds import Holds, Look, State

STATES = {".": State.DOWN, "?": State.UNKNOWN}


def is_proven_down(looks, lag):
    holds = Holds(hold=0.3, lag=lag)
    for tenth, look in enumerate(looks):
        holds.see(Look(tenth / 10, STATES[look]))
    return bool(holds.bare_at)


def test_a_flicker_in_a_doubtful_spell_is_no_proof_against_a_signal_that_can_be_faint():
    assert not is_proven_down("????????..??", lag=0.3)
    assert is_proven_down("????????..?..", lag=0.3)


def test_two_looks_are_proof_against_a_signal_that_shows_at_once():
    assert is_proven_down("????????..??", lag=0.03)
