"""What --help shows beside each option: a word for what to type, and not its Python type."""

from typing import Any

from typer.core import TyperCommand, TyperGroup


def _name_values(parameters: list[Any]) -> None:
    """Replace Typer's labels for values just before the help is drawn. It has no setting for this."""
    for parameter in parameters:
        if parameter.param_type_name == "argument" or parameter.is_flag:
            label = ""
        else:
            label = parameter.metavar or parameter.opts[0].lstrip("-").upper()
        parameter.display_type_rich = lambda ctx, label=label: label
        parameter._get_number_range_help_str = lambda: None


class Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _name_values(self.get_params(ctx))
        super().format_help(ctx, formatter)


class Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _name_values(self.get_params(ctx))
        super().format_help(ctx, formatter)
