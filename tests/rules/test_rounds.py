from rules import rounds


def test_everyone_has_one_action_and_any_that_are_granted():
    assert [rounds.actions_left(granted, spent) for granted, spent in ((0, 0), (0, 1), (2, 1), (0, 2))] == [1, 0, 2, 0]


def test_with_initiative_only_a_higher_agility_goes_first():
    assert rounds.must_wait({"Agility": 30}, [{"Agility": 30}, {"Agility": 31}])
    assert not rounds.must_wait({"Agility": 30}, [{"Agility": 30}, {"Agility": 29}])
