"""What `cmake --install` and the .deb put on a system."""

import gzip
import re
from pathlib import Path

import pytest

from memory_home import MEMORYCTL
from sandbox import Sandbox

BUILD = MEMORYCTL.parents[1]


@pytest.fixture
def prefix(sandbox: Sandbox) -> Path:
    folder = sandbox.root / "a prefix"
    sandbox.run("cmake", "--install", BUILD, "--prefix", folder)
    return folder


def test_the_installed_programs_need_nothing_of_the_build(sandbox: Sandbox, prefix: Path) -> None:
    for name in ("memory-os", "memoryctl"):
        libraries = sandbox.run("ldd", prefix / "bin" / name)
        assert "not found" not in libraries
        assert f"{BUILD}/" not in libraries
    memoryctl = prefix / "bin/memoryctl"
    sandbox.run(memoryctl, "config", "set", "embedding.provider", "none")
    turn = '{"session_id": "s", "user_message": "The heron nests in Tromsø", "assistant_response": "Noted."}'
    sandbox.run(memoryctl, "call", "post_llm_call", turn)
    assert "Tromsø" in sandbox.run(memoryctl, "recall", "Where does the heron nest?")
    assert f'ExecStart="{memoryctl}" serve' in (prefix / "share/systemd/user/memory-os.service").read_text()
    assert f'Exec="{prefix}/bin/memory-os"' in (prefix / "share/applications/memory-os.desktop").read_text()


def test_what_is_bundled_has_its_licence(prefix: Path) -> None:
    licences = prefix / "share/doc/memory-os/licenses"
    assert "Kevin Atkinson" in (licences / "scowl").read_text()
    assert "Redistribution and use" in (licences / "dtl").read_text()
    folders = {"libonnxruntime": "onnxruntime", "libKSyntaxHighlighting": "syntax-highlighting"}
    for library in prefix.glob("lib/memory-os/*.so.*"):
        assert any((licences / folders[library.name.partition(".")[0]]).iterdir())


def test_the_man_pages_have_every_command_and_option(sandbox: Sandbox, prefix: Path) -> None:
    def page(name: str) -> str:
        return gzip.decompress((prefix / f"share/man/man1/{name}.1.gz").read_bytes()).decode().replace("\\-", "-")

    commands = re.findall(r"^  ([a-z-]+) ", sandbox.run(MEMORYCTL, "--help").partition("Options:")[0], re.MULTILINE)
    sections = {section.split()[0]: section for section in page("memoryctl").split("\n.SS ")[1:]}
    assert "forget" in commands
    assert list(sections) == commands
    for command in commands:
        options = set(re.findall(r"^  (--[a-z-]+)", sandbox.run(MEMORYCTL, command, "--help"), re.MULTILINE))
        assert options - {"--home", "--help"} <= set(re.findall(r"\.B (--[a-z-]+)", sections[command]))
    assert ".B --demo" in page("memory-os")


@pytest.mark.skipif(not Path("/etc/debian_version").exists(), reason="a .deb is made on Debian")
def test_the_package_depends_on_what_it_does_not_hold(sandbox: Sandbox) -> None:
    sandbox.run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", sandbox.workdir)
    (package,) = sandbox.workdir.glob("memory-os_*.deb")
    depends = sandbox.run("dpkg-deb", "--field", package, "Depends").lower()
    contents = sandbox.run("dpkg-deb", "--contents", package).lower()
    for needed in (
        "libqt6widgets6",
        "libsqlite3-0",
        "libqt6network6",
        "libqt6sql6-sqlite",
        "libstemmer",
        "ca-certificates",
    ):
        assert needed in depends
    for either in ("onnxruntime", "syntaxhighlighting"):
        assert (either in depends) != (f"{either}.so" in contents)
    assert "./usr/share/applications/memory-os.desktop" in contents
    sandbox.run("dpkg-deb", "--extract", package, "root")
    unit = sandbox.workdir / "root/usr/share/systemd/user/memory-os.service"
    assert 'ExecStart="/usr/bin/memoryctl" serve' in unit.read_text()
