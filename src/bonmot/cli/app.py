"""The `bonmot` command."""

from bonmot.cli.process import clear_endings, prepare


def main() -> None:
    prepare()
    with clear_endings():
        from bonmot.cli.commands import app  # here, so that an early Ctrl-C is caught too

        app()
