"""The algae data comes from a folder, or is downloaded once. A made-up file stands in for it."""

import hashlib
import os
import socket
from pathlib import Path

import pandas as pd
import platformdirs
import pytest

from rstyle import data, save
from rstyle.datasets import algae


@pytest.fixture
def stand_in(tmp_path):
    path = tmp_path / "algae.RData"
    save(algae=pd.DataFrame({"a1": [0.0, 1.4]}), file=path)
    return path


@pytest.fixture
def source(server, stand_in, tmp_path, monkeypatch):
    """The server in place of the public address, and an empty cache."""
    server.files["/algae.RData"] = stand_in.read_bytes()
    monkeypatch.delenv("RSTYLE_DATA", raising=False)
    monkeypatch.setattr(algae, "URL", f"{server.url}/algae.RData")
    monkeypatch.setattr(algae, "SHA256", hashlib.sha256(stand_in.read_bytes()).hexdigest())
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda name: tmp_path / "cache")
    return server


def test_it_is_downloaded_once_and_each_call_gives_a_copy(source):
    first = data("algae")
    first.iloc[0, 0] = 99
    assert data("algae").a1.tolist() == [0, 1.4]
    assert source.requests == ["/algae.RData"]


def test_a_damaged_cache_is_downloaded_again(source, tmp_path):
    data("algae")
    (tmp_path / "cache" / "algae.RData").write_bytes(b"damaged")
    assert data("algae").a1.tolist() == [0, 1.4]


def test_a_download_with_another_checksum_is_not_kept(source, tmp_path):
    source.files["/algae.RData"] = b"something else"
    with pytest.raises(ValueError, match="wrong checksum"):
        data("algae")
    assert not list(tmp_path.glob("cache/*"))


def test_offline_the_error_says_what_to_do(source, monkeypatch):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        monkeypatch.setattr(algae, "URL", f"http://127.0.0.1:{not_listening.getsockname()[1]}/a")
        with pytest.raises(ValueError, match=r"could not be downloaded.*save http.*RSTYLE_DATA"):
            data("algae")


def test_a_named_folder_is_used_instead(source, stand_in, monkeypatch):
    monkeypatch.setenv("RSTYLE_DATA", str(stand_in.parent))
    assert data("algae").a1.tolist() == [0, 1.4]
    stand_in.unlink()
    with pytest.raises(ValueError, match=r"RSTYLE_DATA is .* not a folder with algae.RData"):
        data("algae")
    assert not source.requests


@pytest.mark.algae
def test_the_real_file():
    content = Path(os.environ["RSTYLE_DATA"], "algae.RData").read_bytes()
    assert hashlib.sha256(content).hexdigest() == algae.SHA256
    frame = data("algae")
    assert frame.shape == (200, 18)
    assert frame.index.equals(pd.RangeIndex(1, 201))
    assert list(frame.speed.cat.categories) == ["high", "low", "medium"]
