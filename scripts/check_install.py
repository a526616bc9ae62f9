"""Installs the project outside the checkout, from a wheel, an sdist and a git URL, and tries it.

It also checks that the sdist holds every file of the repository.
"""

import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from tests.support.terminal import Terminal  # noqa: E402

FELT = "0b612c"
IMPORT_EVERYTHING = """
import cardgames, importlib, pkgutil
for module in pkgutil.walk_packages(cardgames.__path__, "cardgames."):
    importlib.import_module(module.name)
"""
HEARTS_ADVICE = "import cardgames; cardgames.new_game('hearts').advice(1)"  # It reads a data file.


def run(*command: object, cwd: Path) -> None:
    subprocess.run([str(part) for part in command], cwd=cwd, check=True, stdout=subprocess.DEVNULL)


def play(venv: Path) -> None:
    run(venv / "bin/python", "-c", IMPORT_EVERYTHING, cwd=venv)
    run(venv / "bin/python", "-c", HEARTS_ADVICE, cwd=venv)
    # 20 against 19, on which the computer sticks whatever stick point it has picked.
    command = [str(venv / "bin/cardgames"), "blackjack", "--cards", "TC 9D TH TS"]
    with Terminal(command, home=venv / "home") as terminal:
        terminal.wait_for("Your turn")
        if terminal.screen.buffer[7][0].bg != FELT:
            sys.exit("The installed app runs without its styles.")
        terminal.press("s")
        terminal.wait_for("You win")


def fetch_page(venv: Path) -> None:
    command = [str(venv / "bin/cardgames"), "serve", "--headless", "--port", "0"]
    directly = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with Terminal(command, home=venv / "home") as terminal:
        site = terminal.wait_for(r"open: (http://\S+/)\w{6}")[1]
        for file in (ROOT / "cardgames/net/server/static").iterdir():
            with directly.open(site + file.name) as answer:
                if answer.read() != file.read_bytes():
                    sys.exit(f"The installed server has another {file.name}. Is it committed?")


def check_sdist(sdist: Path) -> None:
    listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, encoding="utf-8")
    wanted = {name for name in listed.split("\0") if (ROOT / name).is_file()}
    with tarfile.open(sdist) as archive:
        shipped = {name.partition("/")[2] for name in archive.getnames()}
    if missing := sorted(wanted - shipped):
        sys.exit(f"The sdist lacks these; see MANIFEST.in: {', '.join(missing)}")
    print(f"The sdist holds all {len(wanted)} files.")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        away = Path(folder)
        venv = away / "venv"
        run(sys.executable, "-m", "build", "--outdir", away, ROOT, cwd=away)
        check_sdist(sdist := next(away.glob("*.tar.gz")))
        run(sys.executable, "-m", "venv", venv, cwd=away)
        pip, pins = venv / "bin/pip", ROOT / "requirements/play.txt"
        sources = {
            "wheel": next(away.glob("*.whl")),
            "sdist": sdist,
            "git URL": f"git+{ROOT.as_uri()}",
        }
        for name, source in sources.items():
            run(pip, "install", "--constraint", pins, source, cwd=away)
            play(venv)
            fetch_page(venv)
            print(f"The {name} installs, plays and serves the page.")
            run(pip, "uninstall", "--yes", "cardgames", cwd=away)


if __name__ == "__main__":
    main()
