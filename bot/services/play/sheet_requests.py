"""The requests to make a character, edit their stats, send their sheet back and grant them a rest."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

from bot.services.economy import domains
from bot.services.games.registry import game, sheets_of
from bot.services.house import house_numbers, number_views
from bot.services.play import characters
from bot.services.play.characters import MAX_PER_PLAYER, CharacterCreated
from bot.services.spine.action import Action
from bot.services.spine.boxes import Pick, Text
from bot.services.spine.caller import Person
from bot.services.spine.context import Context, Ref, check_limit
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import SheetChange
from bot.services.spine.view_models import Choice, Remark
from bot.services.table import house_rules, roster
from bot.services.table.common_boxes import PartyMembers, name_box
from bot.store.models.campaigns import Member
from bot.store.models.characters import Character
from rules import changes, names, stats
from rules.changes import ChangeResult
from rules.errors import Refusal


class CreateCharacter(Request, route="create", opener="new-character"):
    """Makes a PC, as a draft."""

    name: Annotated[str, name_box("Name")] = ""
    typed: Annotated[str, Text("Stats", long=True, check=stats.read)] = ""
    # Someone whom a command names, or a member's id.
    player: Annotated[Person | int | None, Pick("For another player", about="Of those who have used the bot.")] = None

    def form(self, ctx: Context) -> Form:
        examples = game(ctx).examples
        form = Form(self, "A new character")
        settable = house_rules.page(ctx).settable
        example = ", ".join(filter(None, [examples.stats, *(f"{rule.name} {rule.start}" for rule in settable)]))
        form.change("typed", example=example, about=examples.about_stats or "Any that you leave out start as shown.")
        if not example:
            form.hide("typed")
        form.change("name", check=partial(characters.new_name, ctx))
        if ctx.is_gm:
            others = [each for each in ctx.all(Member) if each.user_id and each.id != ctx.member_id]
            form.offer("player", [Choice(each.id, label=each.name) for each in others])
        return form

    def _owner(self, act: Action) -> Member:
        if self.player is None or (isinstance(self.player, Person) and self.player.user_id == act.caller.user_id):
            return act.member
        act.need_gm("make a character for someone else")
        return act.enroll(self.player) if isinstance(self.player, Person) else act.get(Member, self.player)

    def carry_out(self, act: Action) -> None:
        owner = self._owner(act)
        earlier = act.all(Character, member_id=owner.id, is_pc=True)
        if not act.is_gm:
            check_limit([each for each in earlier if not each.retired], MAX_PER_PLAYER, "characters for one player")
        character = characters.enlist(act, names.name(self.name), is_pc=True)
        character.member_id, character.chosen = owner.id, act.number
        character.standing = "waiting" if earlier and not act.is_gm else "draft"
        act.about(SheetChange([character]))
        sheets = sheets_of(act)
        domains.give_a_treasury(act, character)
        asked = characters.read_stats(act, character, self.typed, choosing=True) if self.typed.strip() else {}
        house, rest = house_numbers.split(act, character, asked)
        if rest:
            sheets.choose(act, character, rest, True)
        chosen = house_numbers.set_numbers(act, character, house, final=True)
        # The name comes last, since its box has a check of its own, and so a form names both faults.
        characters.new_name(act, self.name, character)
        stat_line, next_step = number_views.public_stat_line(act, character), sheets.next_step(act, character)
        system = act.campaign.system
        act.record(CharacterCreated(character.id, character.name, system, stat_line, character.in_play, next_step))
        act.prompt_gms(characters.review_of(act, character))
        secret = [replace(each, old=None) for each in chosen if house_numbers.is_secret(act, character, each.name)]
        house_numbers.tell(act, character, secret, f"{character.name}'s secret numbers")


class EditStats(Request, route="edit", opener="edit-stats"):
    """A player's change to their own stats or name."""

    character: Ref | None = None
    typed: Annotated[str | None, Text("Final values", long=True, required=True, check=stats.read)] = None
    name: Annotated[str | None, name_box("Name")] = None

    def form(self, ctx: Context) -> Form:
        character = roster.mine(ctx, self.character)
        self.character, self.name = character.id, character.name
        own = sheets_of(ctx).stat_line(character).split(", ")
        self.typed = "\n".join(filter(None, [*own, *number_views.to_edit(ctx, character)]))
        form = Form(self, f"{character.name}'s stats")
        form.change("typed", required=bool(self.typed))
        form.change("name", check=partial(characters.new_name, ctx, keeping=character))
        if character.standing == "approved" and not ctx.is_gm:
            form.hide("name")
        return form

    def carry_out(self, act: Action) -> None:
        character = roster.mine(act, self.character)
        if not character.is_pc:
            raise Refusal(f"{character.name} is an NPC. The GM changes those with /gm set and /npc edit.")
        act.about(SheetChange([character]))
        before = character.name
        changed: Sequence[ChangeResult] = []
        numbers: Sequence[ChangeResult] = []
        if self.typed:
            house, rest = house_numbers.split(
                act, character, characters.read_stats(act, character, self.typed, choosing=True)
            )
            changed = sheets_of(act).choose(act, character, rest, False) if rest else []
            numbers = house_numbers.choose(act, character, house)
        if self.name is not None and names.name(self.name) != character.name:
            roster.check_editable(act, character)
            character.name = characters.new_name(act, self.name, character)
        if before == character.name and not (changed or numbers):
            if character.gm_note:
                characters.resubmit(act, character.id)
                return
            raise Refusal(f"That is how {character.name}'s sheet already stands.")
        renamed = f"{before} is now " if before != character.name else ""
        if renamed or changed:
            shown = changes.listed(changed) or sheets_of(act).stat_line(character)
            act.tell(f"{renamed}{character.name}{shown and ': '}{shown}.")
        house_numbers.tell(act, character, numbers, character.name)
        if character.gm_note:
            character.gm_note = ""
            act.prompt_gms(characters.review_of(act, character))


class SendBack(Request, route="send-back", redraws=True):
    """Unfreezes a draft, so that its player can change it."""

    character: Ref = 0
    note: Annotated[str, Text("What should change?", long=True, limit=500)] = ""

    def form(self, ctx: Context) -> Form:
        review = characters.review(ctx, self.character)
        return Form(self, f"Send {review.who} back", review.stats, depends_on=review.mark)

    def carry_out(self, act: Action) -> None:
        character = characters.unapproved(act, self.character)
        character.gm_note = names.line(self.note, 500, "The note") or "No reason was given."
        character.frozen = False
        said = Remark(f"The GM sends {character.name}'s sheet back for changes. {character.gm_note}")
        act.record(said, SheetChange([character]))
        act.mail.send([characters.sent_back(act, character.id)], SheetChange([character]), [character.member_id])


class GrantRest(Request, route="rest", gm="grant a rest"):
    """Gives an extended rest to the party, or to any characters."""

    character: PartyMembers = None

    def form(self, ctx: Context) -> Form:
        npcs = [each for each in reversed(roster.visible(ctx)) if each.in_play and not each.has_a_player]
        form = Form(self, "An extended rest")
        form.offer("character", roster.as_choices(ctx, [*roster.company(ctx), *npcs]))
        return form

    def carry_out(self, act: Action) -> None:
        for character in roster.groups_of(act, self.character):
            act.about(SheetChange([character], to_the_party=self.character is None))
            sheets_of(act).rest(act, character)
