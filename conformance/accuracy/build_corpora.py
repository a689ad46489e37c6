"""Builds the detector's corpora from Debian packages, as OUT/SET/LANGUAGE/DOCUMENT in UTF-8.

Needs apt-get and dpkg, but not root. No package serves two sets.
"""

import argparse
import gettext
import gzip
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

SETS = {
    "training": """evolution-common freeciv-data gnome-control-center-data libglib2.0-data
        libgtk-3-common nautilus-data pidgin-data tuxpaint-data vlc-l10n wesnoth-1.16-httt
        wesnoth-1.16-tsg wesnoth-1.16-ttb""",
    "pages": "apache2-doc debian-handbook installation-guide-amd64",
    "messages": "caja-common evince-common gedit-common gimp-data gnome-shell-common",
    "untuned": """audacity-data cinnamon-l10n filezilla-common fortunes-bg fortunes-cs fortunes-de
        fortunes-es fortunes-it fortunes-pl fortunes-ru gnome-user-docs manpages-cs manpages-da
        manpages-el manpages-fi manpages-fr manpages-hu manpages-ja manpages-mk manpages-ro
        manpages-sr manpages-tr manpages-uk manpages-vi manpages-zh plasma-workspace-data
        thunar-data""",
}
DOCUMENT_CHARACTERS = 10_000
# For each package and language, so that no large translation drowns the others.
MOST_DOCUMENTS = {"training": 40, "pages": 40, "messages": 4, "untuned": 8}

LANGUAGE = r"(?P<language>[a-z]{2})(?:[-_](?P<region>[A-Za-z]{2}))?"
CATALOG = re.compile(rf"/{LANGUAGE}/LC_MESSAGES/[^/]+\.mo$")
PAGE = re.compile(rf"/(?:html|manual|installation-guide-amd64|help)/{LANGUAGE}/.+\.(?:html|page)$")
MANUAL = re.compile(rf"/man/{LANGUAGE}/man\d/.+\.gz$")
FORTUNES = re.compile(rf"/fortunes-{LANGUAGE}/usr/share/games/fortunes/(?!.*\.dat$)")
DECLARATION = re.compile(r"<\?xml[^>]*>|<meta[^>]*charset[^>]*>", re.IGNORECASE)


def in_documents(lines: Iterable[str]) -> Iterator[str]:
    document = ""
    for line in lines:
        document += f"<p>{line}</p>\n"
        if len(document) >= DOCUMENT_CHARACTERS:
            yield document
            document = ""
    if document:
        yield document


def translations(path: Path) -> list[str]:
    with path.open("rb") as file:
        catalog = vars(gettext.GNUTranslations(file))["_catalog"]
    # An underscore or ampersand marks a shortcut key, in the middle of a word.
    return [re.sub("[_&]", "", text) for key, text in catalog.items() if key]


def read(path: Path) -> tuple[re.Match[str], list[str]] | None:
    """The documents in a file, with the part of its path that names their language."""
    if found := CATALOG.search(str(path)):
        return found, list(in_documents(translations(path)))
    if found := PAGE.search(str(path)):
        return found, [DECLARATION.sub("", path.read_text("utf-8"))]
    if found := MANUAL.search(str(path)):
        return found, [gzip.decompress(path.read_bytes()).decode()]
    if found := FORTUNES.search(str(path)):
        return found, list(in_documents(path.read_text("utf-8").split("\n%\n")))
    return None


def by_language(root: Path) -> dict[str, list[str]]:
    languages: dict[str, list[str]] = defaultdict(list)
    for path in sorted(root.rglob("*")):
        if path.is_symlink() or not path.is_file():
            continue
        try:
            result = read(path)
        except (ValueError, IndexError):  # Not UTF-8, or a catalog with a broken header.
            continue
        if result:
            found, documents = result
            language = found["language"]
            if language == "zh":
                language += "-" + found["region"].lower() if found["region"] else "-cn"
            languages[language] += [text for text in documents if not text.isascii()]
    return languages


def unpack(package: str, scratch: Path) -> Path:
    subprocess.run(["apt-get", "-qq", "download", package], cwd=scratch, check=True)
    subprocess.run(["dpkg", "-x", next(scratch.glob("*.deb")), scratch / package], check=True)
    return scratch / package


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="a folder outside the repository")
    out = parser.parse_args().out
    for name, packages in SETS.items():
        for package in packages.split():
            with tempfile.TemporaryDirectory() as scratch:
                languages = by_language(unpack(package, Path(scratch)))
            for language, documents in languages.items():
                folder = out / name / language
                folder.mkdir(parents=True, exist_ok=True)
                count = min(len(documents), MOST_DOCUMENTS[name])
                for index in range(count):
                    text = documents[index * len(documents) // count]
                    (folder / f"{package}-{index}").write_text(text, "utf-8")


if __name__ == "__main__":
    main()
