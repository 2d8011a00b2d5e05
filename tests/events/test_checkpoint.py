from base64 import b64decode

import pytest

from events.checkpoint import Checkpoint
from events.notes import MalformedNote

# The example in c2sp.org/tlog-checkpoint.
ROOT = "CsUYapGGPo4dkMgIAUqom/Xajj7h2fB2MPA3j2jxq2I="
TEXT = f"example.com/behind-the-sofa\n20852163\n{ROOT}\n"


def test_the_published_checkpoint():
    checkpoint = Checkpoint("example.com/behind-the-sofa", 20852163, b64decode(ROOT))
    assert (Checkpoint.parse(TEXT), str(checkpoint)) == (checkpoint, TEXT)


@pytest.mark.parametrize("text", [TEXT + "one\ntwo words\n", TEXT.replace("20852163", "0")])
def test_extension_lines_and_an_empty_tree_come_back(text):
    assert str(Checkpoint.parse(text)) == text


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("example.com/behind-the-sofa", ""),
        *[("20852163", size) for size in ["01", "-1", "+1", "1_0", "١", " 1", str(2**64)]],
        *[(ROOT, root) for root in [ROOT[4:], ROOT[:-1], ROOT + "\n"]],
        (ROOT + "\n", ROOT),
        (ROOT + "\n", ""),
    ],
)
def test_malformed_checkpoints(old, new):
    with pytest.raises(MalformedNote):
        Checkpoint.parse(TEXT.replace(old, new))
