"""Deriving from end to end, on a small lexicon."""

import json

import pytest
from msgspec.structs import replace
from support.cluster import cluster
from support.lexicon import store_lexicon
from support.workshop import DOCUMENTS, MEMBERS, PAGES, SETTINGS, TEXTS, finished, members, start

from anea_graph.codebook.file import encode, load_codebook, save_codebook
from anea_graph.codebook.model import CATEGORY_DELETED, Category, Codebook, Term
from anea_graph.derivation.derive import derive
from anea_graph.derivation.explain import explain
from anea_graph.derivation.suggest import suggest
from anea_graph.errors import ConflictError, InputError
from anea_graph.graph.domains import list_domains, load_domain, publish


@pytest.mark.parametrize("method", SETTINGS)
def test_both_engines_and_two_runs_give_the_same_bytes(graph, workshop, tmp_path, method):
    store_lexicon(graph, PAGES)
    codebook = derive(DOCUMENTS, tmp_path / "out.json", graph=graph, **SETTINGS[method])
    assert (tmp_path / "out.json").read_bytes() == encode(
        derive(DOCUMENTS, graph=workshop, **SETTINGS[method])
    )
    assert load_domain(graph, "texts") == codebook
    placed = [term.term for _, term in codebook.placed()]
    assert len(placed) == len(set(placed))
    assert len(codebook.categories) >= 2
    for terms in members(codebook).values():
        assert max(len(terms & wanted) for wanted in MEMBERS.values()) >= 0.8 * len(terms)


@pytest.mark.parametrize("method", SETTINGS)
def test_another_process_gives_the_same_bytes(workshop, texts, tmp_path, method):
    options = [f"--{name.replace('_', '-')}={value}" for name, value in SETTINGS[method].items()]
    output = tmp_path / "out.json"
    finished(start("derive", texts, "-o", output, "--graph", workshop, *options, PYTHONHASHSEED="7"))
    assert output.read_bytes() == encode(derive([texts], graph=workshop, **SETTINGS[method]))


def test_the_published_method_finds_the_classes(workshop):
    codebook = derive(DOCUMENTS, graph=workshop, **SETTINGS["paper"])
    assert sorted(map(sorted, members(codebook).values())) == sorted(map(sorted, MEMBERS.values()))
    pump = explain(codebook, "Kreiselpumpe")
    assert (pump.forms, pump.count, pump.head) == (["Kreiselpumpen"], 2, "Pumpe")
    assert pump.examples[0] == "Am Montag fiel die Kreiselpumpe aus."


def test_a_cluster_gives_the_same_bytes(workshop, tmp_path):
    with cluster(tmp_path / "cluster", workers=1) as (address, _):
        spread = derive(DOCUMENTS, graph=workshop, scheduler=address)
    assert encode(spread) == encode(derive(DOCUMENTS, graph=workshop))


def test_own_fasttext_vectors(workshop, tmp_path):
    import fasttext

    lines = [" ".join(sorted(terms)) for terms in MEMBERS.values()]
    (tmp_path / "words.txt").write_text("\n".join(lines * 300), "utf-8")
    options = {"dim": 16, "bucket": 2000, "minCount": 1, "thread": 1, "t": 1, "verbose": 0}
    fasttext.train_unsupervised(str(tmp_path / "words.txt"), **options).save_model(str(tmp_path / "own.bin"))
    codebook = derive(DOCUMENTS, graph=workshop, vectors=tmp_path / "own.bin", method="clustering")
    assert codebook.vectors == "fastText own.bin"
    assert MEMBERS["Gemüse"] in [terms - {"Montag"} for terms in members(codebook).values()]
    with pytest.raises(InputError, match="cannot be read as a fastText model"):
        derive(DOCUMENTS, graph=workshop, vectors=tmp_path / "words.txt")


@pytest.mark.parametrize("method", SETTINGS)
def test_max_categories(workshop, method):
    codebook = derive(DOCUMENTS, graph=workshop, max_categories=1, examples=False, **SETTINGS[method])
    assert len(codebook.categories) == 1
    assert all(explain(codebook, term).status != "unknown" for terms in MEMBERS.values() for term in terms)
    assert not any(term.examples for _, term in codebook.placed())
    assert method == "anea" or any("--max-categories" in term.reason for term in codebook.left_out)


SEED = Codebook(
    categories=[
        Category(
            label="MEINE Aggregate", terms=[Term("Pumpe"), Term("Motoren"), Term("Hammer"), Term("Bagger")]
        ),
        Category(label="Noch leer", terms=[]),
    ],
    rejected=[Term("Turbine")],
    left_out=[Term(term, reason=f"{CATEGORY_DELETED}, Gemüse") for term in sorted(MEMBERS["Gemüse"])],
)


def assert_keeps_the_seed(codebook):
    found = members(codebook)
    assert list(found)[:2] == ["MEINE Aggregate", "Noch leer"]
    assert found["MEINE Aggregate"] > {"Pumpe", "Motoren", "Hammer", "Bagger"}
    placed = [term.term for _, term in codebook.placed()]
    assert len(placed) == len(set(placed))
    assert not {"Turbine", "Motor", *MEMBERS["Gemüse"]} & set(placed)
    assert [term.term for term in codebook.rejected] == ["Turbine"]


def test_a_seed_is_kept_and_filled_in_even_in_its_own_file(workshop, tmp_path):
    path = tmp_path / "seed.json"
    save_codebook(SEED, path)
    for _ in range(2):
        derive(DOCUMENTS, path, seed=path, graph=workshop)
        assert_keeps_the_seed(load_codebook(path))
    with pytest.raises(ConflictError):
        derive(DOCUMENTS, path, domain="other", graph=workshop)


def test_keys_that_a_user_added_protect_a_file_and_stay_in_a_seed(workshop, tmp_path):
    path = tmp_path / "seed.json"
    derive(DOCUMENTS, path, graph=workshop)
    content = json.loads(path.read_bytes())
    category = content["categories"][0]
    content["owner"], category["colour"], category["terms"][0]["sap"] = "Eva", "red", [4711]
    path.write_text(json.dumps(content))
    with pytest.raises(ConflictError, match="has been edited"):
        derive(DOCUMENTS, path, graph=workshop)
    derive(DOCUMENTS, path, seed=path, graph=workshop)
    saved = json.loads(path.read_bytes())
    [kept] = [c for c in saved["categories"] if "colour" in c]
    assert (saved["owner"], kept["label"]) == ("Eva", category["label"])
    assert [term["term"] for term in kept["terms"] if "sap" in term] == [category["terms"][0]["term"]]


def test_a_seed_does_not_replace_another_published_codebook(workshop):
    publish(Codebook(categories=[Category(label="Eigenes", terms=[Term("Zange")])]), "texts", workshop)
    with pytest.raises(ConflictError):
        derive(DOCUMENTS, seed=SEED, graph=workshop)


def test_only_a_seed_or_overwrite_replaces_a_seeded_domain(graph):
    store_lexicon(graph, PAGES)
    seeded = derive(DOCUMENTS, seed=SEED, graph=graph)
    with pytest.raises(ConflictError, match=r"from a seed.*--overwrite"):
        derive(DOCUMENTS, graph=graph)
    assert load_domain(graph, "texts") == seeded
    for seed in (seeded, SEED):
        assert_keeps_the_seed(derive(DOCUMENTS, seed=seed, graph=graph))
    assert derive(DOCUMENTS, graph=graph, overwrite=True) == derive(DOCUMENTS, graph=graph)


def test_a_seed_needs_the_default_method(workshop):
    with pytest.raises(InputError, match="only with the default method"):
        derive(DOCUMENTS, seed=SEED, graph=workshop, method="paper")


def test_suggest_stores_nothing(graph):
    store_lexicon(graph, PAGES)
    published = Codebook(categories=[Category(label="Eigenes", terms=[Term("Zange")])])
    publish(published, "suggestions", graph)
    before = list_domains(graph)
    assert_keeps_the_seed(suggest(SEED, DOCUMENTS, graph))
    assert list_domains(graph) == before
    assert load_domain(graph, "suggestions").categories == published.categories


def test_an_edited_file_is_replaced_only_on_request(workshop, tmp_path):
    path = tmp_path / "out.json"
    derive(DOCUMENTS, path, graph=workshop)
    codebook = derive(DOCUMENTS, path, graph=workshop)
    save_codebook(replace(codebook, rejected=[Term("Montag")]), path)
    edited = path.read_bytes()
    with pytest.raises(ConflictError, match=r"has been edited.*--overwrite"):
        derive(DOCUMENTS, path, graph=workshop)
    assert path.read_bytes() == edited
    derive(DOCUMENTS, path, graph=workshop, overwrite=True)
    assert load_codebook(path) == codebook


def test_a_published_codebook_is_replaced_only_on_request(graph, tmp_path):
    store_lexicon(graph, PAGES)
    publish(SEED, "texts", graph)
    with pytest.raises(ConflictError, match="--overwrite"):
        derive(DOCUMENTS, tmp_path / "out.json", graph=graph)
    assert load_domain(graph, "texts").categories == SEED.categories
    assert not (tmp_path / "out.json").exists()
    codebook = derive(DOCUMENTS, graph=graph, overwrite=True)
    assert load_domain(graph, "texts") == codebook


def test_the_commands(anea, workshop, texts, tmp_path):
    path = tmp_path / "out.json"
    done = anea("derive", texts, "-o", path, "--graph", workshop, "--method=paper", "--max-share=0.5")
    assert "Kreiselpumpe" in done.stdout
    assert 'in the graph as "plant"' in done.stderr
    assert "Kreiselpumpe → Pumpe → Maschine" in anea("explain", path, "kreiselpumpen").stdout
    assert json.loads(anea("explain", path, "Xyqzw", "--format=json").stdout)["status"] == "left out"
    assert TEXTS[0][:30] in anea("explain", path, "Kreiselpumpe").stdout
