"""usage: generate.py OUT PART...

Run from the top of the source. Joins the parts of the API's description into OUT/openapi.json,
and writes the C of each FOLDER/openapi.json to OUT/FOLDER/openapi.h and openapi.c.
The codes of refusals go to OUT/api/problem_codes.h.
"""
import json
import sys
from pathlib import Path

from description import SERVER, Fault, join, read_parts, without
from problem_codes import codes_header, settle_codes
from route_tables import PartInC, refuse_clashes


def generate(paths: list[Path]) -> dict[str, str]:
    """The text of each file, by its name under OUT."""
    parts = read_parts(paths)
    document = join(parts)
    settle_codes(document)
    refuse_clashes(parts)
    served = json.dumps(without(document, [SERVER]), ensure_ascii=False, separators=(",", ":"))
    files = {"openapi.json": served + "\n", "api/problem_codes.h": codes_header(document)}
    for part in parts:
        code = PartInC(document, part)
        # Several routes may name one function or rate, which is declared once.
        files[f"{part.folder}/openapi.h"] = "\n".join(dict.fromkeys(code.header)) + "\n"
        files[f"{part.folder}/openapi.c"] = "\n".join(code.source) + "\n"
    return files


def write_if_changed(path: Path, text: str) -> None:
    """So that nothing is compiled again without need."""
    if not path.exists() or path.read_text(encoding="utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def main(words: list[str]) -> None:
    if len(words) < 2:
        sys.exit(__doc__)
    try:
        files = generate([Path(word) for word in words[1:]])
    except Fault as fault:
        sys.exit(f"The API's description is wrong. {fault}.")
    for name, text in files.items():
        write_if_changed(Path(words[0], name), text)


if __name__ == "__main__":
    main(sys.argv[1:])
