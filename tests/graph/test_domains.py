import random
from collections import Counter
from itertools import pairwise

import pytest
from anea_graph.cli.main import main
from click.testing import CliRunner
from msgspec.structs import replace
from support.domains import LEXICON, PLANT, codebook, derive_plant, document, store_plant
from support.lexicon import store_lexicon

from anea_graph.codebook.file import is_edited, load_codebook, save_codebook, sealed
from anea_graph.codebook.model import Term
from anea_graph.corpus.document import Document, Entity
from anea_graph.errors import ConflictError, InputError
from anea_graph.graph.copying import copy_graph
from anea_graph.graph.domains import (
    DomainSummary,
    delete_domain,
    domain_revision,
    export_domain,
    list_domains,
    load_domain,
    publish,
)
from anea_graph.graph.draft import draft_domain
from anea_graph.graph.mentions import storing_mentions
from anea_graph.graph.query import query


def mentions(graph, domain="plant"):
    cypher = """MATCH (d:Document {domain: $domain})-[m:MENTIONS]->(t:Term)-[:IN_CATEGORY]->(c:Category)
                RETURN d.name, t.text, c.label, m.count"""
    return sorted(tuple(row.values()) for row in query(cypher, {"domain": domain}, graph))


def heads(graph):
    rows = query("MATCH (t:Term)-[:HAS_HEAD]->(p:Page) RETURN t.text, p.title", graph=graph)
    return sorted(tuple(row.values()) for row in rows)


def test_a_derived_domain_comes_back_whole(graph):
    store_plant(graph)
    assert load_domain(graph, "plant") == PLANT
    assert not is_edited(load_domain(graph, "plant"))
    assert list_domains(graph) == [DomainSummary("plant", "derived", 2, 4, 2)]
    assert mentions(graph) == [
        ("2", "Altöl", "Stoff", 1),
        ("2", "Gasmotor", "Maschine", 1),
        ("2", "Ölpumpe", "Maschine", 1),
        ("a", "Altöl", "Stoff", 1),
        ("a", "Ölpumpe", "Maschine", 2),
    ]


@pytest.mark.parametrize(
    "odd", ["a\"b'c", "`}) DETACH DELETE n //", '{"a": 1}', "[1, 2]", "a\r\nb\\", "$domain", "😀"]
)
def test_odd_names_and_terms_come_back_unchanged(graph, odd):
    book = codebook({odd: [odd, odd * 3000], "leer": []})
    assert publish(book, odd, graph) == odd
    assert load_domain(graph, odd) == replace(book, domain=odd)
    assert query("terms", {"domain": odd, "label": odd}, graph)[0]["term"] == odd
    delete_domain(graph, odd)
    assert list_domains(graph) == []


def test_the_walk_gives_shortest_distances_up_to_d_max(graph):
    edges = [("a", "b"), ("b", "c"), ("a", "c"), ("c", "d"), ("d", "e"), ("x", "d")]
    with draft_domain(graph, "d") as draft:
        assert draft.walk(edges, ["a", "e", "alone"], 2) == {
            "a": {"b": 1, "c": 1, "d": 2},
            "e": {},
            "alone": {},
        }
        assert draft.walk([*edges, ("e", "f")], ["x", "d"], 10) == {
            "x": {"d": 1, "e": 2, "f": 3},
            "d": {"e": 1, "f": 2},
        }
        assert draft.walk([("a", "e")], ["a", "x"], 1) == {"a": {"e": 1}, "x": {}}
        draft.finish(codebook({}))
    assert query("MATCH (a:Concept)-[:BELOW]->(b) RETURN a.title AS a, b.title AS b", graph=graph) == [
        {"a": "a", "b": "e"}
    ]


def test_the_walk_does_not_list_paths(graph):
    """Ten fully linked layers of eight have a billion paths from one start."""
    edges = [(f"{k}.{i}", f"{k + 1}.{j}") for k in range(10) for i in range(8) for j in range(8)]
    with draft_domain(graph, "d") as draft:
        assert Counter(draft.walk(edges, ["0.0"], 10)["0.0"].values()) == dict.fromkeys(range(1, 11), 8)


def test_an_unfinished_draft_changes_nothing(graph):
    derive_plant(graph)
    with draft_domain(graph, "plant") as draft:
        draft.walk([("a", "b")], ["a"], 1)
    assert load_domain(graph, "plant") == PLANT
    assert len(query("MATCH (c:Concept) RETURN c", graph=graph)) == 6


def test_derive_does_not_overwrite_what_was_published_or_edited(graph):
    derive_plant(graph)
    derive_plant(graph)
    revision = domain_revision(graph, "plant")
    query("MATCH (c:Category {label: 'Stoff'}) SET c.label = 'Medium'", graph=graph, write=True)
    assert domain_revision(graph, "plant") != revision
    assert load_domain(graph, "plant").categories[1].label == "Medium"
    with pytest.raises(ConflictError, match="edited"):
        derive_plant(graph)
    publish(PLANT, graph=graph)
    with pytest.raises(ConflictError, match="published"):
        derive_plant(graph)
    derive_plant(graph, overwrite=True)
    assert load_domain(graph, "plant") == PLANT


def test_publishing_keeps_the_hypernym_graph_and_the_mentions_of_remaining_terms(graph):
    store_plant(graph)
    publish(codebook({"Maschine": ["Dieselmotor"], "Pumpe": ["Ölpumpe"]}), "plant", graph)
    assert mentions(graph) == [
        ("2", "Gasmotor", "Maschine", 1),
        ("2", "Ölpumpe", "Pumpe", 1),
        ("a", "Ölpumpe", "Pumpe", 2),
    ]
    assert len(query("below-in-domain", {"domain": "plant", "word": "Gerät"}, graph)) == 5
    publish(replace(codebook({"Maschine": []}), rejected=[Term("Gasmotor")]), "plant", graph)
    assert query("MATCH (t:Term) RETURN t", graph=graph) == []


@pytest.mark.parametrize("edit", [False, True])
def test_mentions_never_overwrite_a_published_or_edited_codebook(graph, edit):
    if edit:
        derive_plant(graph)
        query("MATCH (c:Category {label: 'Stoff'}) SET c.label = 'Medium'", graph=graph, write=True)
    else:
        publish(PLANT, graph=graph)
    with pytest.raises(ConflictError, match="Publish"), storing_mentions(graph, "plant", codebook({"A": []})):
        pytest.fail("the refusal comes before the work")


def test_a_domain_outlives_its_lexicon(graph):
    publish(PLANT, graph=graph)
    store_lexicon(graph, LEXICON, source="starter")
    linked = [("Altöl", "Öl"), ("Dieselmotor", "Motor"), ("Pumpe", "Pumpe"), ("Ölpumpe", "Pumpe")]
    assert heads(graph) == linked
    store_lexicon(graph, {"Motor": "ganz anders"})
    assert heads(graph) == linked
    assert load_domain(graph, "plant") == PLANT


def test_deleting_leaves_the_lexicon_and_the_other_domains(graph):
    store_plant(graph)
    derive_plant(graph, "other")
    delete_domain(graph, "plant")
    assert query("MATCH (n) WHERE n.domain = 'plant' RETURN n", graph=graph) == []
    assert load_domain(graph, "other") == replace(PLANT, domain="other")
    assert len(heads(graph)) == 4
    assert domain_revision(graph, "plant") is None
    with pytest.raises(InputError, match=r"no domain 'plant'. It has 'other'"):
        load_domain(graph, "plant")


@pytest.fixture(params=["at once", "in steps"])
def _either_size(request, monkeypatch):
    if request.param == "in steps":
        monkeypatch.setattr("anea_graph.graph.mentions.MANY_MENTIONS", 0)


@pytest.mark.usefixtures("_either_size")
def test_mentions_with_another_codebook_replace_the_old_one(graph):
    store_plant(graph)
    book = replace(PLANT, categories=[PLANT.categories[0], *codebook({"Teil": ["Rad"]}).categories])
    with storing_mentions(graph, "plant", book) as store:
        store.add([document("b", "Ölpumpe/Maschine", "Gasmotor/Maschine", "Rad/Teil", "Zahnrad/Teil")])
    assert load_domain(graph, "plant") == book
    assert [term for _, term, _, _ in mentions(graph)] == ["Gasmotor", "Rad", "Zahnrad", "Ölpumpe"]
    assert query("MATCH ()-[m:MENTIONS]->() RETURN count(m) AS n", graph=graph) == [{"n": 4}]
    delete_domain(graph, "plant")
    assert query("MATCH (n) WHERE n.domain = 'plant' RETURN n", graph=graph) == []


@pytest.mark.usefixtures("_either_size")
def test_any_series_of_changes_gives_what_a_plain_dict_does(graph):
    chance = random.Random(1)
    books, found = {}, {}
    for _ in range(30):
        name, action = (
            chance.choice("ab"),
            chance.choice(["derive", "publish", "annotate", "annotate", "delete"]),
        )
        words = chance.sample([f"w{i}" for i in range(60)], 40)
        book = replace(codebook({"X": words[:25], chance.choice("YZ"): words[25:]}), domain=name)
        for _, term in book.placed():
            term.forms = [term.term + "n"] * chance.randrange(2)
        if action == "delete" and name in books:
            delete_domain(graph, name)
            del books[name], found[name]
        elif action == "annotate" and name in books:
            pairs = [f"{term.term}/{category.label}" for category, term in books[name].placed()]
            documents = [document(str(i), *chance.choices(pairs, k=9)) for i in range(20)]
            with storing_mentions(graph, name, books[name]) as store:
                store.add(documents)
            found[name] = Counter((d.id, entity.term) for d in documents for entity in d.entities)
        else:
            if action == "publish":
                publish(book, graph=graph)
            else:
                with draft_domain(graph, name, overwrite=True) as draft:
                    above = draft.walk(pairwise(words), words[:1], 3)
                    assert above == {words[0]: {words[i]: i for i in (1, 2, 3)}}
                    draft.finish(book)
            books[name] = book
            found[name] = {key: n for key, n in found.get(name, {}).items() if key[1] in words}
        for name, book in books.items():
            assert load_domain(graph, name) == book
            assert {(d, t): n for d, t, _, n in mentions(graph, name)} == found[name]


def test_a_file_names_its_domain_and_comes_back(embedded_graph, tmp_path):
    path = tmp_path / "anlage.json"
    save_codebook(codebook({"Maschine": ["Motor"]}), path)
    assert publish(path, graph=embedded_graph) == "anlage"
    publish(sealed(codebook({"Stoff": ["Öl"]})), "anlage", embedded_graph)
    with pytest.raises(ConflictError, match="edited"):
        export_domain(embedded_graph, "anlage", path)
    export_domain(embedded_graph, "anlage", path, overwrite=True)
    assert load_codebook(path).categories[0].label == "Stoff"


@pytest.mark.parametrize("name", ["", " ", "x" * 201])
def test_unfit_names_are_refused(embedded_graph, name):
    with pytest.raises(InputError, match="name"):
        publish(PLANT, name, embedded_graph)


def test_a_copy_and_a_copy_of_it_hold_everything(graph, embedded_graph, tmp_path):
    def everything(target):
        cypher = (
            "MATCH (a) WHERE a.id <> 'gate' AND a.id <> 'turn' OPTIONAL MATCH (a)-[e]->(b) RETURN a, e, b.id"
        )
        return sorted(map(str, query(cypher, graph=target)))

    store_plant(embedded_graph)
    publish(PLANT, "old", graph)
    with pytest.raises(ConflictError, match="--overwrite"):
        copy_graph(embedded_graph, graph)
    assert copy_graph(embedded_graph, graph, overwrite=True)["Document"] == 2
    copy_graph(graph, tmp_path / "back")
    assert everything(graph) == everything(embedded_graph) == everything(tmp_path / "back")
    with pytest.raises(InputError, match="empty"):
        copy_graph(tmp_path / "typo", graph, overwrite=True)
    with pytest.raises(InputError, match="both source and target"):
        copy_graph(graph, graph, overwrite=True)


@pytest.mark.usefixtures("_either_size")
def test_replacing_a_domain_again_and_again_leaves_nothing_behind(graph):
    def counts():
        labels = ("Concept", "Document", "Term")
        return [query(f"MATCH (n:{label}) RETURN count(n) AS n", {}, graph)[0]["n"] for label in labels]

    book = codebook({"Maschine": ["Pumpe"]})
    for size in (3, 3, 2, 1):
        finds = [f"Pumpe{number}" for number in range(size)]
        with draft_domain(graph, "plant") as draft:
            assert draft.walk([(find, "Pumpe") for find in finds], finds, 2) == {
                f: {"Pumpe": 1} for f in finds
            }
            draft.finish(book)
        with storing_mentions(graph, "plant", book) as store:
            for find in finds:
                store.add_document(Document(find, find), [Entity(0, len(find), "Maschine")])
        assert counts() == [size + 1, size, size + 1]
        assert len(mentions(graph)) == size


def test_an_empty_target_does_not_overwrite_the_default_graph(embedded_graph):
    publish(PLANT, "mine")
    publish(PLANT, "other", embedded_graph)
    with pytest.raises(InputError, match="name is empty"):
        copy_graph(embedded_graph, "", overwrite=True)
    assert [domain.name for domain in list_domains()] == ["mine"]


def test_listing_says_that_there_are_no_domains():
    assert "no domains" in CliRunner().invoke(main, ["domains", "list"]).stderr
    assert CliRunner().invoke(main, ["domains", "list", "--format", "json"]).output == "[]\n"
