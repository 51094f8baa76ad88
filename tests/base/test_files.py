import errno
import os

import pytest

from referee.base.errors import RefereeError
from referee.base.files import (
    cache_folder,
    check_writable,
    data_folder,
    read_small_text,
    whole_file,
)
from tests.processes import ON_WINDOWS


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old.csv").write_text("old")
    return tmp_path / "old.csv"


def write(path, then_raise=None):
    with whole_file(path) as draft:
        draft.write_text("new")
        assert path.read_text() == "old"
        assert draft.suffix == path.suffix
        if then_raise:
            raise then_raise


def test_a_file_is_replaced_at_the_end_and_keeps_its_permissions(old):
    old.chmod(0o600)
    mode = old.stat().st_mode
    write(old)
    assert (old.read_text(), old.stat().st_mode, list(old.parent.iterdir())) == ("new", mode, [old])


def test_ctrl_c_or_a_full_disk_leaves_the_old_file(old):
    with pytest.raises(KeyboardInterrupt):
        write(old, KeyboardInterrupt())
    with pytest.raises(RefereeError, match=r"old\.csv: no space left"):
        write(old, OSError(errno.ENOSPC, "No space left on device"))
    assert (old.read_text(), list(old.parent.iterdir())) == ("old", [old])


def link(name, target):
    try:
        name.symlink_to(target)
    except OSError:
        pytest.skip("Windows allows links only to administrators and developers")


def test_a_rename_that_is_refused_for_a_moment_is_tried_again(old, monkeypatch):
    rename, refusals = os.replace, [PermissionError(13, "Access is denied")] * 2

    def scanned(*names):
        if refusals:
            raise refusals.pop()
        rename(*names)

    monkeypatch.setattr(os, "replace", scanned)
    write(old)
    assert (old.read_text(), refusals) == ("new", [])


def test_an_input_is_never_replaced_under_any_of_its_names(old, tmp_path):
    link(tmp_path / "soft", old)
    (tmp_path / "hard").hardlink_to(old)
    (tmp_path / "sub").mkdir()
    for name in ("old.csv", "soft", "hard", "sub/../old.csv"):
        with pytest.raises(RefereeError, match="would replace the file being read"):
            check_writable(tmp_path / name, [tmp_path / "gone", old])


def test_writing_to_a_link_keeps_the_link(old, tmp_path):
    link(tmp_path / "link.csv", old)
    write(tmp_path / "link.csv")
    assert (tmp_path / "link.csv").is_symlink()
    assert old.read_text() == "new"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("", "is a folder"), ("no/a", "no folder"), ("old.csv/a", "no folder"), ("a" * 300, "long")],
    ids=["folder", "missing folder", "file as folder", "long name"],
)
def test_a_place_that_cannot_be_written_is_refused_early(name, cause, old):
    if ON_WINDOWS and len(name) > 255:
        pytest.skip("Windows reports a name that is too long as one that is not there")
    with pytest.raises(RefereeError, match=cause):
        check_writable(old.parent / name)


def test_a_read_only_file_is_not_replaced(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # real permissions do not bind root
    with pytest.raises(RefereeError, match="read-only"):
        check_writable(old)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_is_read_however_it_was_saved(encoding, line_end, old):
    old.write_bytes(f"Zoë{line_end}Bo{line_end}".encode(encoding))
    assert read_small_text(old, "list", 100) == "Zoë\nBo\n"


def test_utf_8_is_never_taken_for_a_code_page_however_its_scripts_are_mixed(old):
    text = '# 中文测试，你好\n[players."Katrīna".nose]\n# ~~~ €€€ ###\n'
    old.write_text(text, encoding="utf-8")
    assert read_small_text(old, "list", 100) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"a" * 2001, "too large for a list: the limit is 2 kB"), (b"PK\3\4\0\0", "not plain text")],
    ids=["large", "binary"],
)
def test_what_is_not_a_small_text_is_refused(data, cause, old):
    old.write_bytes(data)
    with pytest.raises(RefereeError, match=rf"old\.csv is {cause}"):
        read_small_text(old, "list", 2000)


def test_referee_home_moves_every_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path))
    assert (data_folder(), cache_folder()) == (tmp_path / "data", tmp_path / "cache")
    monkeypatch.delenv("REFEREE_HOME")
    assert "referee" in data_folder().parts
    assert tmp_path not in cache_folder().parents
