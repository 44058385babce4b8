import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import beta

from hotwash import HotwashError, Loadout, Weapon, compare_loadouts, engagement, rank_loadouts, success_probability

CHANCES = st.sampled_from([0, 1, 0.25, 0.6, 0.9])
SALVOS, VOLLEYS = st.integers(1, 3), st.none() | st.integers(0, 4)
WEAPONS = st.builds(Weapon, st.integers(1, 2), CHANCES, st.sampled_from([1, 0.8]))
LOADOUTS = st.builds(Loadout, st.lists(WEAPONS, min_size=1, max_size=2), st.integers(1, 2), SALVOS, VOLLEYS)


def fly(kills, targets, salvo, volleys):
    """The survivors of each row of `kills[draw, missile]`, dealing one missile at a time."""
    found = []
    for row in kills:
        alive, fired = targets, 0
        for _ in range(len(row) if volleys is None else volleys):
            volley = row[fired : fired + salvo * alive]
            fired += len(volley)
            alive -= len({place % alive for place, kill in enumerate(volley) if kill})
        found.append(alive)
    return found


def brute(p, targets, salvo, volleys):
    kills = (np.arange(2 ** len(p))[:, None] >> np.arange(len(p)) & 1).astype(bool)
    weights = np.where(kills, p, 1 - np.array(p)).prod(axis=1)
    return np.bincount(fly(kills.tolist(), targets, salvo, volleys), weights, targets + 1)


def order(loadout, aircraft):
    return [w.p_kill * w.p_intercept for w in loadout.weapons for _ in range(w.count * aircraft)]


@pytest.mark.parametrize(
    ("salvo", "volleys", "leakers"),
    [
        (1, None, [0.980858, 0.014246, 0.003957]),
        (1, 2, [0.351298, 0.401483, 0.191183]),
        (2, None, [0.892984, 0.086507, 0.017731]),
        (2, 2, [0.839024, 0.140467, 0.017731]),
    ],
)
def test_known_values(salvo, volleys, leakers):
    assert engagement(16, 6, 0.6, salvo=salvo, volleys=volleys).leakers[:3] == pytest.approx(leakers, abs=5e-7)


def test_a_mix_fires_in_order():
    found = engagement(12, 4, [0.6] * 8 + [0.85] * 4, salvo=2, volleys=2)
    assert found.p_success == pytest.approx(0.982286726656, abs=1e-12)


@given(st.lists(CHANCES, max_size=8), st.integers(0, 5), SALVOS, VOLLEYS)
def test_brute_force(p, targets, salvo, volleys):
    found = engagement(len(p), targets, p, 0.9, salvo, volleys)
    assert found.leakers == pytest.approx(brute([each * 0.9 for each in p], targets, salvo, volleys), rel=1e-9, abs=0)


def test_uncertain_p_kill_against_monte_carlo():
    random, draws = np.random.default_rng(1), 40_000
    p = np.repeat([random.beta(3, 2, draws), random.beta(8, 2, draws)], [8, 4], axis=0).T
    kills = random.random(p.shape) < p * 0.9
    loadout = Loadout([Weapon(8, beta(3, 2), 0.9), Weapon(4, beta(8, 2), 0.9)], salvo=2, volleys=2)
    found = engagement(12, 4, [beta(3, 2)] * 8 + [beta(8, 2)] * 4, 0.9, salvo=2, volleys=2)
    leakers, bad = np.array(fly(kills.tolist(), 4, 2, 2)), ~kills[:, :2].any(axis=1)
    assert found.leakers == pytest.approx(np.bincount(leakers) / draws, abs=0.006)
    assert loadout.against(4).leakers == pytest.approx(found.leakers)
    assert loadout.success_by_raid(5)[4] == pytest.approx(found.p_success)
    assert loadout.success_by_missiles(4, 15)[12] == pytest.approx(found.p_success)
    start = loadout.after_misses(4, 2)
    assert (start.chance, start.p_success) == pytest.approx((bad.mean(), (leakers[bad] == 0).mean()), abs=0.012)


@pytest.mark.parametrize("case", [(16, 6, 0.6, 0.8), (16, 6, beta(6, 4)), (20, 20, 0.1), (1000, 200, 0.2), (3, 5, 1)])
def test_the_defaults_are_the_best_case(case):
    assert engagement(*case).p_success == pytest.approx(success_probability(*case), rel=1e-12, abs=0)


@pytest.mark.parametrize("salvo", [1, 2])
def test_only_the_certain_and_the_impossible_are_exact(salvo):
    assert engagement(4, 2, 1, salvo=salvo).leakers == (1, 0, 0)
    assert engagement(4, 2, 0, salvo=salvo).leakers == engagement(0, 2, 0.5, salvo=salvo).leakers == (0, 0, 1)
    assert engagement(4, 0, 0.5, salvo=salvo).leakers == (1,)
    assert engagement(400, 1, 0.99, salvo=salvo).p_success < 1


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: engagement(4, 2, 0.5, salvo=0), "salvo must be"),
        (lambda: engagement(4, 2, 0.5, volleys=1.5), "volleys must be"),
        (lambda: engagement(1000, 200, 0.5, salvo=2), "too large"),
        (lambda: Loadout([Weapon(100, 0.5)], aircraft=3), "not 300"),
        (lambda: compare_loadouts([], 4), "at least one"),
    ],
)
def test_refusals(call, reason):
    with pytest.raises(HotwashError, match=reason):
        call()


@given(LOADOUTS, st.integers(1, 4), st.sampled_from([0.5, 0.9, 1]))
def test_a_loadouts_curves_agree_with_single_engagements(loadout, targets, sure):
    def success(p, targets):
        return engagement(len(p), targets, p, 1, loadout.salvo, loadout.volleys).p_success

    p = order(loadout, loadout.aircraft)
    by_raid = [success(p, size) for size in range(10)]
    by_missiles = [success((p + order(loadout, 1) * 14)[:count], targets) for count in range(15)]
    for found, right in (
        (loadout.success_by_raid(9), by_raid),
        (loadout.success_by_missiles(targets, 14), by_missiles),
    ):
        assert found == pytest.approx(right, rel=1e-9, abs=0)
        assert (found == 1).tolist() == [each == 1 for each in right]
    floor = sure if sure == 1 else sure - 1e-12
    assert loadout.largest_raid(sure) == next(size for size, each in enumerate(by_raid) if each < floor) - 1
    needed = next((count for count, each in enumerate(by_missiles) if each >= floor), 15)
    assert min(loadout.missiles_needed(targets, sure) or 15, 15) == needed
    if (left := loadout.after_misses(targets, 1).p_success) is not None:
        assert left == pytest.approx(success([0, *p[1:]], targets))


def test_breaking_even():
    loadouts = [Loadout([Weapon(16, 0.6)]), Loadout([Weapon(10, 0.7)], salvo=2), Loadout([Weapon(3, 0.9)])]
    first, second, third = compare_loadouts(loadouts, 4)
    assert first.break_even == pytest.approx(0.6, abs=1e-6)
    assert engagement(10, 4, second.break_even, salvo=2).p_success == pytest.approx(first.p_success, abs=1e-7)
    assert third.break_even is None
    assert loadouts[0].break_even(4, 1) == 1


def test_a_ranking_survives_only_if_no_pair_swaps():
    many, fewer, better = (Loadout([Weapon(*weapon)]) for weapon in [(16, 0.5), (12, 0.5), (8, 0.8)])
    held = rank_loadouts([fewer, many], 6)
    assert (held.survives, held.leads) == (True, [(1, -0.3, 0.3)])
    swapped = rank_loadouts([many, better], 6, [-0.3, 0, 0.2])
    assert not swapped.survives
    assert swapped.p_success[1] == pytest.approx([success_probability(8, 6, p) for p in (0.5, 0.8, 1)])
