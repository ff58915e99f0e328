"""An id for each tag, as it stands in channels, and what it must go on meaning.

Give each field a different value, so that a swap shows.
"""

from bot.cards import encounters, reports
from bot.cards.battle import board, forecasts, guns, helm, story
from bot.cards.campaign import status
from bot.cards.campaign.forces.characters import ShowCharacters
from bot.cards.campaign.forces.fleets import ShowFleet
from bot.cards.campaign.forces.ships import ShowShip
from bot.cards.campaign.forces.supplies import ShowSupplies
from bot.cards.campaign.landings import Munitions
from bot.cards.campaign.ledgers import ShowLedger
from bot.cards.campaign.offers import ShowOffers
from bot.cards.campaign.travel.maps import ShowMap, ShowSector
from bot.cards.campaign.what_if import WhatIf
from bot.cards.card import Cancel
from bot.cards.gm import previews, rulings, setup
from bot.cards.gm.house_rules import ShowHouseRules
from bot.cards.gm.incidents import ShowIncidents
from bot.cards.help import guide
from bot.cards.history import log, recap
from bot.cards.layout import pages
from rules.model.combatant import Craft, CrewOrder, Standing
from rules.model.encounters import Choice, Mode, Operation
from rules.model.forces import Station
from rules.service.actions.gm import battle_rules
from rules.service.actions.gm.edits import world
from rules.service.actions.gm.rulings import Dismiss
from rules.service.actions.gm.seats import AnswerClaim, Seat
from rules.service.actions.imports import drafts, import_campaign, import_ship, spreadsheets
from rules.service.actions.player import (
    battles,
    captains,
    fleets,
    landings,
    offers,
    tactics,
    travel,
    weeks,
)
from rules.service.confirming import DeleteCampaign
from rules.service.journal import undoing
from rules.tactical import orders

POSTED = {
    '{"pool-salvos":[]}': battle_rules.PoolSalvos(),
    '{"ratings":[1,true]}': battle_rules.SuggestRatings(fleet=1, sure=True),
    '{"house-rules":[]}': ShowHouseRules(),
    '{"help":["ramming"]}': guide.Help(topic="ramming"),
    '{"dt":[{"report":[1]},2]}': pages.Details(of=reports.PrivateReport(version=1), version=2),
    '{"pg":[{"report":[1]},2]}': pages.Page(of=reports.PrivateReport(version=1), number=2),
    '{"ledger":[1]}': ShowLedger(faction=1),
    '{"offers":[1]}': ShowOffers(offer=1),
    '{"answer-offer":[1,true]}': offers.AnswerOffer(offer=1, accepts=True),
    '{"withdraw-offer":[1]}': offers.WithdrawOffer(offer=1),
    '{"events":[]}': ShowIncidents(),
    '{"cancel":[]}': Cancel(),
    '{"delete-campaign":[1]}': DeleteCampaign(campaign=1),
    '{"seat":[1,2,true]}': Seat(user=1, fleet=2, is_confirmed=True),
    '{"roll-system":[null]}': world.RollSystem(name=None),
    '{"survey":[1,true]}': world.AnswerSurvey(system=1, keep=True),
    '{"next-step":[]}': setup.NextStep(),
    '{"ask-fleet":[true]}': setup.AskFleet(for_players=True),
    '{"fleet-form":[false]}': setup.FleetAnswers(for_players=False),
    '{"claim":[1]}': captains.ClaimFleet(fleet=1),
    '{"answer-claim":[1,2,true]}': AnswerClaim(fleet=1, member=2, granted=True),
    '{"drop-draft":[1]}': drafts.DropDraft(draft=1),
    '{"import-campaign":[1]}': import_campaign.ConfirmImport(draft=1),
    '{"import-table":[1]}': spreadsheets.ConfirmSpreadsheet(draft=1),
    '{"import-ship":[1]}': import_ship.AcceptShip(draft=1),
    '{"correct-ship":[1]}': previews.CorrectShip(draft=1),
    '{"ship-form":[1,2]}': previews.ShipText(fleet=1, corrects=2),
    '{"lg":[1,2,"a",3,"story"]}': log.LogPage(up_to=1, skip=2, words="a", fleet=3, topic="story"),
    '{"prompts":[]}': rulings.ShowPrompts(),
    '{"decide":[1]}': rulings.AskOutcome(prompt=1),
    '{"dismiss":[1,true]}': Dismiss(prompt=1, and_older=True),
    '{"place-form":[1,2]}': rulings.PlaceAnswers(place=1, prompt=2),
    '{"mutiny-form":[1]}': rulings.MutinyAnswers(prompt=1),
    '{"casualty-form":[1]}': rulings.CasualtyAnswers(prompt=1),
    '{"recap":[1]}': recap.Recap(weeks=1),
    '{"report":[1]}': reports.PrivateReport(version=1),
    '{"encounter":[1]}': encounters.ShowEncounter(encounter=1),
    '{"replay":[1]}': forecasts.Replay(battle=1),
    '{"travel":[1,2,3]}': travel.Travel(destination=1, fleet=2, weeks=3),
    '{"undo":[1,2]}': undoing.UndoSteps(steps=1, sure_of=2),
    '{"fly":[1,2]}': weeks.Fly(week=1, weeks=2),
    '{"stand-by":[1]}': weeks.StandBy(week=1),
    '{"hold":[1]}': weeks.Hold(week=1),
    '{"halt":[1]}': weeks.Halt(fleet=1),
    '{"intercept":[1,2]}': travel.Intercept(target=1, fleet=2),
    '{"pick-up":[1]}': fleets.PickUp(fleet=1),
    '{"tow":[1,2]}': fleets.Tow(wreck=1, fleet=2),
    '{"attack":[1,2,"quick",false]}': battles.StartBattle(
        target=1, fleet=2, mode=Mode.QUICK, silent=False
    ),
    '{"ambush":[1,2]}': battles.Ambush(target=1, fleet=2),
    '{"standoff":[1,0,"fight",true]}': battles.AnswerStandoff(
        decision=1, side=0, choice=Choice.FIGHT, on_the_map=True
    ),
    '{"call-off":[1]}': battles.CallOff(decision=1),
    '{"join":[1,2,true]}': battles.Join(decision=1, faction=2, joins=True),
    '{"pincer":[1,0]}': battles.SplitPincer(decision=1, side=0),
    '{"land":[1,"land",null,2,null]}': landings.Land(
        fleet=1, operation=Operation.LAND, load=None, amount=2
    ),
    '{"orbit":[1,2,true]}': landings.StayInOrbit(decision=1, ship=2, stays=True),
    '{"status":[]}': status.ShowStatus(),
    '{"map":[1]}': ShowMap(system=1),
    '{"sector":[1]}': ShowSector(system=1),
    '{"fleet":[1]}': ShowFleet(fleet=1),
    '{"ship":[1]}': ShowShip(ship=1),
    '{"supplies":[1]}': ShowSupplies(fleet=1),
    '{"odds":[1,2,3,4,5,6,7]}': WhatIf(
        destination=1, target=2, landing=3, fleet=4, skill=5, ships=6, munitions=7
    ),
    '{"restock":[1,2,3,4]}': fleets.Restock(fleet=1, ship=2, years=3, source=4),
    '{"descend":[1,true]}': landings.Descend(decision=1, goes=True),
    '{"press-on":[1,true]}': landings.PressOn(decision=1, goes=True),
    '{"defend":[1]}': Munitions(decision=1),
    '{"munitions":[1,2,3]}': landings.CommitMunitions(decision=1, descent=2, landing=3),
    '{"by-hand":[1]}': board.ByHand(ship=1),
    '{"all-ships":[1]}': board.FleetOrders(ship=1),
    '{"rounds":[1,2,3]}': story.RoundReport(battle=1, first=2, last=3),
    '{"board":[1]}': board.OwnBoard(battle=1),
    '{"bridge":[1,2]}': board.Bridge(ship=1, battle=2),
    '{"gunnery":[[1,2],3,"ab",4,null]}': guns.Gunnery(
        moment=(1, 2), ship=3, assignment="ab", weapon=4
    ),
    '{"volley":[[1,2],3,"ab",null]}': tactics.Volley(moment=(1, 2), ship=3, assignment="ab"),
    '{"preview":[[1,2],{"helm":[3,4,0,"basic move",1,null]}]}': helm.MovePreview(
        moment=(1, 2), move=orders.Helm(ship=3, distance=4)
    ),
    '{"order":[[1,2],{"end-turn":[3]}]}': tactics.Command(
        moment=(1, 2), order=orders.EndTurn(ship=3)
    ),
    '{"helm":[1,2,-45,"new heading",3,45]}': orders.Helm(
        ship=1, distance=2, turn=-45, maneuver=orders.Maneuver.NEW_HEADING, early=3, last_turn=45
    ),
    '{"assign":[1,2,3,"bombers"]}': orders.Assign(ship=1, weapon=2, target=3, craft=Craft.BOMBERS),
    '{"fire":[1,2,3]}': orders.Fire(ship=1, target=2, weapon=3),
    '{"aim":[1,2,3]}': orders.Aim(ship=1, target=2, component=3),
    '{"ram":[1,2]}': orders.Ram(ship=1, target=2),
    '{"boarding":[1,2,true]}': orders.Board(ship=1, target=2, sabotage=True),
    '{"sortie":[1,2,3,4]}': orders.Sortie(ship=1, wing=2, target=3, token=4),
    '{"crew":[1,"scan",2,""]}': CrewOrder(ship=1, action="scan", subject=2, message=""),
    '{"pass":[1,"guns"]}': orders.Pass(ship=1, station=Station.GUNS),
    '{"end-turn":[1]}': orders.EndTurn(ship=1),
    '{"surrender":[1]}': orders.Surrender(ship=1),
    '{"demand":[1,true]}': orders.AnswerDemand(ship=1, surrender=True),
    '{"offer-ceasefire":[1]}': orders.OfferCeasefire(ship=1),
    '{"ceasefire":[1,true]}': orders.AnswerCeasefire(ship=1, accept=True),
    '{"standing":[1,"flee"]}': orders.SetStanding(ship=1, standing=Standing.FLEE),
    '{"sure":[[1,2],{"surrender":[3]}]}': tactics.ConfirmedCommand(
        moment=(1, 2), order=orders.Surrender(ship=3)
    ),
    '{"all":[[1,2],{"close-range":[3]},true,false]}': tactics.FleetCommand(
        moment=(1, 2), order=orders.CloseRange(ship=3), escorts_only=True
    ),
    '{"characters":[null]}': ShowCharacters(),
    '{"suggested":[[1,2],3]}': tactics.TakeSuggestion(moment=(1, 2), ship=3),
    '{"plan":[1,"keep away"]}': orders.SetPlan(ship=1, plan=Standing.KEEP_AWAY),
    '{"target":[1,2,true]}': orders.SetTarget(ship=1, target=2, by_hand=True),
    '{"ready":[1,"jam",2]}': orders.ReadyAction(ship=1, action="jam", subject=2),
    '{"go-on":[1]}': orders.GoOn(ship=1),
    '{"mauled":[1,"flee"]}': orders.IfMauled(ship=1, instead=Standing.FLEE),
    '{"close-range":[1]}': orders.CloseRange(ship=1),
}
