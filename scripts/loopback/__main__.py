"""`battletide`, unchanged but for Discord's two addresses: python -m scripts.loopback PORT COMMAND [OPTION ...]

The command `forks` loads the bot once. Each line of input then starts a copy of it, and the next line kills that.
"""

import os
import signal
import sys


def forks():
    import bot.run  # noqa: F401

    while sys.stdin.readline():
        copy = os.fork()
        if not copy:
            os.setpgid(0, 0)
            os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
            os._exit(main(["run"]))
        os.setpgid(copy, copy)
        sys.stdin.readline()
        os.killpg(copy, signal.SIGKILL)
        print(os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1]), flush=True)


if __name__ == "__main__":
    import discord
    import yarl

    from bot.cli import main

    port = int(sys.argv[1])
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    sys.exit(forks() if sys.argv[2] == "forks" else main(sys.argv[2:]))
