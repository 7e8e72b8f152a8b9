"""Turns the schemas of requests into the tables of api/field.h, which the server checks them by."""
import json

from description import SERVER, Json, require, require_only, resolve

# The keywords that hold a field's least and most, for each type that has them.
BOUNDS = {"string": ("minLength", "maxLength"), "integer": ("minimum", "maximum"),
          "array": (None, "maxItems")}
# Any other keyword would promise a check that the server does not make.
KEYWORDS = {"type", "format", "enum", "items", "properties", "required", "additionalProperties",
            "description", "default", "examples", "x-default", "x-extensible-enum", SERVER}
SERVER_KEYWORDS = {"kind", "name", "default_name", "enum", "handler_requires"}


def literal(value: str | int | bool) -> str:
    return json.dumps(value, ensure_ascii=False)


def initializer(members: dict[str, str | None]) -> str:
    """A C struct of those members that have a value."""
    return "{" + ", ".join(f".{name} = {value}" for name, value in members.items() if value) + "}"


def types_of(schema: Json) -> list[str]:
    types = schema.get("type", [])
    return types if isinstance(types, list) else [types]


class FieldTables:
    """Each method gives a C expression. Tables are compound literals, so they need no names."""

    def __init__(self, document: Json) -> None:
        self.document = document

    def kind(self, schema: Json, main_type: str, where: str) -> str:
        if "kind" in schema.get(SERVER, {}):
            return str(schema[SERVER]["kind"])
        if main_type == "array":
            items = types_of(resolve(self.document, schema.get("items", {})))
            kind = {"string": "FIELD_LIST", "array": "FIELD_LINES",
                    "object": "FIELD_ROWS"}.get("".join(items))
        elif main_type == "string":
            kind = "FIELD_CHOICE" if "enum" in schema else {
                None: "FIELD_TEXT", "password": "FIELD_SECRET",
                "date-time": "FIELD_TIME"}.get(schema.get("format"))
        else:
            kind = {"integer": "FIELD_INTEGER", "boolean": "FIELD_BOOL",
                    "object": "FIELD_GROUP"}.get(main_type)
        require(kind, where, "the server cannot read a field of this type or format")
        return str(kind)

    def field(self, name: str, schema: Json, is_required: bool, where: str) -> str:
        schema = resolve(self.document, schema)
        main_type = "".join(each for each in types_of(schema) if each != "null")
        kind = self.kind(schema, main_type, where)
        low, high = BOUNDS.get(main_type, (None, None))
        bounds = {key for key in (low, high) if key}
        require_only(schema, KEYWORDS | bounds, where)
        require_only(schema.get(SERVER, {}), SERVER_KEYWORDS | bounds, f"{where}: {SERVER}")
        require("enum" not in schema or kind == "FIELD_CHOICE", where, "only texts can be choices")
        require(main_type != "array" or high in schema, where, 'a list needs "maxItems"')
        require(main_type != "integer" or low in schema, where, 'a number needs "minimum"')
        require(main_type != "string" or low not in schema or high in schema, where,
                '"minLength" needs "maxLength"')
        is_open_ended = main_type == "integer" and high not in schema
        require(not is_open_ended or schema.get("format") == "int64", where,
                'a number needs "maximum", or the format "int64"')
        is_required = is_required and not schema.get(SERVER, {}).get("handler_requires")
        group = {"FIELD_GROUP": schema, "FIELD_GROUPS": schema.get("items")}.get(kind)
        return initializer({
            "name": literal(name),
            "kind": kind,
            "min": literal(schema[low]) if low in schema else None,
            "max": "INT64_MAX" if is_open_ended else literal(schema.get(high, 0)),
            "required": "true" if is_required else None,
            "nullable": "true" if "null" in types_of(schema) else None,
            "choices": f"(const char *const[]){choices(schema)}" if "enum" in schema else None,
            "members": table(self.members(group, where)) if group else None,
        })

    def members(self, schema: Json, where: str) -> list[str]:
        schema = resolve(self.document, schema)
        require_only(schema, KEYWORDS, where)
        require(schema.get("additionalProperties") is False, where,
                'the server refuses unknown fields, so "additionalProperties" must be false')
        properties, required = schema.get("properties", {}), schema.get("required", [])
        for name in required:
            require(name in properties, where, f'"{name}" is required, but is no property')
        return [self.field(name, member, name in required, f"{where}.{name}")
                for name, member in properties.items()]

    def query(self, parameters: list[Json], where: str) -> list[str]:
        resolved = [resolve(self.document, parameter) for parameter in parameters]
        return [self.field(each["name"], each["schema"], each.get("required", False),
                           f"{where}?{each['name']}")
                for each in resolved if each["in"] == "query"]


def choices(schema: Json) -> str:
    return "{" + "".join(f"{literal(word)}, " for word in schema["enum"] if word) + "NULL}"


def rows(fields: list[str]) -> str:
    return "{" + "".join(f"\n        {field}," for field in fields) + " {0}}"


def table(fields: list[str]) -> str | None:
    return f"(const Field[]){rows(fields)}" if fields else None
