from rules.war.outlook import Outlook, outlook
from tests.rules.war.test_battle import ours, theirs

FIELD = [ours(10, wounds=24), theirs(10, wounds=12)]
LOST = {"attackers": 20, "defenders": 10}


def test_a_reserve_changes_nothing_while_the_battle_lasts():
    with_a_reserve = [*FIELD, ours(90, position="reserve")]
    assert outlook(with_a_reserve, 1, None) == outlook(FIELD, 1, None) == Outlook("defenders", "losses", LOST)
    assert outlook(with_a_reserve, 4, "attackers") == Outlook("attackers", "reserve", LOST)


def test_a_result_that_losses_do_not_explain_is_a_withdrawal_only_if_one_was_ordered():
    assert outlook(FIELD, 1, "attackers", withdrew=True).reason == "withdrawal"
    assert outlook(FIELD, 1, "attackers").reason == "unknown"
    assert outlook(FIELD, 4, "defenders", withdrew=True).reason == "losses"
