"""Providers write a URL's options for libpq or for other languages' drivers. This gives asyncpg their meaning."""

import ssl
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

from sqlalchemy import URL

from bot.storage.errors import StorageError

_READ_BY_SQLALCHEMY = ("host", "port", "prepared_statement_cache_size")
_RENAMED = {"ssl": "sslmode", "schema": "search_path", "fallback_application_name": "application_name"}
_SSL_SWITCH = {"true": "require", "1": "require", "false": "disable", "0": "disable"}
# These tune another driver's sockets or pool, or only label the URL.
_IGNORED = (
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout"),
    *("sslsni", "sslcompression", "load_balance_hosts", "client_encoding"),
    *("connection_limit", "pool_timeout", "socket_timeout", "supa", "uselibpqcompat"),
)
_UNSUPPORTED_PROTECTIONS = ("channel_binding", "gssencmode")


@dataclass(frozen=True)
class Connecting:
    url: URL  # without the options, some of which are secret
    arguments: dict[str, Any]
    caveats: list[str]


def read_options(url: URL) -> Connecting:
    given = {key: values[-1] for key, values in url.normalized_query.items() if values[-1]}
    options = {_RENAMED.get(key, key): given[key] for key in given if key not in (*_IGNORED, *_READ_BY_SQLALCHEMY)}
    arguments: dict[str, Any] = {}
    if mode := options.get("sslmode"):
        options["sslmode"] = _SSL_SWITCH.get(mode.lower(), mode)
    if seconds := options.pop("connect_timeout", None):
        if not seconds.isdecimal():
            raise StorageError("connect_timeout in its URL must be a whole number of seconds")
        arguments["timeout"] = int(seconds) or None
    if options.pop("pgbouncer", None) == "true":
        # The pooler may give each transaction a different server, which has none of our prepared statements.
        arguments |= {"statement_cache_size": 0, "prepared_statement_cache_size": 0}
        arguments["prepared_statement_name_func"] = lambda: f"battletide_{uuid4().hex}"

    demanded = [key for key in _UNSUPPORTED_PROTECTIONS if options.pop(key, None) == "require"]
    if "gssencmode" in demanded and options.get("sslmode", "prefer") in ("disable", "allow", "prefer"):
        options["sslmode"] = "require"  # it asks for encryption, so it never goes without
    if options.get("sslrootcert") == "system":
        del options["sslrootcert"]
        options["sslmode"] = "verify-full"
        arguments["ssl"] = ssl.create_default_context()
    for key in ("sslrootcert", "sslcert", "sslkey", "sslcrl"):
        if key in options and not Path(options[key]).expanduser().is_file():
            raise StorageError(f"{key} in its URL names {options[key]}, and there is no such file")
        if key in options:
            options[key] = str(Path(options[key]).expanduser())
    if "ssl" in arguments and "sslcert" in options:
        raise StorageError("with sslcert in its URL, sslrootcert must name a file")

    advice = "For the same protection, put sslmode=verify-full&sslrootcert=system in the URL."
    caveats = [f"The PostgreSQL driver cannot honour {key}=require. {advice}" for key in demanded]
    # asyncpg reads libpq's TLS options only from a URL, and passes what it does not know to the server as settings.
    arguments["dsn"] = f"postgresql://?{urlencode(options)}"
    plain = url.set(query={key: value for key, value in url.query.items() if key in _READ_BY_SQLALCHEMY})
    return Connecting(plain, arguments, [] if options.get("sslmode") == "verify-full" else caveats)
