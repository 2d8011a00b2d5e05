from games.crossword.vortludo import CLUSTERS, GRID, STARS, VORTLUDO
from games.deal import NO_ENTROPY, Dice
from projections.verify.clusters import clusters_of, objection

LAYOUTS = [VORTLUDO.lay_out(Dice(NO_ENTROPY, [], str(seed))) for seed in range(100)]
FOUND = clusters_of(VORTLUDO.profile.board, GRID, LAYOUTS[0])


def test_the_colours_give_the_clusters_of_the_rules():
    assert {cluster.squares for cluster in FOUND} == set(map(frozenset, CLUSTERS))
    assert [cluster.bonus for cluster in FOUND if "A1" in cluster.squares] == ["letter3"]


def test_no_real_layout_meets_an_objection():
    assert {objection(FOUND, STARS, layout, GRID.position) for layout in LAYOUTS} == {None}


def test_a_covered_cluster_must_have_shown_its_bonus():
    assert objection(FOUND, STARS, {}, {"A1", "B1", "A2"}) is None
    assert "cluster of A1 is covered" in objection(FOUND, STARS, {}, {"A1", "B1", "A2", "B2"})
