"""`vortejo mail`: tries out the settings for mail."""

import asyncio

import click

from service.cli.options import option
from service.clock import system_clock
from service.errors import Unusable
from service.ids import new_id
from service.mail.addresses import BadAddress, clean_address
from service.mail.letters import as_bytes, trial_letter
from service.mail.relay import SMTP_FAILURES, Relay, read_relay


@click.group()
def command() -> None:
    """Try out the settings for mail."""


@command.command("test")
@click.argument("address")
@option("--smtp-url", metavar="URL", help="As for `serve`.")
@option("--mail-from", metavar="ADDRESS", help="As for `serve`.")
@option("--public-url", metavar="URL", help="As for `serve`.")
def send_test(address: str, smtp_url: str | None, mail_from: str | None, public_url: str | None) -> None:
    """Send a test mail to ADDRESS, at once. It needs no database."""
    relay = read_relay(smtp_url, mail_from, public_url)
    if relay is None:
        raise Unusable("Give --smtp-url, --mail-from and --public-url, as for `serve`.")
    try:
        to = clean_address(address)
        asyncio.run(_send(relay, to))
    except BadAddress as error:
        raise Unusable(str(error)) from None
    except SMTP_FAILURES as error:
        raise Unusable(f"The mail was not sent through {relay.smtp.host}: {str(error)!a}") from None
    click.echo(f"The mail server has accepted a test mail for {to}.")


async def _send(relay: Relay, to: str) -> None:
    message = as_bytes(relay, trial_letter(relay, to), new_id(), system_clock())
    async with relay.client() as smtp:
        await smtp.sendmail(relay.sender.addr_spec, [to], message)
