"""The bot allies with those who are not in its way, and leaves when they are."""

from app.engine import Action
from app.games.forum_war.actions import Ally, Leave
from app.games.forum_war.alliances import entry_fault
from app.games.forum_war.bot.outlook import Outlook


def orders(outlook: Outlook) -> list[Action]:
    view, seat = outlook.view, outlook.seat
    beside = {near for each in outlook.lands for near in outlook.near(each)}
    if allies := view.allies(seat):
        in_the_way = any(view.owner[each] in allies for each in beside & set(outlook.wanted))
        return [Leave()] if in_the_way or not outlook.frontier else []
    rivals = {view.owner[each] for each in (*beside, *outlook.wanted)}
    return [
        Ally(player=other)
        for other in view.living()
        if other != seat
        and other not in rivals
        and not entry_fault(outlook.rules, view, other, [seat])
    ]
