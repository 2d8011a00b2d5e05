import pytest
from aiosmtpd.smtp import AuthResult

from service.errors import Unusable
from service.mail.addresses import BadAddress, clean_address
from service.mail.relay import read_relay
from tests.support.api import PASSWORD
from tests.support.commands import run_beside
from tests.support.mail import PUBLIC_URL, post_office

GOOD = {"smtp_url": "smtp://mail.example", "mail_from": "club@example.org", "public_url": PUBLIC_URL}


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" Ana@Example.ORG\n", "Ana@example.org"),
        ("Ana Ĉ <ana+club@example.org>", "ana+club@example.org"),
        ("mailto:o'neil@example.org", "o'neil@example.org"),
        ("ana@bücher.example", "ana@xn--bcher-kva.example"),
    ],
)
def test_an_address_is_read_as_people_paste_it(typed, address):
    assert clean_address(typed) == address


@pytest.mark.parametrize(
    "typed",
    [
        *("", "ana", "ana@", "@example.org", "ana@example..org", "ĉ@example.org", "a" * 65 + "@example.org"),
        *("a@example.org, b@example.org", "a@example.org\r\nBcc: b@example.org", "a\n@example.org"),
        *(
            "a@example.org\nb",
            "a@exa\tmple.org",
            "=?utf-8?q?b=0A?=@example.org",
            "a@[::1]",
            "a@example.org:25",
        ),
    ],
)
def test_anything_but_one_plain_address_is_refused(typed):
    with pytest.raises(BadAddress):
        clean_address(typed)


@pytest.mark.parametrize(
    ("setting", "value", "cause"),
    [
        ("smtp_url", None, "--mail-from needs --smtp-url"),
        ("mail_from", None, "needs --mail-from"),
        ("public_url", None, "needs --public-url"),
        ("smtp_url", "mail.example:25", "--smtp-url must be"),
        ("smtp_url", "smtp://me:secret/1@mail.example", "%2F"),
        ("smtp_url", "smtp://me@mail.example", "USER:PASSWORD"),
        ("smtp_url", "smtp://me:secret@mail.example?tls=1", "starttls=on"),
        ("smtp_url", "smtp://[]@", "--smtp-url must be"),
        ("public_url", "example.org", "--public-url is"),
        ("public_url", "https://example.org/?a", "--public-url is"),
        ("public_url", "https://example.org/a\nb", "--public-url is"),
        ("mail_from", "Club", "--mail-from is"),
        ("mail_from", "Club\nBcc: x <club@example.org>", "--mail-from is"),
    ],
)
def test_a_bad_setting_names_its_cause_and_no_password(setting, value, cause):
    with pytest.raises(Unusable, match=cause) as error:
        read_relay(**{**GOOD, setting: value})
    assert "secret" not in str(error.value)


def test_a_password_is_sent_in_the_clear_only_on_this_machine_or_on_request():
    urls = "mail.example", "a:b@mail.example", "a:b@localhost", "a:b@mail.example?starttls=off"
    relays = [read_relay(**{**GOOD, "smtp_url": f"smtp://{url}"}) for url in urls]
    assert [relay.start_tls for relay in relays] == [None, True, False, False]


async def test_a_server_starts_with_all_of_the_settings_or_none(start_server):
    with pytest.raises(Unusable, match="needs --mail-from"):
        await start_server(smtp_url="smtp://127.0.0.1")
    ana = await (await start_server()).sign_up("Ana")
    answer = await ana.send("POST", "/me/mail", {"address": "ana@example.org", "password": PASSWORD})
    assert answer.refusal == (409, "no_mail")


async def test_the_test_mail_signs_in_and_says_why_it_fails():
    def sign_in(server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login, given.password) == (b"me@club", b"a/b"), handled=False)

    async def send(user):
        url = office.url.replace("//", f"//{user}@")
        settings = "--smtp-url", url, "--mail-from", "club@example.org", "--public-url", PUBLIC_URL
        return await run_beside("mail", "test", "ana@example.org", *settings)

    async with post_office() as office:
        down = await send("me%40club:a%2Fb")
        await office.open(authenticator=sign_in, auth_require_tls=False)
        wrong, right = await send("me:guess"), await send("me%40club:a%2Fb")
    assert (down.exit_code, wrong.exit_code, right.exit_code) == (2, 2, 0)
    assert "Error connecting" in down.output
    assert "535" in wrong.output
    assert [envelope.rcpt_tos for envelope in office.received] == [["ana@example.org"]]
