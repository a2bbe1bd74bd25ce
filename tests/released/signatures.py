"""How a public name may be called."""

import inspect


def parameters(function):
    """As in source: `name`, `name=default`, and `*` before those that only go by keyword."""
    found = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.KEYWORD_ONLY and not any(name.startswith("*") for name in found):
            found.append("*")
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        simple = isinstance(each.default, int | float | str | tuple | None)
        default = "" if each.default is each.empty else f"={each.default!r}" if simple else "=..."
        found.append(stars + each.name + default)
    return found


def _split(found):
    star = found.index("*") if "*" in found else len(found)
    return [each.partition("=")[0] for each in found[:star]], dict(each.partition("=")[::2] for each in found)


def broken_calls(now, then):
    """Why a call that fitted `then` might fail, or mean something else, under `now`."""
    (order, defaults), (old_order, old_defaults) = _split(now), _split(then)
    faults = [f"the order was {old_order}, and is {order}"] * (order[: len(old_order)] != old_order)
    for name, default in old_defaults.items():
        if name != "*" and name not in defaults:
            faults.append(f"{name} is gone")
        elif default and defaults[name] != default:
            faults.append(f"{name} defaulted to {default}")
    added = [name for name in defaults if name not in old_defaults and not name.startswith("*")]
    return faults + [f"{name} is new, and has no default" for name in added if not defaults[name]]
