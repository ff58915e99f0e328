"""The log is kept whole in an export, an import of it and the chronicle, however long it is."""

import json
from io import BytesIO
from unittest.mock import patch
from zipfile import ZipFile

import pytest
import yaml

from rules.files.attachments import zipped
from rules.files.campaign import archive
from tests.play.table import Table
from tests.world import campaign_file, fleet

GAME = campaign_file(fleet("Flotilla")).encode()


def log_of(length):
    return [
        {"week": n // 50, "text": f"Salvo {n}", "public": True, "seen_by": []}
        for n in range(length)
    ]


def archive_of(log, folder=""):
    lines = "\r\n".join(map(json.dumps, log)).encode()
    return zipped("campaign.zip", {f"{folder}campaign.yaml": GAME, f"{folder}log.jsonl": lines})


async def start_from(table, file):
    await table.gm.do("campaign start", name="Test")
    return await table.gm.do("gm import", file=tuple(file))


def salvos(log):
    return [line for line in log if line["text"].startswith("Salvo")]


async def test_an_export_keeps_the_first_lines_of_a_long_log(table):
    log = log_of(5100)
    await start_from(table, archive_of(log))
    assert salvos(yaml.load(await table.export(), yaml.CSafeLoader)["log"]) == log


async def test_a_longer_one_moves_to_another_server_as_a_zip(table, env, url, rng):
    log = log_of(20_100)
    await start_from(table, archive_of(log, folder="Zipped again/"))
    [file] = (await table.gm.do("gm end")).private[0].attachments
    assert file.filename == "campaign.zip"

    abroad = Table(env, url, rng)
    assert "Test is loaded" in await start_from(abroad, (file.filename, await file.read()))
    assert "Salvo 20099" in await abroad.ada.do("log")
    lines = ZipFile(BytesIO(await abroad.export())).read("log.jsonl").splitlines()
    assert salvos(map(json.loads, lines)) == log
    [chronicle] = (await abroad.ada.do("log", chronicle=True)).last.attachments
    assert (await chronicle.read()).count(b"Salvo ") == len(log)


async def test_an_export_in_parts_is_imported_whole_and_each_part_once(table, env, url, rng):
    log = log_of(250)
    await start_from(table, archive_of(log))
    with patch.multiple(archive, LARGEST_UNZIPPED=0, MAX_LOG_LINES=100), in_one_process():
        sent = [file for card in (await table.gm.do("gm end")).private for file in card.attachments]
    first, second, third = [(file.filename, await file.read()) for file in sent]

    abroad = Table(env, url, rng)
    assert (await start_from(abroad, second)).refused("It follows campaign.zip")
    assert "goes on in campaign-2.zip" in await abroad.gm.do("gm import", file=first)
    assert (await abroad.gm.do("gm import", file=third)).refused("Import campaign-2.zip next")
    for part in (second, third):
        assert "of the log is loaded" in await abroad.gm.do("gm import", file=part)
        assert (await abroad.gm.do("gm import", file=part)).refused("is not due")
    assert salvos(yaml.safe_load(await abroad.export())["log"]) == log


def in_one_process():
    """A worker would not see what a test has patched."""
    return patch("rules.service.workers._SMALL", float("inf"))


async def test_an_import_with_a_log_is_undone_in_one_step(table):
    await start_from(table, archive_of(log_of(250)))
    await table.gm.do("gm undo")
    assert await table.row("Flotilla") is None
    await table.restart()
    await table.gm.do("gm redo")
    assert await table.row("Flotilla")


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (zipped("", {"notes.txt": b"x"}).data, "has no campaign.yaml"),
        (zipped("", {"a/campaign.yaml": GAME, "b/campaign.yaml": GAME}).data, "more than one"),
        (zipped("", {"campaign.yaml": b" " * 40_000_001}).data, "over the limit of 40 MB"),
        (archive_of([{"text": "Fine"}, {"week": 1}]).data, "Line 2 of log.jsonl"),
        (archive_of([]).data[:-30], "is damaged"),
    ],
    ids=["empty", "twice", "huge", "bad line", "cut short"],
)
async def test_a_bad_zip_is_refused_with_its_cause(table, data, reason):
    assert (await start_from(table, ("campaign.zip", data))).refused(reason)
