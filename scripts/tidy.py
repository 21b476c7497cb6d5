"""Runs clang-tidy over the project, skipping each file that it has already passed unchanged.

Usage: tidy.py [PATH...], where a path limits the run to the files under it.
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "dread" / "tidy"
TIDY = "clang-tidy-19"


def output_of(command: list[str]) -> str:
    return subprocess.run(command, cwd=BUILD, check=True, capture_output=True, text=True).stdout


def fingerprint(source: Path, command: str, version: str) -> str:
    """Covers all that the verdict depends on, and not where the checkout is."""
    words = shlex.split(command)
    rule = output_of([*words[:words.index("-o")], "-MM", str(source)])
    inputs = [Path(word) for word in shlex.split(rule.replace("\\\n", " "))[1:]]
    if str(BUILD / "proto") in command:
        inputs += sorted((ROOT / "proto").rglob("*.proto"))
    inputs += [path for folder in source.parents if (path := folder / ".clang-tidy").exists()]
    digest = hashlib.sha256((version + command.replace(str(ROOT), "")).encode())
    for path in inputs:
        digest.update(path.read_bytes())
    return digest.hexdigest()


def passes(source: Path, command: str, version: str) -> bool:
    stamp = PASSED / fingerprint(source, command, version)
    if stamp.exists():
        return True
    result = subprocess.run([TIDY, "--quiet", "-p", str(BUILD), str(source)],
                            capture_output=True, text=True)
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    PASSED.mkdir(parents=True, exist_ok=True)
    version = output_of([TIDY, "--version"]).splitlines()[0]
    wanted = [Path(path).resolve() for path in sys.argv[1:]] or [ROOT]
    commands = {
        source: entry["command"]
        for entry in json.loads((BUILD / "compile_commands.json").read_text())
        if not (source := Path(entry["file"]).resolve()).is_relative_to(BUILD)
        and any(source.is_relative_to(path) for path in wanted)
    }
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = list(pool.map(lambda file: passes(file, commands[file], version), commands))
    print(f"clang-tidy: {sum(verdicts)} of {len(verdicts)} files are clean")
    return 0 if verdicts and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
