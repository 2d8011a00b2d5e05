import pytest

from events.endorsement import endorse, verify_endorsement
from events.notes import BadSignature, Signer

OLD, NEW, OTHER = (Signer.generate("example.org/words") for _ in range(3))
FOREIGN = Signer.generate("example.org/other")


def test_the_old_key_signs_both_keys():
    endorsement = endorse(OLD, NEW.verifier)
    assert endorsement == OLD.sign(f"vortejo key 1\n{OLD.verifier}\n{NEW.verifier}\n")
    verify_endorsement(endorsement, OLD.verifier, NEW.verifier)


@pytest.mark.parametrize(
    ("signer", "endorsed", "claimed", "cause"),
    [
        (OTHER, NEW, NEW, "not signed by"),
        (OLD, OTHER, NEW, "does not endorse"),
        (OLD, FOREIGN, FOREIGN, "another origin"),
    ],
)
def test_false_endorsements(signer, endorsed, claimed, cause):
    with pytest.raises(BadSignature, match=cause):
        verify_endorsement(endorse(signer, endorsed.verifier), OLD.verifier, claimed.verifier)
