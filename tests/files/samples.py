from pathlib import Path

_HERE = Path(__file__).parent


def sample(name):
    """A sample file as an upload: its name and its bytes."""
    return name, next(_HERE.glob(f"*/samples/{name}")).read_bytes()


def sample_text(name):
    return sample(name)[1].decode("utf-8-sig")
