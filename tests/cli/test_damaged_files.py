"""A damaged file is either read, or refused in a line. It never gets a traceback."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.storage.test_tables import QUIRKS

FIXTURES = Path(__file__).parent.parent / "storage" / "fixtures"
PIECES = [*(letter.encode() for letter in "\n\t ,;\"'#.-e0{}[]@?"), b"", b"\xff", b"1e999", b"nan"]
VALUES = [None, True, -1, 0, 1, 3, 2**70, 1e308, -0.5, "", "x", "softmax", [], [[]], [1], ["a"], {}]
EDITS = st.lists(
    st.tuples(st.integers(0, 10**6), st.integers(0, 30), st.sampled_from(PIECES)), max_size=5
)


def spliced(data, edits):
    for place, length, piece in edits:
        at = place % (len(data) + 1)
        data = data[:at] + piece + data[at + length :]
    return data


def with_a_field_replaced(data, draw):
    whole = part = json.loads(data)
    while True:
        key = draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
        if not (isinstance(part[key], dict | list) and part[key] and draw(st.integers(0, 4))):
            part[key] = draw(st.sampled_from(VALUES))
            return json.dumps(whole)
        part = part[key]


def assert_read_or_refused(result):
    status, out, err = result
    assert (status, bool(out)) in ((0, True), (3, True), (2, False))
    assert status != 2 or err.splitlines()[-1].startswith("playground: ")


@settings(max_examples=250)
@given(quirk=st.sampled_from(list(QUIRKS)), edits=EDITS)
def test_tables(quirk, edits, cli, write):
    path = write("table.csv", spliced(QUIRKS[quirk].encode(), edits))
    assert_read_or_refused(cli("train", path, "--epochs", 1))


@pytest.mark.parametrize("name", ["project-v1.playground", "weights-v1.json"])
@settings(max_examples=250)
@given(edits=EDITS, data=st.data())
def test_projects_and_weights(name, edits, data, cli, write):
    whole = (FIXTURES / name).read_bytes()
    by_field = data.draw(st.integers(0, 3))
    path = write(
        name, with_a_field_replaced(whole, data.draw) if by_field else spliced(whole, edits)
    )
    if name.startswith("project"):
        assert_read_or_refused(cli("train", path, "--epochs", 7))
    else:
        assert_read_or_refused(cli("predict", path, write("rows.csv", "1,2\n3,4\n")))
        assert_read_or_refused(
            cli("train", "sample:blobs", "--size", 9, "--weights", path, "--epochs", 1)
        )
