"""Reads the unified diff that an analyzer is given on stdin."""

from __future__ import annotations

import codecs
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

HUNK = re.compile(r"@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")


@dataclass
class TouchedFile:
    path: str
    added: set[int] = field(default_factory=set)
    #: By the number of the line that now follows them.
    removed: dict[int, list[str]] = field(default_factory=dict)

    def touches(self, start: int, end: int) -> bool:
        is_added_to = any(start <= line <= end for line in self.added)
        return is_added_to or any(start < line <= end for line in self.removed)

    def base_of(self, text: str) -> str:
        """The file as it was before the change."""
        lines: list[str] = []
        for number, line in enumerate([*text.split("\n"), ""], start=1):
            lines += self.removed.get(number, [])
            if number not in self.added:
                lines.append(line)
        return "\n".join(lines)


def path_in(header: str) -> str:
    name = header[len("+++ ") :].split("\t")[0]
    if name.startswith('"'):
        name = codecs.decode(name[1:-1].encode(), "unicode_escape").encode("latin-1").decode()
    return re.sub(r"^b/", "", name)


def parse_diff(diff: str) -> list[TouchedFile]:
    files: list[TouchedFile] = []
    number = old_left = new_left = 0
    for line in diff.replace("\r\n", "\n").split("\n"):
        # Hunks are read by their counts, since their content may look like a header.
        if old_left + new_left > 0:
            if line.startswith("+"):
                files[-1].added.add(number)
            elif line.startswith("-"):
                files[-1].removed.setdefault(number, []).append(line[1:])
            is_new = not line.startswith(("-", "\\"))
            old_left -= not line.startswith(("+", "\\"))
            new_left -= is_new
            number += is_new
        elif line.startswith("+++ "):
            files.append(TouchedFile(path_in(line)))
        elif files and (hunk := HUNK.match(line)):
            old_left, new_left = int(hunk[1] or 1), int(hunk[3] or 1)
            number = int(hunk[2]) + (new_left == 0)
    return files


def read_touched_files(target: Path) -> list[TouchedFile]:
    """The files of the diff on stdin that are regular files in the target folder."""
    files = parse_diff(sys.stdin.buffer.read().decode(errors="replace"))
    root = target.resolve()
    return [
        file
        for file in files
        if (path := root / file.path).is_file() and not path.is_symlink() and root in path.resolve().parents
    ]
