"""Short cuts in a long list of boxes to tick."""

from flagplot.kernel.forms.fields import Choice, Several

_FEW = 3


def folded_choices(field: Several) -> list[Choice]:
    """The barred choices, where they are enough to push the rest of the order out of sight."""
    barred = [each for each in field.choices if each.barred and each.value not in (field.value or ())]
    return barred if len(barred) >= _FEW else []


def alike_choices(field: Several) -> dict[str, list[str]]:
    """The values of each kind that differs only by its number, as “Fleet 2” and “Fleet 3” do."""
    kinds: dict[str, list[str]] = {}
    for each in field.choices:
        kind, _, number = each.option.label.rpartition(" ")
        if kind and number.isdigit() and not each.barred:
            kinds.setdefault(kind, []).append(each.value)
    return {kind: values for kind, values in kinds.items() if _FEW <= len(values) <= field.most}
