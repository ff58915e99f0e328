"""The async front door: who may act, one action at a time, undo, and what each viewer sees."""
