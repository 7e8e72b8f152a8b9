"""What the generator of routes refuses, and that a feature can be taken out of the description."""
import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
GENERATOR = ROOT / "api/generator/generate.py"
PARTS = {path.parent.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
         for path in [ROOT / "api/openapi.json", *sorted(ROOT.glob("server/*/*/openapi.json"))]}
SITE = {folder: text for folder, text in PARTS.items() if "/features/" not in folder}
NOTES = "server/features/notes"
ASSERTS = re.compile(r"^_Static_assert.*", re.MULTILINE)


def generate(parts: dict[str, str]) -> tuple[str, dict[str, str]]:
    """Its complaint, and the files that it wrote."""
    with tempfile.TemporaryDirectory() as scratch:
        for folder, text in parts.items():
            Path(scratch, folder).mkdir(parents=True)
            Path(scratch, folder, "openapi.json").write_text(text, encoding="utf-8")
        names = [f"{folder}/openapi.json" for folder in parts]
        run = subprocess.run([sys.executable, "-B", GENERATOR, "out", *names], cwd=scratch,
                             capture_output=True, text=True, check=False)
        assert bool(run.returncode) == bool(run.stderr), run
        out = Path(scratch, "out")
        return run.stderr, {path.relative_to(out).as_posix(): path.read_text(encoding="utf-8")
                            for path in out.rglob("*.*")}


def body_with(field: Any, **more: Any) -> Any:
    schema = {"type": "object", "additionalProperties": False, "properties": {"text": field}}
    return {"requestBody": {"content": {"application/json": {"schema": schema | more}}}}


def with_notes(changes: Any, path: str = "/v1/notes", **members: Any) -> dict[str, str]:
    """The site, and a feature of one route. A change to None leaves that member out."""
    operation = {"operationId": "addNote", "x-limit": {"spends": "account"},
                 "x-server": {"write": "notes_write"}, "responses": {"204": {}}} | changes
    kept = {key: value for key, value in operation.items() if value is not None}
    return SITE | {NOTES: json.dumps({"paths": {path: {"post": kept}}} | members)}


class Generator(unittest.TestCase):
    def assert_refused(self, parts: dict[str, str], words: str) -> None:
        complaint, files = generate(parts)
        self.assertIn(words, complaint)
        self.assertNotIn("Traceback", complaint)
        self.assertEqual(files, {})

    def test_one_declaration_gives_the_table_and_the_description(self) -> None:
        changes = body_with({"type": "string", "maxLength": 7}, required=["text"])
        _, files = generate(with_notes(changes | {"security": [{"adminToken": []}]}))
        for words in ["ACCESS_ADMIN", ".rate = &RATE_ACCOUNT", ".answer = answer_no_content",
                      '"text", .kind = FIELD_TEXT, .max = 7, .required = true']:
            self.assertIn(words, files[f"{NOTES}/openapi.c"])
        self.assertIn("void notes_write(Call *call, Txn *txn);", files[f"{NOTES}/openapi.h"])
        served = json.loads(files["openapi.json"])["paths"]["/v1/notes"]["post"]
        self.assertEqual(list(served["responses"]), ["204", "429"])
        self.assertNotRegex(files["openapi.json"], r'x-server|x-shared|"\.\.\.[A-Z]')

    def test_a_faulty_operation_is_refused(self) -> None:
        not_found = {"$ref": "#/components/responses/NotFound"}
        for words, changes in {
            "must name a rate or a place": {"x-limit": None},
            'say in "bounded_by"': {"x-limit": {"bounded_by": ""}},
            'no part has "notes" in its "x-rates"': {"x-limit": {"spends": "notes"}},
            '"spend" is not one of': {"x-limit": {"spend": "account"}},
            "must name one function": {"x-server": None},
            'to "handle", "read" or "write"': {"x-server": {"read": "a", "write": "b"}},
            "gives the answer too": {"x-server": {"handle": "a", "answer": "b"}},
            "has a function matches_get too": {"x-server": {"handle": "matches_get"}},
            'an "operationId" of its own': {"operationId": "playMove"},
            '"userToken" is not one of': {"security": [{"userToken": []}]},
            "must admit a player": {"security": []},
            "no part defines this": {"parameters": [{"$ref": "#/components/parameters/No"}]},
            'no part has this in its "x-shared"': {"parameters": ["...Nothing"]},
            "`not_found` is no code of status 409": {"responses": {"409": not_found}},
        }.items():
            with self.subTest(words):
                self.assert_refused(with_notes(changes), words)

    def test_a_field_that_the_server_would_not_check_as_described_is_refused(self) -> None:
        for words, changes in {
            '"pattern" is not one of': body_with({"type": "string", "pattern": "a*"}),
            "cannot read a field of this type": body_with({"type": "number"}),
            "of this type or format": body_with({"type": "string", "format": "email"}),
            'needs "maxItems"': body_with({"type": "array", "items": {"type": "string"}}),
            'needs "maximum"': body_with({"type": "integer", "minimum": 0}),
            'needs "minimum"': body_with({"type": "integer", "maximum": 9}),
            'needs "maxLength"': body_with({"type": "string", "minLength": 1}),
            "only texts can be choices": body_with({"type": "boolean", "enum": [True]}),
            "must be false": body_with({"type": "string"}, additionalProperties=True),
            '"txet" is required': body_with({"type": "string"}, required=["txet"]),
            "are not one for each": body_with(
                {"type": "string", "enum": ["a", "b"], "x-server": {"enum": ["A"]}}),
            'has no "maxLength" to compare': body_with(
                {"type": "string", "x-server": {"maxLength": "NOTE_SIZE"}}),
        }.items():
            with self.subTest(words):
                self.assert_refused(with_notes(changes), words)

    def test_parts_that_clash_are_refused(self) -> None:
        rates: Any = {"x-rates": {"notes": {"what": "notes", "by": "player", "burst": 1,
                                            "refill_ms": 1}}}
        self.assert_refused(with_notes({}, **rates), "no operation spends it")
        self.assert_refused(with_notes({}, "/v1/matches/{match}/moves"), "it has the shape of")
        self.assert_refused(with_notes({}, "/v1/{a}/{b}/{c}"), "at most two parameters")
        self.assert_refused(with_notes({}, components={"schemas": {"Match": {"type": "object"}}}),
                            "Match/type: another part has this already")
        self.assert_refused(SITE | {NOTES: '{"paths": {}, "paths": {}}'}, "is there twice")
        self.assert_refused(SITE | {NOTES: '{"paths": {},}'}, f"{NOTES}/openapi.json")

    def test_a_constant_that_has_drifted_does_not_compile(self) -> None:
        field = {"type": "string", "enum": ["a", "b"], "maxLength": 7,
                 "x-server": {"enum": ["A", "B"], "maxLength": "SIZE - 1"}}
        _, files = generate(with_notes(body_with(field)))
        assertions = "\n".join(ASSERTS.findall(files[f"{NOTES}/openapi.c"]))
        for constants, holds in [("A, B, SIZE = 8", True), ("B, A, SIZE = 8", False),
                                 ("A, B, SIZE = 9", False)]:
            run = subprocess.run(["cc", "-fsyntax-only", "-x", "c", "-"], capture_output=True,
                                 input=f"enum {{{constants}}};\n{assertions}", text=True,
                                 check=False)
            self.assertEqual(run.returncode == 0, holds, constants)

    def test_a_feature_can_be_deleted_with_those_that_build_on_it(self) -> None:
        for folder in PARTS.keys() - SITE.keys():
            with self.subTest(folder):
                uses_it = {other for other in PARTS if f'#include "{folder}/' in "".join(
                    path.read_text(encoding="utf-8") for path in (ROOT / other).rglob("*.[ch]"))}
                kept = {other: text for other, text in PARTS.items()
                        if other in SITE or other not in uses_it | {folder}}
                complaint, files = generate(kept)
                self.assertEqual(complaint, "")
                self.assert_holds_nothing_unused(files["openapi.json"])

    def assert_holds_nothing_unused(self, served: str) -> None:
        description = json.loads(served)
        for kind in ("schemas", "responses", "parameters"):
            for name in description["components"][kind]:
                self.assertTrue(f'"#/components/{kind}/{name}"' in served, f"{name} is left over")
        for tag in description["tags"]:
            self.assertTrue(f'"tags":["{tag["name"]}"]' in served, f"{tag} is left over")


if __name__ == "__main__":
    unittest.main()
