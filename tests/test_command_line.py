"""What all commands have in common: help, completion, option names, faults, and progress."""

import json
import logging
import os
import pty
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import click
import pytest
from anea_graph.cli.main import main
from click.testing import CliRunner

from anea_graph import progress

PROGRAM = str(Path(sys.executable).with_name("anea-graph"))
EXAMPLES = Path(__file__).parents[1] / "examples"


def commands_below(command, path=()):
    yield path, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands_below(command.get_command(context, name), (*path, name))


COMMANDS = dict(commands_below(main))
every_command = pytest.mark.parametrize("path", COMMANDS, ids=lambda path: " ".join(path) or "anea-graph")


def run(*arguments, **options):
    return subprocess.run([PROGRAM, *arguments], capture_output=True, text=True, timeout=120, **options)


def imported_by(code):
    code += "; import sys; print(*{name.partition('.')[0] for name in sys.modules}, file=sys.stderr)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stderr
    return set(modules.split()) - sys.stdlib_module_names


@every_command
def test_help_has_examples_with_real_commands_and_options(path):
    shown = CliRunner().invoke(main, [*path, "--help"]).output
    lines = [line for line in shown.partition("Example:")[2].splitlines() if "anea-graph " in line]
    examples = [shlex.split(line.partition("anea-graph ")[2]) for line in lines]
    assert any(tuple(words[: len(path)]) == path for words in examples)
    for words in examples:
        command = COMMANDS.get(tuple(words[:2])) or COMMANDS[words[0],]
        known = {name for option in command.params for name in option.opts + option.secondary_opts}
        assert {word for word in words if word.startswith("-")} <= known


@every_command
def test_no_summary_is_cut_off(path):
    shown = CliRunner().invoke(main, [*path, "--help"], terminal_width=78).output
    assert "..." not in shown.partition("Commands:")[2]


def test_a_mistyped_command_gets_a_suggestion():
    assert "derive" in CliRunner().invoke(main, ["derve"]).stderr


def test_help_imports_no_library_but_click():
    code = "from anea_graph.cli.main import main; main(['--help'], standalone_mode=False)"
    # logging loads a module of Python's own that stdlib_module_names lacks.
    assert imported_by(code) - imported_by("import click, logging") <= {"anea_graph"}


def test_an_option_name_means_the_same_in_every_command():
    shapes = {}
    for command in COMMANDS.values():
        for option in command.params:
            if isinstance(option, click.Option):
                shape = (tuple(option.opts), type(option.type), option.is_flag, option.multiple)
                for name in option.opts:
                    assert shapes.setdefault(name, shape) == shape, name


def completions(line, shell="bash"):
    words = f"anea-graph {line}".split(" ")
    current = words[-1] if shell == "fish" else str(len(words) - 1)
    asked = {
        "_ANEA_GRAPH_COMPLETE": f"{shell}_complete",
        "COMP_WORDS": " ".join(words),
        "COMP_CWORD": current,
    }
    return CliRunner().invoke(main, prog_name="anea-graph", env=asked).output


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_commands_options_choices_and_questions_complete(shell):
    assert "anea-graph" in run(env=os.environ | {"_ANEA_GRAPH_COMPLETE": f"{shell}_source"}).stdout
    assert "train-ner" in completions("tr", shell)
    assert "--max-categories" in completions("derive --max", shell)
    assert "label-studio" in completions("annotate --format l", shell)
    assert "why-term" in completions("query wh", shell)


@pytest.mark.parametrize(
    "line",
    [
        *(f"{name} " for name in ["annotate", "copy", "derive", "explain", "export", "fit", "ingest"]),
        *(f"{name} " for name in ["publish", "review", "train-ner", "evaluate types", "evaluate spans a"]),
        *(f"{name} -o " for name in ["annotate", "derive", "fit", "report", "train-ner", "domains export"]),
        "fit --glossary ",
        "derive --graph ",
    ],
)
def test_paths_complete(line):
    assert completions(line).split(",")[0] in ("file", "dir")


@pytest.mark.parametrize(
    "line",
    [
        "derive BAD",
        "derive EXAMPLES/schichtberichte --seed BAD",
        "annotate BAD EXAMPLES/schichtberichte",
        "explain BAD Pumpe",
        "export BAD -o out.csv",
        "publish BAD",
        "ingest BAD",
        "review BAD --no-browser",
        "train-ner BAD -o model",
        "evaluate types BAD BAD",
        "evaluate spans BAD BAD",
        "evaluate ratings BAD BAD",
        "evaluate silver BAD",
        "fit BAD --glossary BAD -o model",
    ],
)
@pytest.mark.parametrize("bad", ["missing.json", "empty.json", "binary.json", "folder"])
def test_a_bad_file_gets_a_message_and_no_traceback(line, bad, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("empty.json").touch()
    Path("binary.json").write_bytes(bytes(range(256)))
    Path("folder").mkdir()
    words = [word.replace("BAD", bad).replace("EXAMPLES", str(EXAMPLES)) for word in line.split()]
    result = CliRunner().invoke(main, words, catch_exceptions=False)
    assert result.exit_code in (1, 2)
    assert "Error: " in result.stderr
    assert result.stdout == ""


def test_derive_prints_the_codebook_for_a_dash(starter_graph, tmp_path):
    shutil.copytree(starter_graph, os.environ["ANEA_GRAPH"])
    printed = run("derive", EXAMPLES / "schichtberichte", "-o", "-", cwd=tmp_path).stdout
    assert json.loads(printed)["domain"] == "schichtberichte"
    assert not (tmp_path / "-").exists()


def test_ctrl_c_is_quiet_and_keeps_the_old_file(tmp_path):
    old = tmp_path / "codebook.json"
    old.write_text("old")
    os.mkfifo(texts := tmp_path / "texts.txt")
    command = [PROGRAM, "derive", texts, "-o", old, "--overwrite"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process, texts.open("w"):
        process.send_signal(signal.SIGINT)  # opening the pipe has waited until derive reads it
        assert process.communicate(timeout=60)[1].strip() == "Aborted!"
    assert process.returncode == 130
    assert old.read_text() == "old"


@pytest.mark.parametrize(
    "line", ["query --list", "query --list --format json", "export book.json --format csv"]
)
def test_a_closed_pipe_is_quiet(line, tmp_path):
    codebook = {"categories": [{"label": "Maschine", "terms": [{"term": "Pumpe"}]}]}
    (tmp_path / "book.json").write_text(json.dumps(codebook))
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as closed:
        ended = subprocess.run([PROGRAM, *line.split()], cwd=tmp_path, stdout=closed, stderr=subprocess.PIPE)
    assert (ended.returncode, ended.stderr) == (1, b"")


WORK = """
import logging
from anea_graph.progress import log, progress
log.setLevel(logging.INFO)
with progress("Counting", 2) as advance:
    advance(1)
pass"""


def test_a_terminal_gets_a_bar():
    screen, terminal = pty.openpty()
    with os.fdopen(screen, "rb", buffering=0) as shown, os.fdopen(terminal, "wb") as stderr:
        subprocess.run(
            [sys.executable, "-c", WORK], stderr=stderr, env=os.environ | {"TERM": "xterm"}, check=True
        )
        assert b"Counting" in shown.read(4096)


def test_a_message_goes_above_the_bar_in_one_line():
    work = WORK.replace("advance(1)", "log.handlers = [Messages()]; log.warning('Skipped [a] ' * 9)")
    screen, terminal = pty.openpty()
    with os.fdopen(screen, "rb", buffering=0) as shown, os.fdopen(terminal, "wb") as stderr:
        command = [sys.executable, "-c", f"from anea_graph.cli.main import Messages{work}"]
        subprocess.run(command, stderr=stderr, env=os.environ | {"TERM": "xterm"}, check=True)
        assert b"\x1b[2KWarning: " + b"Skipped [a] " * 9 in shown.read(4096)  # after "erase the line"


def test_a_log_file_gets_lines_in_place_of_a_bar(monkeypatch, caplog):
    assert "rich" not in imported_by(WORK)
    monkeypatch.setattr(progress, "LINE_SECONDS", 0)
    with caplog.at_level(logging.INFO, "anea_graph"), progress.progress("Counting", 4) as advance:
        advance(1)
    assert caplog.messages == ["Counting: 25%"]
