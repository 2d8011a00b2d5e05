"""No feature can be left out of a server, or hide another's part of an export."""

import pytest
from msgspec import Struct

from service.accounts.feature import Accounts
from service.app import FEATURES
from service.feature import Feature
from service.http.app import topics
from service.personal_data import PersonalData, export_shape


def test_every_feature_that_a_route_can_reach_is_listed():
    topics()
    defined = {kind for kind in Feature.__subclasses__() if kind.__module__.startswith("service.")}
    assert defined == {*FEATURES, PersonalData}


def test_two_features_cannot_export_under_one_name():
    class Twin(Struct):
        tokens: int

    class Second(Feature):
        export_type = Twin

    with pytest.raises(TypeError, match="tokens"):
        export_shape([Accounts, Second])
