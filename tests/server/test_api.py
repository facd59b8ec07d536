import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from sensewalk.jobs.table import JOBS

TEXTS = [{"id": "a", "text": "The happy dogs fished from the bank."}, {"id": "b", "text": ""}]
SOURCE, ANSWER = "Sales rose by 15% in March. The shop is open.", "Hello! Sales rose by 5% in March. The shop is open."
CORPUS, LEXICON = {"corpus": {"source.txt": SOURCE}}, {"lexicon": {"pets": ["dog"]}}
CASES = [
    ("polarity", [{"word": "good"}, {"word": "zzyzx"}], {"explain": True}, "--explain"),
    ("rank", [{"seed": "violin"}, {"seed": "cello"}], {"top": 5, "pos": ["n"]}, "--top 5 --pos n"),
    ("rank", [{"seed": "hot", "category": "x"}], {"words": True, "against": ["cold"]}, "--words --against cold"),
    ("sentiment", TEXTS, {}, ""),
    ("score", TEXTS, LEXICON, "--lexicon pets.csv"),
    ("concordance", TEXTS, LEXICON | {"width": 9}, "--lexicon pets.csv --width 9"),
    ("vector", TEXTS, {"top": 20}, "--top 20"),
    ("similarity", [{"text1": "dog", "text2": "puppy"}], {"explain": True}, "--explain"),
    ("wsd", TEXTS, {"top": 2}, "--top 2"),
    ("entail", [{"text": "A dog barked.", "hypothesis": "An animal barked."}], {}, ""),
    ("check", [{"claim": "The shop is open."}], CORPUS, "--corpus source.txt"),
    ("check", [{"response": ANSWER, "contexts": [SOURCE]}], {}, ""),
    ("check", [{"answer": ANSWER, "context": SOURCE}], {"per": "answer"}, "--per answer"),
    ("novelty", [{"id": "new.txt", "text": ANSWER}], CORPUS, "new.txt --corpus source.txt"),
]


@pytest.mark.parametrize(("name", "items", "options", "arguments"), CASES)
def test_rows_are_the_commands(server, cli, write, name, items, options, arguments):
    write("items.jsonl", "\n".join(map(json.dumps, items)))
    write("pets.csv", "word,category\ndog,pets\n"), write("source.txt", SOURCE), write("new.txt", ANSWER)
    printed = cli(name, *["-i", "items.jsonl"] * (name != "novelty"), *arguments.split(), "--format", "jsonl").rows
    assert server.post(f"/api/v1/{name}", json={"items": items, "options": options}).json() == {"results": printed}
    assert printed


def test_every_job_is_described_and_compared(server):
    described = {path.removeprefix("/api/v1/") for path in server.get("/openapi.json").json()["paths"]}
    assert described == set(JOBS) == {case[0] for case in CASES}


def test_a_request_chooses_among_the_servers_languages(server):
    answer = server.post("/api/v1/wsd", json={"items": [{"text": "les rives"}], "options": {"language": "fr"}})
    assert [row["name"] for row in answer.json()["results"]] == ["bank.n.01"]


@pytest.mark.parametrize(
    ("name", "body", "field"),
    [
        ("wsd", {}, "items"),
        ("wsd", {"items": [{"txt": "a"}]}, "items.0.text"),
        ("wsd", {"items": [{"text": 3}]}, "items.0.text"),
        ("wsd", {"items": [], "options": {"top": 0}}, "options.top"),
        ("wsd", {"items": [], "options": {"alpha": 7}}, "alpha"),
        ("wsd", {"items": [], "options": {"method": "neural"}}, "options.method"),
        ("entail", {"items": [], "options": {"model": "neural"}}, "options.model"),
        ("check", {"items": [{}]}, "items.0.claim"),
        ("score", {"items": []}, "options.lexicon"),
    ],
)
def test_a_bad_request_names_its_field(server, name, body, field):
    answer = server.post(f"/api/v1/{name}", json=body)
    assert (answer.status_code, field in answer.json()["detail"]) == (422, True)


def test_no_request_names_a_file(server, tmp_path):
    (tmp_path / "own.txt").write_text("dog\n")
    for name, spec in JOBS.items():
        for option in (one for one in (*spec.options, *spec.shaping) if one.is_local):
            for value in (str(tmp_path / "own.txt"), [str(tmp_path / "own.txt")]):
                answer = server.post(f"/api/v1/{name}", json={"items": [], "options": {option.name: value}})
                assert (answer.status_code, f"options.{option.name}" in answer.text) == (422, True)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Authorization": ""}, 401),
        ({"Authorization": "Bearer other"}, 401),
        ({"Host": "example.org"}, 400),
        ({"Origin": "http://example.org"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_the_guard(server, headers, status):
    answers = [server.get("/", headers=headers), server.post("/api/v1/wsd", json={"items": []}, headers=headers)]
    answers.append(server.post("/work/dictionaries/show", json={}, headers=headers))
    assert [answer.status_code for answer in answers] == [status] * 3
    assert all("default-src 'none'" in answer.headers["content-security-policy"] for answer in answers)


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_large_request_is_refused(server, is_chunked):
    body = b" " * (11 << 20)
    answer = server.post("/api/v1/wsd", content=iter([body]) if is_chunked else body)
    assert (answer.status_code, "10 MB" in answer.text) == (413, True)


def test_clients_at_once_get_their_own_answers(server):
    def senses(word):
        body = {"items": [{"text": f"a {word}"}]}
        answer = httpx.post(server.base_url.join("/api/v1/wsd"), json=body, headers=server.headers, timeout=60)
        return answer.json()["results"][0]["word"]

    words = "dog cat bank river tree stone cloud piano".split() * 4
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(senses, words)) == words


def test_a_kill_loses_no_decision(serving, tmp_path):
    place = {"project": 1, "category": 1}
    with serving(tmp_path) as server:
        server.post("/work/dictionaries/create", json={"name": "Mine"})
        server.post("/work/dictionaries/add-category", json=place | {"name": "fear", "word": "fear"})
        server.post("/work/dictionaries/accept", json=place | {"word": "dread"})
    with serving(tmp_path) as server:
        assert server.post("/work/export", json=place).text.split()[1:] == ["fear,fear,1.0", "dread,fear,1.0"]


def test_a_later_format_is_left_alone(cli, tmp_path):
    sqlite3.connect(tmp_path / "workbench.sqlite").execute("PRAGMA user_version = 2").connection.close()
    assert "Upgrade sensewalk" in cli("serve", "--folder", tmp_path, "--no-browser", "--port", "0").err
