from hypothesis import settings

pytest_plugins = ["tests.databases"]

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")
