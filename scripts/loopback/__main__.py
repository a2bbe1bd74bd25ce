"""`battletide run`, unchanged but for Discord's two addresses: python -m scripts.loopback PORT"""

import sys

if __name__ == "__main__":
    import discord
    import yarl

    from bot.cli import main

    port = int(sys.argv[1])
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    sys.exit(main(["run"]))
