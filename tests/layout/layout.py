"""Each folder includes only what the first table of docs/architecture.md allows it."""
import re
import unittest
from pathlib import Path, PurePosixPath

ROOT = Path(__file__).resolve().parents[2]
ROW = re.compile(r"^\| `([a-z/]+)/` \|.*\|(.*)\|$", re.MULTILINE)
INCLUDE = re.compile(r'^\s*#\s*include\s*"([^"]+)"', re.MULTILINE)


def read_layout(page: str) -> dict[str, set[str]]:
    """What each folder may use. A row can name only earlier ones, so there is no circle."""
    allowed: dict[str, set[str]] = {}
    for folder, uses in ROW.findall(page):
        used = {folder}
        for name in re.findall(r"`([a-z]+)`", uses):
            (earlier,) = [other for other in allowed if PurePosixPath(other).name == name]
            used |= allowed[earlier]
        allowed[folder] = used
    return allowed


def folder_of(path: str) -> str:
    parts = PurePosixPath(path).parts
    return "/".join(parts[:-1]) if parts[0] == "server" else parts[0]


def faults(allowed: dict[str, set[str]], sources: dict[str, str]) -> list[str]:
    found = []
    for path, source in sources.items():
        if folder_of(path) not in allowed:
            found.append(f"{path} is in no folder of the layout")
            continue
        found += [f"{path} may not include {header}" for header in INCLUDE.findall(source)
                  if folder_of(header) not in allowed[folder_of(path)]]
    return found


class Layout(unittest.TestCase):
    allowed = read_layout((ROOT / "docs/architecture.md").read_text(encoding="utf-8"))

    def test_the_source_keeps_to_it(self) -> None:
        tops = {PurePosixPath(folder).parts[0] for folder in self.allowed}
        sources = {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
                   for top in tops for path in (ROOT / top).rglob("*.[ch]")}
        self.assertIn("server/site/commit/writer.c", sources)
        self.assertEqual(faults(self.allowed, sources), [])

    def test_a_use_upward_sideways_or_by_a_detour_is_found(self) -> None:
        for path, header in [("server/site/commit/txn.c", "server/site/matches/play.h"),
                             ("server/site/computer/a.c", "server/features/tournaments/rounds.h"),
                             ("server/site/matches/a.c", "../tournaments/rounds.h"),
                             ("server/site/matches/leaving.c", "server/http/http.h"),
                             ("server/routes/calls/a.c", "server/site/matches/routes/events.h"),
                             ("server/site/unknown/a.c", "db/store.h")]:
            self.assertEqual(len(faults(self.allowed, {path: f'#include "{header}"'})), 1, path)


if __name__ == "__main__":
    unittest.main()
