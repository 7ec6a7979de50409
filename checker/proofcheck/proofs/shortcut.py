"""When the untrusted step may leave out Lean's kernel, which the judge runs anyway, and its
linters, whose warnings nobody is shown. No pass rests on this: it keeps the errors Lean's own."""

import re
from collections.abc import Iterable
from functools import lru_cache

from proofcheck.proofs.judge import Finding, Ruling
from proofcheck.toolchain.snapshot import Snapshot

_WORDS = (
    # These ask the kernel, and act on its answer.
    *(r"\+kernel", r"kernel\s*:=", r"\bimpossible\s+(?:by|[+(-])", "to_additive", "to_dual"),
    *("addDecl", "#defeq_abuse"),
    # These change what the kernel is allowed.
    *("maxHeartbeats", "maxRecDepth", "skipKernelTC"),
    # These can make an error of a warning, or of its absence, or show the options.
    *("guard_msgs", "warningAsError", "addLinter", "#where"),
)


@lru_cache(maxsize=256)
def _could_tell(text: str) -> bool:
    return any(re.search(word, text) for word in _WORDS)


def is_open(source: str, snapshot: Snapshot) -> bool:
    """The course's modules count too, as a macro of theirs may do any of this."""
    modules = snapshot.library.beneath(snapshot.imports).values()
    return not any(map(_could_tell, (source, *(module.text for module in modules))))


def has_failed(rulings: Iterable[Ruling]) -> bool:
    """Whether Lean's own kernel may have had something to say."""
    return any(ruling.finding in (Finding.KERNEL, Finding.TOO_DEEP) for ruling in rulings)
