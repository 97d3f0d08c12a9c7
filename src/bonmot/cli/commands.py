"""Every command, under its name."""

import typer

from bonmot.cli import (
    build,
    chat,
    evaluate,
    headline,
    metaphor,
    opinion,
    serve,
    slogan,
    train,
    upkeep,
)

app = typer.Typer(
    help="A wordplay engine: slogans, headlines, metaphors and chat, written on your own machine.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    slogan.slogan,
    slogan.score,
    headline.headline,
    metaphor.metaphor,
    metaphor.interpret,
    metaphor.related,
    opinion.opinion,
    chat.chat,
    serve.serve,
    serve.mcp,
):
    app.command()(command)
for tool in (upkeep.doctor, upkeep.lint, build.build):
    app.command(rich_help_panel="Upkeep")(tool)
app.add_typer(train.app, name="train", rich_help_panel="Upkeep")
app.add_typer(evaluate.app, name="evaluate", rich_help_panel="Upkeep")
