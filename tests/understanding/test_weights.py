"""The stored form of the model's tables."""

from hypothesis import given
from hypothesis import strategies as st

from referee.understanding.weights import Packed, packed

FEATURES = st.text("ab @#=|~é!", max_size=3)


@given(
    st.dictionaries(FEATURES, st.integers(-999, 999).map(lambda n: n / 100), min_size=1),
    st.lists(FEATURES),
)
def test_a_packed_table_gives_the_same_weights_before_and_after_it_unpacks(table, others):
    stored = Packed(packed(table))
    for feature in [*others, *table, *others]:
        assert stored.get(feature) == table.get(feature)
