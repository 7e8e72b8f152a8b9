"""The includes keep to the first table of docs/architecture.md, and go round in no circle."""
import graphlib
import re
import unittest
from pathlib import Path, PurePosixPath

ROOT = Path(__file__).resolve().parents[2]
ROW = re.compile(r"^\| `([a-z_/]+)/` \|.*\|(.*)\|$", re.MULTILINE)
INCLUDE = re.compile(r'^\s*#\s*include\s*"([^"]+)"', re.MULTILINE)

# The transport is one machine in several files: a loop, its connections and their timers.
CIRCLES_ALLOWED_IN = "server/http/"


def read_layout(page: str) -> dict[str, set[str]]:
    """What each folder may use. A row can name only earlier ones, so there is no circle."""
    allowed: dict[str, set[str]] = {}
    for folder, uses in ROW.findall(page):
        used = {folder}
        for name in re.findall(r"`([a-z_]+)`", uses):
            (earlier,) = [other for other in allowed if PurePosixPath(other).name == name]
            used |= allowed[earlier]
        allowed[folder] = used
    return allowed


def folder_of(allowed: dict[str, set[str]], path: str) -> str:
    """The deepest folder of the layout that holds the file, or "" if none does."""
    if ".." in path:
        return ""
    return next((str(up) for up in PurePosixPath(path).parents if str(up) in allowed), "")


def handles_requests(path: str) -> bool:
    return bool(re.match(r"server/(http|site/calls|site/service)/|.*/routes[./]", path))


def faults(allowed: dict[str, set[str]], sources: dict[str, str]) -> list[str]:
    found = []
    for path, source in sources.items():
        # A feature's table and the commands put routes together; its logic and its SQL know none.
        may_see_requests = (handles_requests(path) or path.endswith("/feature.c")
                            or path.startswith("server/commands/"))
        found += [f"{path} may not include {header}" for header in INCLUDE.findall(source)
                  if folder_of(allowed, header) not in allowed[folder_of(allowed, path)]
                  or (handles_requests(header) and not may_see_requests)]
    return found


def find_circle(sources: dict[str, str]) -> list[str]:
    """Modules that each use the next, and the last the first. A module is x.c with x.h."""
    uses: dict[str, set[str]] = {}
    for path, source in sources.items():
        module = path[:-2]
        if not path.startswith(CIRCLES_ALLOWED_IN):
            used = {header[:-2] for header in INCLUDE.findall(source)}
            uses.setdefault(module, set()).update(used - {module})
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        return list(reversed(error.args[1]))
    return []


class Layout(unittest.TestCase):
    allowed = read_layout((ROOT / "docs/architecture.md").read_text(encoding="utf-8"))
    sources = {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
               for top in {PurePosixPath(folder).parts[0] for folder in allowed}
               for path in (ROOT / top).rglob("*.[ch]")}
    maxDiff = None

    def test_the_source_keeps_to_it(self) -> None:
        self.assertIn("server/site/commit/writer.c", self.sources)
        self.assertEqual(faults(self.allowed, self.sources), [])

    def test_the_site_may_use_no_feature(self) -> None:
        for folder, used in self.allowed.items():
            if not re.fullmatch(r"server|server/commands|server/features.*", folder):
                self.assertEqual([other for other in used if "/features" in other], [], folder)

    def test_the_source_has_no_circle(self) -> None:
        self.assertEqual(find_circle(self.sources), [])

    def test_a_use_upward_sideways_or_by_a_detour_is_found(self) -> None:
        for path, header in [
                ("server/site/commit/txn.c", "server/site/matches/play.h"),
                ("server/site/matches/a.c", "server/features/ratings/ratings.h"),
                ("server/features/computer/a.c", "server/features/tournaments/rounds.h"),
                ("server/site/matches/a.c", "server/site/matches/../../features/sync/store.h"),
                ("server/features/tournaments/a.c", "server/site/calls/call.h"),
                ("server/features/tournaments/a.c", "server/features/tournaments/routes/feed.h"),
                ("server/features/unlisted/a.c", "server/site/matches/play.h")]:
            self.assertEqual(len(faults(self.allowed, {path: f'#include "{header}"'})), 1, path)

    def test_a_circle_through_headers_and_sources_is_found(self) -> None:
        sources = {"db/a.c": '#include "db/a.h"\n#include "db/b.h"', "db/b.h": '#include "db/c.h"'}
        self.assertEqual(find_circle(sources), [])
        self.assertEqual(set(find_circle(sources | {"db/c.c": '#include "db/a.h"'})),
                         {"db/a", "db/b", "db/c"})


if __name__ == "__main__":
    unittest.main()
