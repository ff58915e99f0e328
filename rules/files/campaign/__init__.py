"""The campaign file: what `/gm import` reads and `/gm export` writes."""
