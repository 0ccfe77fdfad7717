"""The house rules' numbers on a sheet, and the standings."""

from bot.services.house import number_views
from bot.services.house.number_views import SheetWithNumbers, Standings
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.text import Strong
from bot.ui.table.sheets import section

STANDINGS = router.view("standings", 0, number_views.standings)


@draw.register
def _sheet(shown: SheetWithNumbers, card: Card) -> None:
    draw(shown.sheet, card)
    public = [str(each) for each in shown.numbers if each.rule.public and shown.is_pc]
    section(card, "Public numbers", public)
    section(card, "Secret numbers", [str(each) for each in shown.numbers if str(each) not in public])


@draw.register
def _standings(shown: Standings, card: Card) -> None:
    card.title("Standings")
    card.source = STANDINGS.link()
    for name, ranked in shown.rows:
        card.rule()
        card.line(Strong(name))
        for who, figure in ranked:
            card.line(f"{who}: {figure}")
