"""check_links.py FOLDER: fails if a link in a Markdown file there leads to no file or no heading."""

import re
import sys
from pathlib import Path


def without_code(page: Path) -> str:
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors_of(page: Path) -> set[str]:
    """The names that GitHub gives the page's headings."""
    headings = re.findall(r"^#+ (.*)", without_code(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def main() -> None:
    links = [
        (page, target)
        for page in sorted(Path(sys.argv[1]).rglob("*.md"))
        for target in re.findall(r"\]\(([^):]+)\)", without_code(page))
    ]
    if not links:
        sys.exit("found no link")
    broken = []
    for page, target in links:
        path, _, anchor = target.partition("#")
        file = page.parent / path if path else page
        if not file.is_file() or (anchor and anchor not in anchors_of(file)):
            broken.append(f"{page}: {target}")
    if broken:
        sys.exit("\n".join(broken))


if __name__ == "__main__":
    main()
