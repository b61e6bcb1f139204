"""Prints a page to PDF, with Chromium."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
         "--no-pdf-header-footer", "--generate-pdf-document-outline"]


def print_page(url: str, pdf: Path, complaint: str) -> None:
    """If it fails, the error has the complaint, and then what Chromium said."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        printed = Path(profile, "printed.pdf")
        flags = [*FLAGS, f"--user-data-dir={profile}", f"--print-to-pdf={printed}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        result = subprocess.run(["chromium", *flags, url], capture_output=True, text=True,
                                errors="replace")
        if not printed.exists():
            raise OSError(f"{complaint}\n{result.stderr.strip()}")
        shutil.move(printed, pdf)
