"""Pictures of a viewer's state. Each is a pure function that is safe to call from any thread.

The pictures are `system`, `sector`, `battle`, `replay`, `sides` (of a quick battle) and `sheet`.
The rest is what they share. A picture is a stack of bands: a `paint_` function makes bands, and a
`draw_` function adds to one. `viewer` is the factions from which friend and foe are judged.
"""
