"""Saving a ship as a template, and making ships from one."""

from dataclasses import replace

from rules.campaign.forces.templates import as_new
from rules.model.base import recast, revised, value
from rules.model.forces import Template
from rules.service.actions.base import Action, Order, Request
from rules.service.actions.gm.editing import report
from rules.service.actions.gm.edits.forces import AddShip
from rules.service.actions.gm.steps import called
from rules.service.view import Ref, View, pick


@value
class SaveTemplate(Action):
    ship: Ref
    name: str | None = None

    def apply(self, request: Request) -> None:
        tx, ship = request.tx, request.view.ship(self.ship)
        copy = replace(as_new(ship), id=tx.new_id(), name=self.name or ship.name)
        template = revised(recast(copy, Template))
        if old := called(template.name, request.state.templates.values()):
            tx.remove(old)
        tx.add(template)
        saved = "saved over the old template" if old else "saved"
        report(request, f"{template.name} is {saved}. Make ships of it with /gm template clone")


@value
class CloneTemplate(Order):
    template: Ref
    fleet: Ref
    name: str
    number: int = 1

    async def prepared(self, view: View) -> Action:
        like = as_new(pick(self.template, view.state.templates, "template"))
        return AddShip(fleet=self.fleet, name=self.name, like=like, number=self.number)


@value
class RemoveTemplate(Action):
    template: Ref

    def apply(self, request: Request) -> None:
        template = pick(self.template, request.state.templates, "template")
        request.tx.remove(template)
        report(request, f"The template {template.name} is removed")
