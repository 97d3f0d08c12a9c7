"""`bonmot serve` and `bonmot mcp`."""

import signal
import sys
from pathlib import Path
from typing import Annotated

from typer import Option, launch

import bonmot
from bonmot.cli.opinion import TextColumn, TopicColumn
from bonmot.neural.no_torch import leave_out_torch

ACCESS, BOT = "Access", "The chatbot"

FeedHosts = Annotated[
    list[str] | None,
    Option(
        "--feed-host",
        help="A private HOST or HOST:PORT that feeds may be fetched from. Repeatable.",
        rich_help_panel=ACCESS,
    ),
]
Book = Annotated[Path | None, Option(help="A folder of your own book entries.")]
Reviews = Annotated[Path | None, Option(help="Reviews to draw opinions from.", rich_help_panel=BOT)]
Facts = Annotated[
    Path | None, Option(help="A table of topic, attribute and value.", rich_help_panel=BOT)
]
Stance = Annotated[
    str, Option(help="honest, or positive: never run a reviewed thing down.", rich_help_panel=BOT)
]
Persona = Annotated[str, Option(help='"You are Pip, ..."', rich_help_panel=BOT)]
CrisisReply = Annotated[
    str, Option(help="Your own fixed reply to signs of self-harm.", rich_help_panel=BOT)
]
Llm = Annotated[str, Option(help="An OpenAI-compatible URL, for other talk.", rich_help_panel=BOT)]
LlmModel = Annotated[str, Option(help="The model's name at that URL.", rich_help_panel=BOT)]


def serve(
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    open_page: Annotated[bool, Option("--open", help="Open the studio in a browser.")] = False,
    book: Book = None,
    host: Annotated[
        str, Option(help="Any address but loopback needs a token.", rich_help_panel=ACCESS)
    ] = "127.0.0.1",
    token: Annotated[
        str, Option(envvar="BONMOT_TOKEN", help="What callers must send.", rich_help_panel=ACCESS)
    ] = "",
    allow_host: Annotated[
        list[str] | None,
        Option(help="A name that the server is reached by. Repeatable.", rich_help_panel=ACCESS),
    ] = None,
    feed_hosts: FeedHosts = None,
    reviews: Reviews = None,
    facts: Facts = None,
    text_column: TextColumn = "",
    topic_column: TopicColumn = "",
    stance: Stance = "honest",
    persona: Persona = "",
    crisis_reply: CrisisReply = "",
    llm: Llm = "",
    llm_model: LlmModel = "",
    model: Annotated[
        str, Option(help="Another SmolLM2-Instruct: a hub name or a folder.", rich_help_panel=BOT)
    ] = "",
    log: Annotated[
        Path | None,
        Option(help="Pick metaphors' forms at random, and log follow-ups.", rich_help_panel=BOT),
    ] = None,
) -> None:
    """Start the studio and the HTTP API."""
    leave_out_torch()
    from bonmot.api.remote.service import Service, Settings
    from bonmot.server.app import create_app
    from bonmot.server.guard import Access
    from bonmot.server.running import address_of, listen, server_for

    access = Access(host, token.strip(), allow_host or ())
    with listen(host, port) as listener:
        settings = Settings(
            reviews, facts, text_column, topic_column, stance.lower(), persona, crisis_reply,
            llm, llm_model, book, feed_hosts or (), model, log,
        )  # fmt: skip
        app = create_app(Service(settings), access)
        bonmot.slogans("car", "elegant", book=book)  # so that the first user waits for no model
        address = address_of(listener)
        print(f"The studio is at {address}, and the API under it. Ctrl-C stops.", file=sys.stderr)
        if open_page:
            launch(address)
        server_for(app).run([listener])


def mcp(
    book: Book = None,
    feed_hosts: FeedHosts = None,
    reviews: Reviews = None,
    facts: Facts = None,
    text_column: TextColumn = "",
    topic_column: TopicColumn = "",
    stance: Stance = "honest",
    persona: Persona = "",
    crisis_reply: CrisisReply = "",
    llm: Llm = "",
    llm_model: LlmModel = "",
) -> None:
    """Offer the jobs as MCP tools, over standard input and output."""
    leave_out_torch()
    from bonmot.api.remote.service import Service, Settings
    from bonmot.mcp.tools import create_server

    settings = Settings(
        reviews, facts, text_column, topic_column, stance.lower(), persona, crisis_reply,
        llm, llm_model, book, feed_hosts or (),
    )  # fmt: skip
    # The transport would wait for one more line of input, and there is nothing to save.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    create_server(Service(settings)).run()
