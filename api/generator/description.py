"""Joins the parts of the API's description into one OpenAPI document.

A part is an openapi.json in the folder of whatever serves its routes. It has the shape of a whole
description, and may refer to the components of other parts. It may also add to them: that is how
ratings put their members in the schema of a score.

A part can say two things that OpenAPI cannot, and neither is in the joined document:

- "x-shared" names groups of fields that several requests take. Among a schema's properties, the
  key "...Name" stands for such a group. Among an operation's parameters, the string "...Name" does.
  Any other object may use the key too, as the operations under "webhooks" do for what they share.
- "x-server", on anything, holds what only the C code needs. docs/routes.md lists its members.
"""
import copy
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator

Json = Any
SERVER = "x-server"
SPREAD = "..."


class Fault(Exception):
    """What is wrong with the parts, for whoever wrote them."""


def require(holds: object, where: str, fault: str) -> None:
    if not holds:
        raise Fault(f"{where}: {fault}")


def require_only(node: Json, known: set[str], where: str) -> None:
    for key in node:
        require(key in known, where, f'"{key}" is not one of {", ".join(sorted(known))}')


@dataclass
class Part:
    folder: str  # from the top of the source, as in an #include
    content: Json


@dataclass
class Operation:
    method: str
    path: str
    content: Json
    parameters: list[Json]  # with those of its path

    def __str__(self) -> str:
        return f"{self.method} {self.path}"


def operations(document: Json) -> Iterator[Operation]:
    for path, item in document.get("paths", {}).items():
        for method, content in item.items():
            if method != "parameters":
                parameters = item.get("parameters", []) + content.get("parameters", [])
                yield Operation(method.upper(), path, content, parameters)


def objects_in(node: Json) -> Iterator[Json]:
    if isinstance(node, dict):
        yield node
    if isinstance(node, (dict, list)):
        for inner in node.values() if isinstance(node, dict) else node:
            yield from objects_in(inner)


def without(node: Json, keys: list[str]) -> Json:
    """A copy that has none of these keys, at any depth."""
    if isinstance(node, dict):
        return {key: without(value, keys) for key, value in node.items() if key not in keys}
    return [without(item, keys) for item in node] if isinstance(node, list) else node


def resolve(document: Json, node: Json) -> Json:
    """What `node` refers to, overlaid with its own members."""
    if "$ref" not in node:
        return node
    target = document
    for name in node["$ref"].split("/")[1:]:
        require(name in target, node["$ref"], "no part defines this")
        target = target[name]
    own = {key: value for key, value in node.items() if key != "$ref"}
    target = resolve(document, target)
    return {**target, **own, SERVER: {**target.get(SERVER, {}), **own.get(SERVER, {})}}


def read_part(path: Path) -> Part:
    def refuse_repeats(pairs: list[tuple[str, Json]]) -> Json:
        keys = [key for key, _ in pairs]
        for key in keys:
            require(keys.count(key) == 1, str(path), f'"{key}" is there twice')
        return dict(pairs)

    try:
        content = json.loads(path.read_text(encoding="utf-8"), object_pairs_hook=refuse_repeats)
    except json.JSONDecodeError as error:
        raise Fault(f"{path}: {error}") from error
    return Part(path.parent.as_posix(), content)


def add(whole: Json, more: Json, where: str) -> None:
    """Objects are joined and lists grow, but a plain value may come from one part only."""
    for key, value in more.items():
        if key not in whole:
            whole[key] = copy.deepcopy(value)
        elif isinstance(value, dict):
            add(whole[key], value, f"{where}/{key}")
        elif key == "examples":  # the new members of a schema go into its examples too
            for example, addition in zip(whole[key], value):
                add(example, addition, f"{where}/{key}")
        else:
            require(isinstance(value, list), f"{where}/{key}", "another part has this already")
            whole[key] += copy.deepcopy(value)


def spread(node: Json, groups: Json) -> Json:
    """A copy with each "...Name" replaced by that group's fields."""
    def group(mention: str) -> Json:
        name = mention.removeprefix(SPREAD)
        require(name in groups, mention, 'no part has this in its "x-shared"')
        return spread(groups[name], groups)

    def is_mention(value: Json) -> bool:
        return isinstance(value, str) and value.startswith(SPREAD) and value[3:].isalpha()

    if isinstance(node, list):
        return [item for entry in node
                for item in (group(entry) if is_mention(entry) else [spread(entry, groups)])]
    if not isinstance(node, dict):
        return node
    result: Json = {}
    for key, value in node.items():
        if is_mention(key):
            require_only(value, {"omit"}, key)
            result.update(without(group(key), value.get("omit", [])))
        elif key in result:  # it amends a field of the group, which keeps its place
            result[key].update(value)
        else:
            result[key] = spread(value, groups)
    return result


def read_parts(paths: list[Path]) -> list[Part]:
    """With their shared groups written out."""
    parts = [read_part(path) for path in paths]
    groups: Json = {}
    for part in parts:
        add(groups, part.content.pop("x-shared", {}), f"{part.folder}: x-shared")
    return [Part(part.folder, spread(part.content, groups)) for part in parts]


def rates_of(operation: Operation) -> list[str]:
    limit = operation.content["x-limit"]
    return [*([limit["spends"]] if "spends" in limit else []), *limit.get("may_spend", [])]


def settle_limit(document: Json, operation: Operation) -> None:
    """Checks that the operation declares a limit, and lists the refusal that a rate brings."""
    limit = operation.content.get("x-limit", {})
    counted = {"spends", "may_spend", "takes_place", "may_take_place"}
    require_only(limit, counted | {"bounded_by", "max_body_size", SERVER}, f"{operation}: x-limit")
    is_counted = any(limit.get(key) for key in counted)
    require(is_counted or limit.get("bounded_by"), str(operation),
            'its "x-limit" must name a rate or a place, or say in "bounded_by" why it needs none')
    for rate in rates_of(operation):
        require(rate in document.get("x-rates", {}), str(operation),
                f'no part has "{rate}" in its "x-rates"')
    if is_counted:
        responses = {"429": {"$ref": "#/components/responses/RateLimited"},
                     **operation.content["responses"]}
        operation.content["responses"] = dict(sorted(responses.items()))


def add_general_refusals(document: Json, operation: Operation) -> None:
    """A status that an operation lists hides its default, so it needs the default's codes too."""
    responses = operation.content["responses"]
    for status, codes in {"403": ["forbidden", "suspended"], "422": ["invalid_field"]}.items():
        if status in responses:
            listed = resolve(document, responses[status])["description"]
            missing = [f"`{code}`" for code in codes if f"`{code}`" not in listed]
            responses[status]["description"] = ", ".join([listed, *missing])


def join(parts: list[Part]) -> Json:
    """The whole description, with its "x-server" members still in it."""
    document: Json = {}
    for part in parts:
        add(document, {key: value for key, value in part.content.items() if key != SERVER},
            f"{part.folder}: #")
    ids = [operation.content.get("operationId") for operation in operations(document)]
    for operation in operations(document):
        own_id = operation.content.get("operationId")
        require(own_id and ids.count(own_id) == 1, str(operation),
                'it needs an "operationId" of its own')
        settle_limit(document, operation)
        add_general_refusals(document, operation)
    spent = {rate for operation in operations(document) for rate in rates_of(operation)}
    for rate in document.get("x-rates", {}):
        require(rate in spent, f"the rate {rate}", "no operation spends it")
    for node in objects_in(document):
        resolve(document, node)
    return document
