"""VS Code's settings for `solve/`. They are JSON with comments, and may be the student's own."""

import json
import re
from pathlib import Path

from proofcheck.basics.errors import ToolError
from proofcheck.basics.files import BOM, write_whole

FILE = ".vscode/settings.json"
_PATH = "lean4.envPathExtensions"
_STRING = r'"(?:\\.|[^"\\])*"'


def _without_comments(text: str) -> str:
    """All else keeps its place."""
    pattern = rf"({_STRING})|//[^\n]*|/\*.*?\*/|^{BOM}"
    return re.sub(pattern, lambda found: found[1] or " " * len(found[0]), text, flags=re.S)


def _parse(text: str, file: Path) -> dict[str, object]:
    strict = re.sub(rf"({_STRING})|,(?=\s*[\]}}])", r"\1", _without_comments(text))
    try:
        settings = json.loads(strict)
    except ValueError as error:
        raise ToolError(f"{file} is not JSON ({error}). Mend or remove it.") from None
    if not (isinstance(settings, dict) and isinstance(settings.get(_PATH, []), list)):
        raise ToolError(f"{file} must be an object, with a list for {_PATH}. Mend or remove it.")
    return settings


def _read(file: Path) -> str:
    try:
        text = file.read_bytes().decode() if file.exists() else ""
    except UnicodeDecodeError:
        raise ToolError(f"{file} is not UTF-8. Save it again with the encoding UTF-8.") from None
    return text if _without_comments(text).strip() else f"{text}{text and chr(10)}{{\n}}\n"


def _put_first(text: str, opening: str, item: str) -> str:
    """`item` as the first of the list or the object that the pattern `opening` ends by opening."""
    bare = _without_comments(text)
    end = next(re.finditer(opening, bare)).end()
    return f"{text[:end]}{item}{'' if bare[end:].lstrip()[0] in ']}' else ','}{text[end:]}"


def lean_folders(solve: Path) -> list[Path]:
    """What the extension puts before PATH."""
    listed = _parse(_read(solve / FILE), solve / FILE).get(_PATH, [])
    return [solve / str(folder) for folder in listed] if isinstance(listed, list) else []


def write(solve: Path, lean_folder: Path | None, *, has_elan: bool) -> bool:
    """Adds what is missing, and changes nothing else. Whether there was anything to add."""
    file = solve / FILE
    before = text = _read(file)
    present = _parse(text, file)
    # The first is for a library that changes, or a Lean that is installed, after `start`.
    wanted: dict[str, object] = {"lean4.automaticallyBuildDependencies": True}
    if not has_elan:
        wanted["lean4.showSetupWarnings"] = False  # Or a dialog asks for elan at each opening.
    if lean_folder:
        wanted[_PATH] = []
    line_end = "\r\n" if "\r\n" in text else "\n"
    for name, value in wanted.items():
        if name not in present:
            text = _put_first(text, r"\{", f'{line_end}    "{name}": {json.dumps(value)}')
    if lean_folder and lean_folders(solve)[:1] != [lean_folder]:
        text = _put_first(text, rf'"{re.escape(_PATH)}"\s*:\s*\[', json.dumps(str(lean_folder)))
    if text != before:
        write_whole(file, text)
    return text != before
