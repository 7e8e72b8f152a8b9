"""The codes of refusals. Each is declared by its example, under the response of its status."""
from description import Json, operations, require, resolve


def problems_of(document: Json) -> dict[str, Json]:
    """The examples, by code."""
    media = [response.get("content", {}).get("application/problem+json", {})
             for response in document["components"]["responses"].values()]
    examples = [example["value"] for each in media for example in each.get("examples", {}).values()]
    return {example["code"]: example
            for example in sorted(examples, key=lambda example: int(example["status"]))}


def settle_codes(document: Json) -> None:
    """Lists the codes in the schema of a problem, and checks those that operations list."""
    statuses = {code: problem["status"] for code, problem in problems_of(document).items()}
    schema = document["components"]["schemas"]["Problem"]
    schema["properties"]["code"]["x-extensible-enum"] = list(statuses)
    for operation in operations(document):
        for status, response in operation.content["responses"].items():
            if status.isdigit() and int(status) >= 400:
                for listed in resolve(document, response)["description"].split(", "):
                    require(statuses.get(listed.strip("`")) == int(status),
                            str(operation), f"{listed} is no code of status {status}")


def codes_header(document: Json) -> str:
    problems = {f"PROBLEM_{code.upper()}": each for code, each in problems_of(document).items()}
    rows = [f'[{name}] = {{{each["status"]}, "{each["code"]}", "{each["title"]}"}},'
            for name, each in problems.items()]
    return "\n".join([
        "/* Generated from the examples of refusals in openapi.json by api/generator. */",
        "#pragma once",
        "typedef enum {",
        *(f"    {name}," for name in ["PROBLEM_NONE", *problems, "PROBLEM_CODE_COUNT"]),
        "} ProblemCode;",
        " \\\n    ".join(["#define PROBLEM_ROWS", *rows]),
        ""])
