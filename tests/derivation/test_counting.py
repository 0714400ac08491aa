import pytest

from anea_graph.derivation.counting import count_batch


@pytest.mark.parametrize("before", ["", "| Gerät | Frist |\n| --- | --- |\n"])
@pytest.mark.parametrize("after", ["", "\n"])
def test_an_example_from_a_table_has_no_cell_borders(before, after):
    examples = count_batch([f"{before}| Bohrhammer prüfen | im Mai | durch die Werkstatt |{after}"]).examples
    assert [examples[word] for word in ("Bohrhammer", "Mai", "Werkstatt")] == [
        ["Bohrhammer prüfen"],
        ["im Mai"],
        ["durch die Werkstatt"],
    ]
