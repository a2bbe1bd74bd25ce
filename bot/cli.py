"""The `battletide` command. Each subcommand imports only what it needs, as every worker imports this module too."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from bot.examples import EXAMPLES
from bot.storage.errors import StorageError
from engine.errors import RuleError

MOST_RUNS = 1_000_000


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise RuleError(f"{message}. See {self.prog} --help.")


def _runs(typed: str) -> int:
    from engine.text import parse_integer, within

    return within(parse_integer(typed, "--runs"), 1, MOST_RUNS, "--runs")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="battletide", description="Runs the mass battle around a tabletop party.")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("run", help="run the bot, with settings from the environment or .env")

    demo = commands.add_parser("demo", help="try the bot in a simulated server, with no token")
    demo.add_argument("--no-browser", action="store_true", help="only print the page's address")
    demo.add_argument("--example", choices=[*EXAMPLES, "none"], default="siege", help="the battle under way")
    demo.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same dice")

    simulate = commands.add_parser("simulate", help="play a scenario as if the party stayed away")
    simulate.add_argument("--dice", type=Path, metavar="FILE", help="take every roll from a dice file")
    forecast = commands.add_parser("forecast", help="the odds of a scenario if the party stays away")
    forecast.add_argument("--runs", type=_runs, default=10_000, metavar="N", help="battles to play (default 10,000)")
    draw = commands.add_parser("map", help="draw a scenario's field as the players first see it")
    draw.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.png")
    for command in (simulate, forecast, draw):
        command.add_argument("file", type=Path, metavar="FILE", help="a scenario, in YAML or JSON")
    for command in (simulate, forecast):
        command.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same result")
        command.add_argument("--json", action="store_true", help="print JSON")

    backup = commands.add_parser("backup", help="copy the SQLite database, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="the copy to make")
    commands.add_parser("health", help="exit with 0 if the bot on this machine is connected and can read its database")
    return parser


def _scenario_command(args: argparse.Namespace) -> None:
    from bot import terminal

    if args.command == "simulate":
        terminal.simulate(args.file, args.seed, args.dice, as_json=args.json)
    elif args.command == "forecast":
        terminal.forecast(args.file, args.runs, args.seed, as_json=args.json)
    else:
        terminal.draw(args.file, args.output)


def _hosting_command(args: argparse.Namespace) -> int:
    from bot.settings import read_settings

    settings = read_settings()
    if args.command == "run":
        from bot.run import run

        run(settings)
    elif args.command == "backup":
        from bot.storage.backup import back_up

        back_up(settings.database_url, args.file)
        print(f"Copied the database to {args.file}")
    else:
        from bot.health import is_healthy

        healthy = is_healthy(settings.health_file)
        print("healthy" if healthy else "unhealthy: the bot is not running, or cannot reach Discord or its database")
        return 0 if healthy else 1
    return 0


def _demo(args: argparse.Namespace) -> None:
    if not find_spec("simcord"):
        raise RuleError("The demo needs Battletide's extra “demo”. In a clone, run: python3 start.py demo")
    from bot.demo import run_demo

    run_demo(example=None if args.example == "none" else args.example, seed=args.seed, open_browser=not args.no_browser)


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        args = _parser().parse_args(argv)
        if args.command in ("run", "backup", "health"):
            return _hosting_command(args)
        (_demo if args.command == "demo" else _scenario_command)(args)
        sys.stdout.flush()
    except RuleError as error:
        return _fail(str(error))
    except StorageError as error:
        return _fail(f"The database cannot be used: {error}.")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except ConnectionError as error:
        return _fail(str(error), 1)
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except KeyboardInterrupt:
        return 130
    return 0


def _fail(message: str, code: int = 2) -> int:
    print(f"battletide: {message}", file=sys.stderr)
    return code
