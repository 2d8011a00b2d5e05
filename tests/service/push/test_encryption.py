import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from service.push.encryption import BadPushKeys, Recipient, encrypt
from tests.support.push import decoded, encoded

# RFC 8291, section 5.
BROWSER_KEY = "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4"
SECRET = "BTBZMqHH6r4Tts7J_aSIgg"


def test_the_example_of_rfc_8291_comes_out_to_the_byte():
    number = int.from_bytes(decoded("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw"))
    body = encrypt(
        b"When I grow up, I want to be a watermelon",
        Recipient.parse(BROWSER_KEY, SECRET),
        ec.derive_private_key(number, ec.SECP256R1()),
        decoded("DGv6ra1nlYgDCS1FRnbzlw"),
    )
    assert encoded(body) == (
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27ml"
        "mlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPT"
        "pK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
    )


def test_keys_may_come_in_plain_base64():
    plain = BROWSER_KEY.replace("-", "+").replace("_", "/") + "="
    assert Recipient.parse(plain, SECRET + "==") == Recipient(decoded(BROWSER_KEY), decoded(SECRET))


@pytest.mark.parametrize(
    ("key", "secret"),
    [
        ("", SECRET),
        (BROWSER_KEY.replace("CV", "CW"), SECRET),  # off the curve
        ("AA", SECRET),  # the point at infinity
        (BROWSER_KEY, SECRET[:-2]),
        (BROWSER_KEY, "ĉ" * 22),
        (BROWSER_KEY, SECRET + "\n"),
    ],
)
def test_keys_that_cannot_be_used_are_refused(key, secret):
    with pytest.raises(BadPushKeys):
        Recipient.parse(key, secret)
