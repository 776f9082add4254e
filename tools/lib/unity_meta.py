#!/usr/bin/env python3
"""Gives each asset of a Unity package its .meta file: tools/lib/unity_meta.py PACKAGE

Unity cannot write into a package that came as an archive, and ignores an asset there that has none.
"""

import sys
import uuid
from pathlib import Path

# A native library's ending gives the editor's system, and the player's, that it is for.
NATIVE = {".dll": ("Windows", "Win64"), ".so": ("Linux", "Linux64")}


def importer_of(asset: Path) -> str:
    if asset.is_dir():
        return "folderAsset: yes\n"
    if asset.suffix not in NATIVE:
        return ""
    editor, player = NATIVE[asset.suffix]
    platforms = [("Any: ", 0, "{}"), ("Editor: Editor", 1, f"{{CPU: x86_64, OS: {editor}, DefaultValueInitialized: true}}"),
                 (f"Standalone: {player}", 1, "{CPU: x86_64}")]
    return "PluginImporter:\n  serializedVersion: 2\n  platformData:\n" + "".join(
        f"  - first:\n      {name}\n    second:\n      enabled: {enabled}\n      settings: {settings}\n"
        for name, enabled, settings in platforms)


def main() -> None:
    package = Path(sys.argv[1])
    for asset in sorted(package.rglob("*")):
        path = asset.relative_to(package)
        if path.parts[0].endswith("~"):  # Unity does not import such a folder.
            continue
        # Scenes refer to a script by its id, so the id must be the same in every release.
        guid = uuid.uuid5(uuid.NAMESPACE_URL, f"coverbake:{path.as_posix()}").hex
        Path(f"{asset}.meta").write_text(f"fileFormatVersion: 2\nguid: {guid}\n{importer_of(asset)}", encoding="utf-8")


if __name__ == "__main__":
    main()
