"""Joins each target's sources into one unit for clang-tidy, and prints the units, largest first.

Most of clang-tidy's time goes on Eigen and the standard library, which a unit then reads only once.
The analyzer follows the includes of a file whose name holds "UnifiedSource".
"""

import json
import re
import sys
from pathlib import Path

build = Path(sys.argv[1]).resolve()
folder = build / "tidy"
folder.mkdir(exist_ok=True)
wanted = {str(Path(name).resolve()) for name in sys.stdin.read().splitlines()}

groups: dict[tuple[str, str, str], list[str]] = {}
for entry in json.loads((build / "compile_commands.json").read_text()):
    # Clang knows neither GCC's scheduling options nor nvcc's, so it reads the mock's cuda/.
    command = entry["command"].replace(" -fschedule-insns -fsched-pressure", "")
    parts = re.fullmatch(r"(.*) -o \S*CMakeFiles/([^/]+)\.dir/.*", command)
    if not parts or "-x cu" in command:
        continue
    sources = [entry["file"]]
    if "/Unity/" in entry["file"]:
        sources = re.findall(r'#include "(.*)"', Path(entry["file"]).read_text())
    for source in filter(wanted.__contains__, sources):
        alone = source if "/simd/" in source else ""  # Highway includes it again.
        groups.setdefault((parts[1], parts[2], alone), []).append(source)

units: list[dict[str, str]] = []
for (flags, target, _), files in sorted(groups.items(), key=lambda group: -len(group[1])):
    unit = Path(files[0])
    if files[1:]:
        unit = folder / f"UnifiedSource-{len(units)}-{target}.cpp"
        unit.write_text("".join(f'#include "{file}"  // NOLINT\n' for file in files))
    units.append({"directory": str(build), "file": str(unit), "command": f'{flags} -c "{unit}"'})
(folder / "compile_commands.json").write_text(json.dumps(units))
unbuilt = sorted(wanted.difference(*groups.values()))  # clang-tidy borrows their flags.
print(*dict.fromkeys(each["file"] for each in units), *unbuilt, sep="\n")
