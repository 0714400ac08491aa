import pytest

from anea_graph.errors import InputError
from anea_graph.papers.glossary import read_glossary


def glossary(tmp_path, text):
    (tmp_path / "glossary.csv").write_text(text, encoding="utf-8")
    return read_glossary(tmp_path / "glossary.csv")


@pytest.mark.parametrize(
    "text",
    [
        "term\tlabel\nsteel\tmaterial\nglass\tmaterial\nyield strength\tproperty\n",
        "My terms\n\nType;Term\nmaterial;steel\nMaterial;glass\nproperty; yield  strength\n",
        "steel,material\nglass,material\nyield strength,property\nsteel,material\n",
        "term,label\nsteel,material\nglass,material\nyield strength,property\nwear,\n",
        "term,label\nsteel,material\nglass,material\nyield strength,property\nx,material\nx,property\n",
    ],
)
def test_a_glossary_as_people_save_it(tmp_path, text):
    assert glossary(tmp_path, text) == {
        "steel": "material",
        "glass": "material",
        "yield strength": "property",
    }


def test_none_is_known_in_any_case(tmp_path):
    assert glossary(tmp_path, "term,label\nsteel,material\nsample,None\n")["sample"] == "none"


@pytest.mark.parametrize(
    "text",
    [
        "steel\nglass\n",
        "term,label\nsteel,\n",
        "steel,12\nglass,7\n",
        "".join(f"term {n},its meaning number {n}\n" for n in range(30)),
    ],
)
def test_an_untyped_glossary_is_told_what_it_needs(tmp_path, text):
    with pytest.raises(InputError, match="'term' and 'label'"):
        glossary(tmp_path, text)
