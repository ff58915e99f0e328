"""Fixtures for a fresh database of each kind.

The PostgreSQL ones are skipped unless TEST_POSTGRES_URL names a server on which they may create
databases.
"""

import os
from uuid import uuid4

import pytest
from sqlalchemy import make_url
from sqlalchemy.ext.asyncio import create_async_engine

from rules.store.database.urls import parse_url, url_of
from rules.store.store import Store


@pytest.fixture
def sqlite_url(tmp_path):
    return url_of(tmp_path / "jumpzone.db")


@pytest.fixture
async def postgres_url():
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("TEST_POSTGRES_URL is not set")
    name = f"jumpzone_test_{uuid4().hex}"
    engine = create_async_engine(parse_url(server), isolation_level="AUTOCOMMIT")
    async with engine.connect() as admin:
        await admin.exec_driver_sql(f"CREATE DATABASE {name}")
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
        await admin.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    await engine.dispose()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def store(database_url):
    async with Store(database_url) as store:
        await store.open()
        yield store
