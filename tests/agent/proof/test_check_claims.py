import json

import pytest
from django.core.management import CommandError, call_command

GOOD = '{"evidence": "The sky is blue.", "claim": "The sky is blue."}'


def test_it_prints_one_verdict_for_each_line_and_nothing_else(tmp_path, capsys):
    file = tmp_path / "claims.jsonl"
    file.write_text(
        f'{GOOD}\r\n\r\n{{"evidence": "Blue\u2028sky.", "claim": "Red.", "id": 7}}\r\n', encoding="utf-8-sig"
    )
    call_command("check_claims", file)
    output = capsys.readouterr()
    assert [json.loads(line)["supported"] for line in output.out.splitlines()] == [True, False]
    assert "twin models" in output.err


def test_owner_and_title_count_as_evidence(gullible_model, tmp_path, capsys):
    row = {"evidence": ["I built it.", "It works."], "claim": "At Kade, Mara built it."}
    file = tmp_path / "claims.jsonl"
    file.write_text(f"{json.dumps(row)}\n{json.dumps(row | {'owner': 'Mara Smit', 'title': 'Kade'})}")
    call_command("check_claims", file)
    assert [json.loads(line)["supported"] for line in capsys.readouterr().out.splitlines()] == [False, True]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{", "line 2: Invalid JSON"),
        (b"[]", "line 2: Input should be an object"),
        (b'{"evidence": "a"}', "line 2: claim: Field required"),
        (b'{"evidence": 1, "claim": "a"}', "line 2: evidence"),
        (b"\xff", "not UTF-8"),
    ],
)
def test_a_bad_line_is_named_before_any_verdict(line, cause, tmp_path, capsys):
    file = tmp_path / "claims.jsonl"
    file.write_bytes(GOOD.encode() + b"\n" + line)
    with pytest.raises(CommandError, match=cause):
        call_command("check_claims", file)
    assert capsys.readouterr().out == ""


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"gone\.jsonl cannot be read"):
        call_command("check_claims", tmp_path / "gone.jsonl")
