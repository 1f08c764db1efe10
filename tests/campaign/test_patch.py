import json

from hypothesis import given, settings
from hypothesis import strategies as st

from flagplot.campaign.storage.patch import difference, patched

VALUES = st.recursive(
    st.sampled_from([None, True, False, 0, 1, 1.0, "", "a"]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.sampled_from("abc0"), inner),
    max_leaves=12,
)


@settings(derandomize=True, deadline=None, max_examples=600, database=None)
@given(VALUES, VALUES)
def test_a_stored_patch_gives_the_new_value_to_the_byte(old, new):
    patch = json.loads(json.dumps(difference(old, new)))
    assert json.dumps(patched(json.loads(json.dumps(old)), patch)) == json.dumps(new)


def test_a_change_in_the_order_of_keys_is_a_change():
    assert list(patched([{"a": 1, "b": 2}], difference([{"a": 1, "b": 2}], [{"b": 2, "a": 1}]))[0]) == [
        "b",
        "a",
    ]


def test_a_small_change_to_a_large_value_is_a_small_patch():
    old = {"ships": [{"hull": 9}] * 500}
    assert difference(old, {"ships": [{"hull": 9}] * 499 + [{"hull": 8}]}) == [[["ships", 499, "hull"], 8]]
