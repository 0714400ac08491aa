"""The `anea-graph` command: finds the subcommands, and turns faults into messages."""

import logging
import signal
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from anea_graph.errors import AneaError


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        # `kill` and `timeout` would otherwise leave the half-written drafts of files behind.
        before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        ctx.call_on_close(lambda: signal.signal(signal.SIGTERM, before))
        try:
            return super().invoke(ctx)
        except AneaError as error:
            raise click.ClickException(str(error)) from error
        except KeyboardInterrupt:
            click.echo("\nAborted!", err=True)
            ctx.exit(130)  # as shells report it, so that a script can tell it from a fault
        except MemoryError as error:
            raise click.ClickException("Out of memory. Free some, or split the input into parts.") from error
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(f"{error}. Check the path, its permissions and free space.") from error


class Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        # Left to find the stream itself, click writes past a progress bar's stand-in for it, into the bar.
        click.echo(prefix + record.getMessage(), sys.stderr, err=True)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="anea-graph")
@click.option("-q", "--quiet", is_flag=True, help="Print only results, warnings and errors.")
def main(quiet: bool) -> None:
    """Start a named-entity data set in a specialist field, without training data.

    \b
    Example:
      anea-graph derive texts/ -o codebook.json
      anea-graph review codebook.json texts/
      anea-graph annotate codebook.json texts/ -o annotated.jsonl
    """
    log = logging.getLogger("anea_graph")
    log.handlers = [Messages()]
    log.setLevel(logging.WARNING if quiet else logging.INFO)


for module in Path(__file__).with_name("commands").glob("[a-z]*.py"):
    main.add_command(
        import_module(f".commands.{module.stem}", __package__).command, module.stem.replace("_", "-")
    )
