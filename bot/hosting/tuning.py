"""Two interpreter settings that keep the event loop from stalling under load."""

import gc
import sys


def favour_the_event_loop() -> None:
    # After each system call, the loop waits this long for a drawing thread to let go.
    sys.setswitchinterval(0.0005)
    # A full collection walks every cached campaign, a fifth of a second for a thousand, and finds
    # nothing there: state has no cycles. By default there would be several a minute.
    # The middle generation is collected often, to keep each of its pauses short.
    gc.set_threshold(10_000, 2, 300)
