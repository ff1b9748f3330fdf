import pytest

from tablelog.server.cli import addresses
from tablelog.server.cli.doctor import doctor
from tablelog.server.cli.serve import serve
from tablelog.server.errors import SetupError


@pytest.mark.parametrize("command", [serve, doctor])
@pytest.mark.parametrize(
    ("flag", "given", "told"),
    [
        ("host", "no..name", "no..name"),
        ("public_url", "table.example.org", "whole address"),
        ("public_url", "http://[", "whole address"),
        ("public_url", "https://example.org:port", "whole address"),
        ("public_url", "https://example.org/table", "root of an address"),
        ("trusted_proxies", "127.0.0.1,localhost", '"localhost"'),
        ("trusted_proxies", "10.0.0.1/8", '"10.0.0.1/8"'),
        ("allow_origins", "example.org", '"example.org"'),
        ("allow_origins", "https://a.test/overlay.html", "such as https://a.test."),
    ],
)
def test_an_address_that_could_never_work_is_refused_by_name(command, flag, given, told, tmp_path, monkeypatch):
    monkeypatch.setattr("tablelog.server.cli.serve.configure_logs", lambda: None)
    (tmp_path / "file").touch()  # no server can start there, should the flag pass
    with pytest.raises(SetupError, match=f"--{flag.replace('_', '-')}") as refused:
        command(port=0, data_dir=tmp_path / "file", **{flag: given})
    assert told in str(refused.value)


def test_addresses_are_written_as_a_browser_or_a_proxy_sends_them():
    assert addresses.origins(" HTTPS://A.test:443/, http://[::1]:8080,null,") == (
        "https://a.test",
        "http://[::1]:8080",
        "null",
    )
    assert addresses.public_address("http://192.168.1.20:8480/") == "http://192.168.1.20:8480"
    assert addresses.proxies("127.0.0.1, ::1, 10.0.0.0/8,") == "127.0.0.1,::1,10.0.0.0/8"
    assert (addresses.proxies("*"), addresses.origins("*")) == ("*", ("*",))
