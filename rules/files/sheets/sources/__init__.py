"""Taking each kind of source down as a `SheetDraft`."""
