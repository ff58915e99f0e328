"""The one "are you sure" step."""

from bot.cards.card import Button, Cancel, Card, Emphasis, Target, Tone, notice


def confirmation(question: str, *consequences: str, then: Target, label: str = "Confirm") -> Card:
    card = notice(question, *consequences, tone=Tone.WARY)
    card.controls += [Button(label, then, Emphasis.DANGER), Button("Cancel", Cancel())]
    return card
