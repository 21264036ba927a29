from tools import surface


def test_the_code_keeps_every_recorded_promise_and_makes_no_other():
    promised, recorded = set(surface.promises(surface.recorded_calls())), set(surface.recorded())
    assert not recorded - promised, "Users rely on these. They must keep working."
    assert not promised - recorded, "These are new. Record them with `make generated`."
