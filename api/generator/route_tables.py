"""Writes the C of one part: its routes, its rates, and the assertions that tie it to the code."""
import re

from description import (SERVER, Json, Operation, Part, objects_in, operations, rates_of, require,
                         require_only)
from field_tables import FieldTables, choices, initializer, literal, rows, table

# The members of Route (server/site/calls/route.h) that an operation's "x-server" may set.
FUNCTIONS = {"check": "bool {}(Call *call);",
             "handle": "void {}(Call *call);",
             "read": "void {}(Call *call, Reading *reading);",
             "write": "void {}(Call *call, Txn *txn);",
             "answer": "void {}(Call *call);"}
FLAGS = {"is_play", "reads_match", "signs_in", "takes_suspended", "reads_own_body"}
# Those of a field or a limit that "x-server" may give the name in C of.
NUMBERS = {"minimum", "maximum", "minLength", "maxLength", "maxItems", "max_body_size"}

# By the tokens that an operation takes, of these three.
TOKENS = ("playerToken", "moderatorToken", "adminToken")
ACCESS: dict[tuple[str, ...], str] = {
    ("playerToken",): "ACCESS_PLAYER",
    ("adminToken",): "ACCESS_ADMIN",
    ("playerToken", "adminToken"): "ACCESS_PLAYER_OR_ADMIN",
    ("moderatorToken", "adminToken"): "ACCESS_MODERATOR_OR_ADMIN"}
NOTICE = "/* Generated from {}/openapi.json by api/generator. */"


def rate_name(rate: str) -> str:
    return f"RATE_{rate.upper()}"


def functions_of(operation: Operation) -> dict[str, str]:
    """By role. Those called answer_... are the site's own, in answer.h."""
    return {role: name for role, name in operation.content.get(SERVER, {}).items()
            if role in FUNCTIONS and not name.startswith("answer_")}


class PartInC:
    """`header` and `source` are the lines of openapi.h and openapi.c."""

    def __init__(self, document: Json, part: Part) -> None:
        self.document = document
        self.tables = FieldTables(document)
        settings = part.content.get(SERVER, {})
        require_only(settings, {"includes", "has_own_table"}, f"{part.folder}: {SERVER}")
        served = [] if settings.get("has_own_table") else list(operations(part.content))
        includes = [f"{part.folder}/openapi.h", *settings.get("includes", []),
                    *(["server/site/calls/answer.h"] if served else [])]
        self.header = [NOTICE.format(part.folder), "#pragma once", '#include "api/field.h"']
        self.source = [NOTICE.format(part.folder), *(f'#include "{name}"' for name in includes)]
        if served:
            self.header.append('#include "server/site/calls/route.h"')
            self.add_routes(part.folder.split("/")[-1].upper() + "_ROUTES", served)
        for name, rate in part.content.get("x-rates", {}).items():
            self.add_rate(name, rate)
        for node in objects_in(part.content):
            self.add_assertions(node, part.folder)
            self.add_named_table(node)
            self.add_named_default(node)

    def define(self, declaration: str, value: str) -> None:
        self.header.append(f"extern {declaration};")
        self.source.append(f"{declaration} = {value};")

    def add_rate(self, name: str, rate: Json) -> None:
        where = f"the rate {name}"
        require_only(rate, {"what", "by", "burst", "refill_ms", "description"}, where)
        require(all(rate.get(key) for key in ("what", "burst", "refill_ms")), where,
                'it needs "what", "burst" and "refill_ms"')
        require(rate.get("by") in ("player", "address"), where, '"by" is player or address')
        self.define(f"const Rate {rate_name(name)}", initializer({
            "by_address": literal(rate["by"] == "address"),
            **{key: literal(rate[key]) for key in ("what", "burst", "refill_ms")}}))

    def add_assertions(self, node: Json, folder: str) -> None:
        """Where "x-server" repeats one of the node's keys, it says what C calls that value."""
        for key, in_c in node.get(SERVER, {}).items():
            if key == "enum":
                words = node.get("enum") or node.get("x-extensible-enum", [])
                require(len(in_c) == len(words), folder, f"{in_c} are not one for each of {words}")
                pairs = [(name, place) for place, name in enumerate(in_c)]
            elif key in NUMBERS:
                require(key in node, in_c, f'its field has no "{key}" to compare')
                pairs = [(in_c, node[key])]
            else:
                continue
            for name, value in pairs:
                message = literal(f"{folder}/openapi.json has {value} for {name}")
                self.source.append(f"_Static_assert(({name}) == {value}, {message});")

    def add_named_table(self, schema: Json) -> None:
        name = schema.get(SERVER, {}).get("name")
        if name and "enum" in schema:
            self.define(f"const char *const {name}[]", choices(schema))
        elif name:
            self.define(f"const Field {name}[]", rows(self.tables.members(schema, name)))

    def add_named_default(self, schema: Json) -> None:
        if name := schema.get(SERVER, {}).get("default_name"):
            value = schema.get("default", schema.get("x-default"))
            require(isinstance(value, int), name, "its field needs a whole number for a default")
            self.header.append(f"enum {{ {name} = {value} }};")

    def add_routes(self, name: str, served: list[Operation]) -> None:
        # The router tries them in order, and a move should not wait for that.
        served.sort(key=lambda each: [not each.content.get(SERVER, {}).get(flag)
                                      for flag in ("is_play", "reads_match")])
        routes = "".join(f"\n    {self.route(operation)}," for operation in served)
        self.define(f"const Route {name}[]", f"{{{routes}\n    {{0}}}}")
        for operation in served:
            self.header += [FUNCTIONS[role].format(function)
                            for role, function in functions_of(operation).items()]
            self.header += [f"extern const Rate {rate_name(rate)};" for rate in rates_of(operation)]

    def route(self, operation: Operation) -> str:
        where, content = str(operation), operation.content
        server, limit = content.get(SERVER, {}), content["x-limit"]
        require_only(server, set(FUNCTIONS) | FLAGS, f"{where}: {SERVER}")
        require(sum(role in server for role in ("handle", "read", "write")) == 1, where,
                f'its "{SERVER}" must name one function to "handle", "read" or "write"')
        require("handle" not in server or "answer" not in server, where,
                'a function to "handle" it gives the answer too')
        require(operation.path.count("{") <= 2, where, "a path has at most two parameters")
        ways = content.get("security", self.document["security"])
        schemes = {scheme for way in ways for scheme in way}
        require_only(schemes, set(self.document["components"]["securitySchemes"]), where)
        access = "ACCESS_ANYONE" if {} in ways else ACCESS.get(
            tuple(token for token in TOKENS if token in schemes))
        require(access, where, 'its "security" must admit a player, the admin or anybody')
        usual_answer = "answer_no_content" if "204" in content["responses"] else "answer_json"
        return initializer({
            "method": literal(operation.method),
            "path": literal(operation.path),
            "access": access,
            "takes_events_token": literal("eventsToken" in schemes),
            "rate": f"&{rate_name(limit['spends'])}" if "spends" in limit else None,
            "takes_place": literal(limit.get("takes_place", False)),
            "max_body_size": literal(limit.get("max_body_size", 0)),
            "answer": None if "handle" in server else usual_answer,
            **{key: literal(value) if key in FLAGS else value for key, value in server.items()},
            "query": table(self.tokens_in_query(schemes) +
                           self.tables.query(operation.parameters, where)),
            "body": self.body(content, where),
        })

    def tokens_in_query(self, schemes: set[str]) -> list[str]:
        return [self.tables.field(scheme["name"], {"type": "string", "format": "password"}, False,
                                  name)
                for name, scheme in self.document["components"]["securitySchemes"].items()
                if name in schemes and scheme.get("in") == "query"]

    def body(self, content: Json, where: str) -> str | None:
        kinds = content.get("requestBody", {}).get("content", {})
        if "application/json" not in kinds:
            require(not kinds or content.get(SERVER, {}).get("reads_own_body"), where,
                    'a body that cannot be JSON needs "reads_own_body"')
            return None
        return table(self.tables.members(kinds["application/json"]["schema"], f"{where} body"))


def refuse_clashes(parts: list[Part]) -> None:
    """Neither the router nor the linker would tell: each takes the first that it finds."""
    shapes: dict[str, str] = {}
    owners: dict[str, str] = {}
    for part in parts:
        for operation in operations(part.content):
            where = str(operation)
            first = shapes.setdefault(re.sub(r"{\w+}", "{}", where), where)
            require(first == where, where, f"it has the shape of {first}")
            for function in functions_of(operation).values():
                owner = owners.setdefault(function, part.folder)
                require(owner == part.folder, where, f"{owner} has a function {function} too")
