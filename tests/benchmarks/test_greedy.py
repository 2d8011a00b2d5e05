from benchmarks.greedy.attacks import ATTACKS
from service.http.app import topics


def test_every_route_has_an_attack():
    routes = [route.handler.__name__ for topic in topics() for route in topic.routes]
    assert sorted(route for route, attacks in ATTACKS.items() if attacks) == sorted(routes)
