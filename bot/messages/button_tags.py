"""What can be on a button, a menu option or a form: its tag, class and fields in the id's order.

Posted buttons outlive a release. Rename a class or reorder its fields freely, but keep its tag and
the order here. When a value comes to mean something else, change the tag, and never use the old
one again. A button whose tag is gone, or that has too few or too many values, points to /status.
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
from rules.model.combatant import CrewOrder
from rules.service.actions.gm import battle_rules, seats
from rules.service.actions.gm.edits import world
from rules.service.actions.gm.rulings import Dismiss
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

TAGS: dict[str, tuple[type, str]] = {
    # Setting up
    "roll-system": (world.RollSystem, "name"),
    "survey": (world.AnswerSurvey, "system keep"),
    "next-step": (setup.NextStep, ""),
    "ask-fleet": (setup.AskFleet, "for_players"),
    "fleet-form": (setup.FleetAnswers, "for_players"),
    "pool-salvos": (battle_rules.PoolSalvos, ""),
    "ratings": (battle_rules.SuggestRatings, "fleet sure"),
    "claim": (captains.ClaimFleet, "fleet"),
    "answer-claim": (seats.AnswerClaim, "fleet member granted"),
    # Imports
    "drop-draft": (drafts.DropDraft, "draft"),
    "import-campaign": (import_campaign.ConfirmImport, "draft"),
    "import-table": (spreadsheets.ConfirmSpreadsheet, "draft"),
    "import-ship": (import_ship.AcceptShip, "draft"),
    "correct-ship": (previews.CorrectShip, "draft"),
    "ship-form": (previews.ShipText, "fleet corrects"),
    # On any card. The first two carry another target, so their tags are short.
    "dt": (pages.Details, "of version"),
    "pg": (pages.Page, "of number"),
    "undo": (undoing.UndoSteps, "steps sure_of"),
    "cancel": (Cancel, ""),
    "delete-campaign": (DeleteCampaign, "campaign"),
    "seat": (seats.Seat, "user fleet is_confirmed"),
    # Reading
    "house-rules": (ShowHouseRules, ""),
    "help": (guide.Help, "topic"),
    "lg": (log.LogPage, "up_to skip words fleet topic"),
    "recap": (recap.Recap, "weeks"),
    "status": (status.ShowStatus, ""),
    "map": (ShowMap, "system"),
    "sector": (ShowSector, "system"),
    "fleet": (ShowFleet, "fleet"),
    "ship": (ShowShip, "ship"),
    "supplies": (ShowSupplies, "fleet"),
    "odds": (WhatIf, "destination target landing fleet skill ships munitions"),
    "report": (reports.PrivateReport, "version"),
    "encounter": (encounters.ShowEncounter, "encounter"),
    "replay": (forecasts.Replay, "battle"),
    # Ledgers, offers and the GM's events
    "ledger": (ShowLedger, "faction"),
    "offers": (ShowOffers, "offer"),
    "answer-offer": (offers.AnswerOffer, "offer accepts"),
    "withdraw-offer": (offers.WithdrawOffer, "offer"),
    "events": (ShowIncidents, ""),
    # Travel
    "travel": (travel.Travel, "destination fleet weeks"),
    "fly": (weeks.Fly, "week weeks"),
    "stand-by": (weeks.StandBy, "week"),
    "hold": (weeks.Hold, "week"),
    "halt": (weeks.Halt, "fleet"),
    "intercept": (travel.Intercept, "target fleet"),
    "restock": (fleets.Restock, "fleet ship years source"),
    "pick-up": (fleets.PickUp, "fleet"),
    "tow": (fleets.Tow, "wreck fleet"),
    # Standoffs
    "attack": (battles.StartBattle, "target fleet mode silent"),
    "ambush": (battles.Ambush, "target fleet"),
    "standoff": (battles.AnswerStandoff, "decision side choice on_the_map"),
    "call-off": (battles.CallOff, "decision"),
    "join": (battles.Join, "decision faction joins"),
    "pincer": (battles.SplitPincer, "decision side"),
    # Landings
    "land": (landings.Land, "fleet operation load amount orbit"),
    "orbit": (landings.StayInOrbit, "decision ship stays"),
    "descend": (landings.Descend, "decision goes"),
    "press-on": (landings.PressOn, "decision goes"),
    "defend": (Munitions, "decision"),
    "munitions": (landings.CommitMunitions, "decision descent landing"),
    # The GM's prompts
    "prompts": (rulings.ShowPrompts, ""),
    "decide": (rulings.AskOutcome, "prompt"),
    "dismiss": (Dismiss, "prompt and_older"),
    "place-form": (rulings.PlaceAnswers, "place prompt"),
    "mutiny-form": (rulings.MutinyAnswers, "prompt"),
    "casualty-form": (rulings.CasualtyAnswers, "prompt"),
    # Tactical battles
    "board": (board.OwnBoard, "battle"),
    "by-hand": (board.ByHand, "ship"),
    "all-ships": (board.FleetOrders, "ship"),
    "rounds": (story.RoundReport, "battle first last"),
    "bridge": (board.Bridge, "ship battle"),
    "gunnery": (guns.Gunnery, "moment ship assignment weapon aim"),
    "volley": (tactics.Volley, "moment ship assignment aim"),
    "preview": (helm.MovePreview, "moment move"),
    "order": (tactics.Command, "moment order"),
    "sure": (tactics.ConfirmedCommand, "moment order"),
    "all": (tactics.FleetCommand, "moment order escorts_only is_sure"),
    "suggested": (tactics.TakeSuggestion, "moment ship"),
    "characters": (ShowCharacters, "character"),
    # What "order" and "preview" carry
    "helm": (orders.Helm, "ship distance turn maneuver early last_turn"),
    "assign": (orders.Assign, "ship weapon target craft"),
    "fire": (orders.Fire, "ship target weapon"),
    "aim": (orders.Aim, "ship target component"),
    "ram": (orders.Ram, "ship target"),
    "boarding": (orders.Board, "ship target sabotage"),
    "sortie": (orders.Sortie, "ship wing target token"),
    "crew": (CrewOrder, "ship action subject message"),
    "pass": (orders.Pass, "ship station"),
    "plan": (orders.SetPlan, "ship plan"),
    "target": (orders.SetTarget, "ship target by_hand"),
    "ready": (orders.ReadyAction, "ship action subject"),
    "go-on": (orders.GoOn, "ship"),
    "mauled": (orders.IfMauled, "ship instead"),
    "end-turn": (orders.EndTurn, "ship"),
    "surrender": (orders.Surrender, "ship"),
    "demand": (orders.AnswerDemand, "ship surrender"),
    "offer-ceasefire": (orders.OfferCeasefire, "ship"),
    "ceasefire": (orders.AnswerCeasefire, "ship accept"),
    "standing": (orders.SetStanding, "ship standing"),
    "close-range": (orders.CloseRange, "ship"),
}
