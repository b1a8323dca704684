"""Joins the sources of each part of the project into one unit for clang-tidy, and prints the units.

Most of clang-tidy's time goes on Eigen and the standard library, which a unit then reads only once.
The analyzer follows the includes of a file whose name holds "UnifiedSource".
"""

import json
import re
import shlex
import sys
from collections import defaultdict
from pathlib import Path

TOGETHER = {"cli": "viewer", "benchmarks": "examples"}
# A renamed main has no implied return. The analyzer gets a fifth of its usual paths a function.
EXTRA = ["-Wno-return-type", "-Xclang", "-analyzer-config", "-Xclang", "max-nodes=45000"]
# OpenVDB includes Boost, whose version in Debian 12 casts enums past their range. Clang objects.
EXTRA += [
    "-DBOOST_MPL_AUX_STATIC_CAST_HPP_INCLUDED",
    "-DBOOST_MPL_AUX_STATIC_CAST(T,x)=static_cast<T>(__is_enum(T) ? 0 : (x))",
]
# The stable_sort of libstdc++ 12 calls a function that the same library has deprecated.
PRELUDE = """#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
#include <algorithm>
#pragma clang diagnostic pop
"""

build = Path(sys.argv[1]).resolve()
folder = build / "tidy"
folder.mkdir(exist_ok=True)
names = {str(Path(name).resolve()): name for name in sys.stdin.read().splitlines()}

sources: dict[str, dict[str, None]] = defaultdict(dict)  # Dicts, as sets that keep their order.
options: dict[str, dict[str, None]] = defaultdict(dict)
for entry in json.loads((build / "compile_commands.json").read_text()):
    files = [entry["file"]]
    if "/Unity/" in entry["file"]:
        files = re.findall(r'#include "(.*)"', Path(entry["file"]).read_text())
    # Clang does not know nvcc's options, so it reads the mock's cuda/.
    words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
    for file in filter(names.__contains__, [] if "cu" in words else files):
        top = names[file].split("/")[0]
        part = file if "/simd/" in file else TOGETHER.get(top, top)  # Highway includes it again.
        sources[part][file] = None
        options[part] |= dict.fromkeys(
            filter(re.compile(r"-(D|I|isystem|std|W(?!shadow)|march)").match, words)
        )

units = []
for part, members in sorted(sources.items(), key=lambda item: -len(item[1])):
    unit = Path(part)
    if part not in members:
        unit = folder / f"UnifiedSource-{part}.cpp"
        include = '#define main main_{}\n#include "{}"  // NOLINT\n#undef main\n'
        unit.write_text(PRELUDE + "".join(include.format(*each) for each in enumerate(members)))
    arguments = ["c++", *options[part], *EXTRA, "-c", str(unit)]
    if unit.name == "grid_dispatch.cpp":  # Its kernels are the same for every instruction set.
        arguments.append("-DHWY_COMPILE_ONLY_STATIC")
    units.append({"directory": str(build), "file": str(unit), "arguments": arguments})
(folder / "compile_commands.json").write_text(json.dumps(units))
unbuilt = sorted(set(names).difference(*sources.values()))  # clang-tidy borrows their flags.
print(*(each["file"] for each in units), *unbuilt, sep="\n")
