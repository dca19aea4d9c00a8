"""Builds dist/behave-studio.vsix. It needs the Python package `deno`, and nothing else of ours installed."""

import json
import runpy
import sys
import tomllib
from pathlib import Path
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILT = HERE / "dist"


def build() -> Path:
    page_build = runpy.run_path(str(ROOT / "behave_studio/studio/page_build.py"))
    try:
        page_build["run_deno"](HERE, "install", "--frozen")
        page_build["run_deno"](HERE, "run", "-A", "npm:vite", "build")
    except page_build["PageBuildError"] as error:
        sys.exit(f"The extension was not built: {error}")
    return _pack(BUILT / "behave-studio.vsix")


def _pack(target: Path) -> Path:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    package = json.loads((HERE / "package.json").read_bytes()) | {"version": project["version"]}
    texts = {**package, **package["engines"]}
    fields = {key: escape(text) for key, text in texts.items() if isinstance(text, str)}
    manifest = (HERE / "vsix/manifest.xml").read_text(encoding="utf-8").format_map(fields)
    with ZipFile(target, "w", ZIP_DEFLATED) as vsix:
        vsix.writestr("extension.vsixmanifest", manifest)
        vsix.write(HERE / "vsix/content-types.xml", "[Content_Types].xml")
        vsix.writestr("extension/package.json", json.dumps(package, indent=2))
        vsix.write(ROOT / "LICENSE", "extension/LICENSE.txt")
        for file in (HERE / "README.md", BUILT / "extension.cjs", BUILT / "licences.txt"):
            vsix.write(file, f"extension/{file.name}")
    return target


if __name__ == "__main__":
    print(build())
