"""What each answer of a real SMTP server is taken to mean."""

import asyncio

import pytest

from service.mail.failures import Failure, failure_of, summary_of
from service.mail.relay import SMTP_FAILURES, read_relay
from tests.support.mail import ANA, post_office

ANSWERS = {
    Failure.DEAD_MAILBOX: [
        ("RCPT", "550 5.1.1 Recipient address rejected: User unknown in relay recipient table"),
        ("RCPT", "550-5.1.1 No such account.\r\n550 5.1.1 Check the spelling."),
        ("RCPT", "550 5.1.2 No such domain"),
        ("RCPT", "501 5.1.3 Bad syntax"),
        ("RCPT", "556 5.1.10 Null MX"),
        ("RCPT", "550 5.2.1 Disabled"),
        ("RCPT", "550 #5.1.0 Address rejected"),
        ("RCPT", "550 Requested action not taken: mailbox unavailable"),
        ("RCPT", "550 <spam.sender@example.org>: no such user"),
        ("RCPT", "551 User not local"),
        ("RCPT", "553 Mailbox name not allowed"),
        ("DATA", "550 5.1.1 User unknown"),
    ],
    Failure.MESSAGE_REFUSED: [
        ("MAIL", "552 5.3.4 Too big"),
        ("MAIL", "552 Too big"),
        ("RCPT", "552 5.2.3 Too long for this mailbox"),
        ("DATA", "554 Transaction failed"),
        ("DATA", "554 5.6.0 Bad content"),
        ("DATA", "554 5.7.1 Rejected as spam"),
        ("DATA", "550 No"),
        ("DATA", "552 Too big"),
        ("DATA", "552 Message size exceeds the limit"),
    ],
    Failure.RELAY: [
        ("MAIL", "550 5.1.1 User unknown"),
        ("MAIL", "553 Mailbox name not allowed"),
        ("MAIL", "530 5.7.0 Authentication required"),
        ("RCPT", "553 5.7.1 Sender address rejected"),
        ("RCPT", "554 5.7.1 Relay access denied"),
        ("RCPT", "550 5.7.1 Recipient address rejected"),
        ("RCPT", "553 5.1.8 Domain of address does not exist"),
        ("RCPT", "550 5.1.0 Sender address rejected: User unknown"),
        ("RCPT", "553 Sender address rejected"),
        ("RCPT", "550 relay not permitted"),
        ("RCPT", "550 5.1.1.9 is in a list"),
        ("RCPT", "550 Your IP address is refused"),
        ("RCPT", "550 Administrative prohibition"),
        ("RCPT", "550"),
        ("RCPT", "503 Bad sequence for this recipient"),
        ("DATA", "550 5.7.26 Unauthenticated mail is not accepted"),
        ("RCPT", "550 5.1.1 Sender unknown"),
        ("DATA", "554 5.1.8 No such domain"),
        ("DATA", "554 5.7.1 Sender address rejected"),
        ("DATA", "554 Message rejected: the address is not verified"),
        ("DATA", "554 5.2.252 SendAsDenied"),
        ("DATA", "550 5.7.1 Refused by the domain's DMARC policy"),
        ("DATA", "530 Authentication required"),
        ("DATA", "503 5.5.1 Bad sequence"),
        ("DATA", "Not SMTP"),
    ],
    Failure.PASSING: [
        ("MAIL", "451 4.3.0 Try later"),
        ("MAIL", "421 Closing"),
        ("RCPT", "450 4.1.1 User unknown"),
        ("RCPT", "450 5.1.1 User unknown"),
        ("RCPT", "550 4.2.1 Mailbox busy"),
        ("RCPT", "552 5.2.2 Mailbox full"),
        ("RCPT", "552 Too many recipients"),
        ("RCPT", "550 Mailbox is full"),
        ("RCPT", "550 User over quota"),
        ("RCPT", "550 Your account has been suspended"),
        ("RCPT", "550 User has exceeded its 24-hour sending limit"),
        ("DATA", "554 Sending paused for this account"),
        ("DATA", "550 5.7.1 Daily relay limit exceeded"),
        ("DATA", "451 4.7.1 Greylisted"),
        ("DATA", "550 5.4.5 Daily quota exceeded"),
    ],
}


async def error_from(office):
    with pytest.raises(SMTP_FAILURES) as raised:
        async with read_relay(**office.settings).client() as smtp:
            await smtp.sendmail("club@example.org", [ANA], b"Hello")
    return raised.value


@pytest.mark.parametrize(
    ("stage", "answer", "failure"), [(*case, failure) for failure in ANSWERS for case in ANSWERS[failure]]
)
async def test_an_answer_is_sorted_by_its_stage_and_codes(stage, answer, failure):
    async with post_office() as office:
        office.sender_answers = [answer] if stage == "MAIL" else []
        office.refused = {ANA: answer} if stage == "RCPT" else {}
        office.data_answers = [answer] if stage == "DATA" else []
        await office.open()
        assert failure_of(await error_from(office)) == failure


@pytest.mark.parametrize(
    ("greeting", "failure"),
    [
        (b"554 5.1.1 No service\r\n", Failure.RELAY),
        (b"+OK POP3\r\n", Failure.RELAY),
        (b"421 Too busy\r\n", Failure.PASSING),
        (b"", Failure.PASSING),
    ],
)
async def test_no_greeting_gives_a_mail_up(greeting, failure):
    def greet(reader, writer):
        writer.write(greeting)
        writer.close()

    async with post_office() as office, await asyncio.start_server(greet, sock=office.port):
        assert failure_of(await error_from(office)) == failure


async def test_a_summary_has_the_stage_and_codes_and_no_address():
    async with post_office() as office:
        down = await error_from(office)
        office.refused = {ANA: f"550 5.1.1 <{ANA}> is unknown"}
        await office.open()
        refused = await error_from(office)
    assert (failure_of(down), summary_of(down)) == (Failure.PASSING, "SMTPConnectError")
    assert summary_of(refused) == "SMTPRecipientRefused 550 5.1.1"
