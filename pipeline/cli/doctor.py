"""`hexpress doctor`."""

import sys
from pathlib import Path

from pipeline import __version__


def doctor() -> None:
    """Check the installation, and say how to mend it."""
    from pipeline.tools.doctor import examine

    print(f"hexpress {__version__}")
    faults = 0
    for finding in examine(Path.cwd()):
        faults += bool(finding.remedy)
        line = f"{'FAULT' if finding.remedy else 'ok':5} {finding.subject}: {finding.state}"
        print(line, *finding.remedy, sep="\n      ", flush=True)
    print(f"{faults} fault{'s' * (faults > 1)}" if faults else "All is well.", file=sys.stderr)
    sys.exit(int(faults > 0))


def explain(error: ImportError) -> None:
    """Report a broken installation. `doctor` is called directly, as the parser may be broken."""
    if sys.argv[1:] == ["doctor"]:
        doctor()
    sys.exit(f"error: the installation is broken: {error}\n  hint: Run: hexpress doctor")
