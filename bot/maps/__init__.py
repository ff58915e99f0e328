"""Pictures of a viewer's state. Each is a pure function that is safe to call from any thread."""
