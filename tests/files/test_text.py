import pytest

from rules.errors import Refusal
from rules.files.campaign.checking import check
from rules.files.text import MAX_FILE_BYTES, decode

WESTERN = [
    "2×3",
    "é",
    "name: Café",
    "Widow’s Tithe",
    "Größe",
    "• Speed: 6",
    "Ship;Fleet\r\nMère;Cœur",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", WESTERN)
def test_short_files(text, encoding):
    assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text", ["Аврора", "名前", "Łódź", "🚀 x", "Speed 6 † ‡ § × ±", "A×B", "AłB"]
)
def test_unicode_in_any_alphabet(text, encoding):
    assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)),
        "name: no byte-order mark".encode("utf-16-le"),
        "Ťažký".encode("cp1250"),  # Windows-1252 has no such bytes.
    ],
)
def test_what_would_be_garbled_is_refused(data):
    with pytest.raises(Refusal, match="Save it as UTF-8"):
        decode(data)


@pytest.mark.parametrize(
    ("name", "encoding", "shown"),
    [("Звезда", "cp1251", "Çâåçäà"), ("Győr", "cp1250", "Gyõr"), ("Mère", "cp1252", "Mère")],
)
def test_a_code_page_raises_a_question_that_shows_the_result(name, encoding, shown):
    [question] = decode(f"Ship,Fleet\n{name},Pack".encode(encoding)).questions
    assert f"“{shown}”? The file is not UTF-8" in question
    assert not decode(name.encode("utf-8")).questions
    assert not decode(name.encode("utf-16")).questions


def test_size_limit():
    with pytest.raises(Refusal, match="10 MB"):
        decode(b"x" * (MAX_FILE_BYTES + 1))


@pytest.mark.parametrize("fence", ["```yaml\n{}\n```\n", "\n~~~\r\n{}\r\n~~~", "```\n{}```"])
def test_a_code_fence_around_a_campaign_is_passed_over(fence):
    text = fence.format("name: Small Reach\nfactions:\n  - {name: House Amsel, player: true}")
    [faction] = check(text, "campaign.yaml").state.factions.values()
    assert faction.name == "House Amsel"
