"""Progress bars for long calls."""

from collections.abc import Callable
from typing import TypeVar

Report = Callable[[float], object] | None
Result = TypeVar("Result")


def with_bar(show: bool, label: str, work: Callable[[Report], Result], steps: int = 0) -> Result:
    """Calls `work(report)`, where `report` takes the share that is done, or is None with no bar."""
    if not show:
        return work(None)
    from tqdm.auto import tqdm  # It is slow to import.

    total = steps or 100
    layout = None if steps else "{l_bar}{bar}| [{elapsed}<{remaining}]"
    with tqdm(desc=label, total=total, unit="step", bar_format=layout) as bar:
        result = work(lambda share: bar.update(round(share * total) - bar.n))
        bar.update(total - bar.n)
    return result
