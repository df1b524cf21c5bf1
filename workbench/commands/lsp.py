"""`rulewright lsp`"""

import click


@click.command()
@click.option(
    "--stdio", is_flag=True, expose_value=False, help="Changes nothing. Some editors always pass it."
)
def lsp() -> None:
    """Serve an editor: faults as you type, completion, hover and go-to-definition.

    An editor starts this itself, and talks to it on standard input and output.
    """
    from rulewright.workbench.language_server.server import Server  # `--help` should not wait for pygls.

    Server().start_io()
