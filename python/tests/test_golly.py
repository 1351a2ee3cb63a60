"""Golly's functions. The values are those that its manual gives, or that follow from it."""

import gzip
from pathlib import Path

import pytest

import petri_life as petri
from petri_life import golly as g
from petri_life.golly._front import Front
from petri_life.golly._world import world

GLIDER = [1, 0, 2, 1, 0, 2, 1, 2, 2, 2]


@pytest.fixture(autouse=True)
def fresh_world():
    world.restart(Front())


def everything():
    return g.getcells(g.getrect())


def test_a_list_of_odd_length_has_states():
    assert g.parse("bo$2bo$3o!") == g.parse(".*\n..*\n***") == GLIDER
    assert g.parse("A.pB!") == [0, 0, 1, 2, 0, 26, 0]
    assert g.parse("2o!", 5, 5, 0, -1, 1, 0) == [5, 5, 5, 6]
    assert g.join([1, 2], [0]) == [1, 2, 1]
    assert g.join([], [0]) == []
    assert g.transform([1, 2, 3], 10, 20) == [11, 22, 3]
    assert g.evolve(GLIDER, 4) == g.transform(GLIDER, 1, 1)


@pytest.mark.parametrize(
    ("mode", "row"),
    [
        ("or", [1, 2, 3]),
        ("copy", [1, 0, 3]),
        ("xor", [0, 2, 3]),
        ("and", [1, 0, 0]),
        ("not", [5, 6, 3]),
    ],
)
def test_cells_are_put_in_each_mode(mode, row):
    g.setrule("LifeHistory")
    g.putcells([0, 0, 1, 1, 0, 2, 0])
    g.putcells([0, 0, 1, 1, 0, 0, 2, 0, 3], 0, 0, 1, 0, 0, 1, mode)
    assert [g.getcell(x, 0) for x in range(3)] == row


def test_running_counts_generations_and_can_be_reset():
    g.putcells(GLIDER)
    g.setbase(10)
    g.setstep(3)
    g.step()
    assert (g.getgen(","), g.getrect(), g.getpop()) == ("1,000", [250, 250, 3, 3], "5")
    g.setgen("+1,000")
    assert g.getgen() == "2000"
    g.reset()
    assert (g.getgen(), everything()) == ("0", GLIDER)


def test_a_hash_does_not_depend_on_the_place():
    g.setcell(7, 9, 1)
    assert g.hash([5, 8, 9, 9]) % 2**32 == ((31415962 * 1000003 ^ 1) * 1000003 ^ 2) % 2**32
    g.putcells(GLIDER, 100, 0)
    g.putcells(GLIDER, -100, 50)
    assert g.hash([100, 0, 3, 3]) == g.hash([-100, 50, 3, 3])


def test_a_selection_turns_about_its_middle_even_beside_the_edge_of_a_grid():
    g.setrule("B3/S23:T10,10")
    g.putcells([2, 3, 3, 3, 4, 3, 4, 4])
    g.select([2, 2, 3, 3])
    g.rotate(0)
    assert everything() == [3, 2, 3, 3, 2, 4, 3, 4]
    g.flip(1)
    g.shrink()
    assert (everything(), g.getselrect()) == ([2, 2, 3, 2, 3, 3, 3, 4], [2, 2, 2, 3])
    g.randfill(100)
    assert (g.getpop(), g.getwidth()) == ("6", 10)


def test_a_part_advances_alone():
    g.putcells(g.parse("3o7b3o!"))
    g.select([-1, -1, 5, 3])
    g.advance(0, 1)
    assert (everything(), g.getgen()) == ([1, -1, 1, 0, 10, 0, 11, 0, 12, 0, 1, 1], "0")


@pytest.mark.parametrize("rule", ["B3/S23", "B3/S23:T30,30", "LifeHistory:P31,31"])
def test_the_clipboard_keeps_empty_borders(rule):
    g.setrule(rule)
    g.putcells(GLIDER)
    before = everything()
    g.select([-2, -1, 7, 6])
    g.cut()
    assert g.empty() and g.getclip()[:4] == [7, 6, 3, 1]
    g.setcell(-2, -1, 1)
    g.paste(-2, -1, "copy")
    assert everything() == before


def test_another_rule_keeps_the_numbers_of_states():
    g.setrule("LifeHistory")
    g.putcells([0, 0, 2, 50, 0, 5, 0])
    g.setrule("/2/4")
    assert (everything(), g.getalgo()) == ([0, 0, 2, 50, 0, 3, 0], "Generations")
    g.setrule("b3s23:P10,10")
    assert (everything(), g.getrule()) == ([0, 0], "B3/S23:P10,10")


def test_a_script_can_write_a_rule_and_rewrite_it():
    g.setcell(0, 0, 1)
    for next_state in (2, 1):
        table = f"n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n{3 - next_state},0,0,0,0,{next_state}"
        Path(g.getdir("rules") + "Mine.rule").write_text(f"@RULE Mine\n@TABLE\n{table}\n")
        g.setrule("Mine")
        g.run(1)
        assert g.getcell(0, 0) == next_state


def test_clones_share_cells_and_duplicates_do_not():
    g.setname("first")
    assert (g.clone(), g.duplicate(), g.addlayer()) == (1, 2, 3)
    g.setlayer(1)
    g.setcell(0, 0, 1)
    g.movelayer(0, 3)
    assert (g.getlayer(), g.getname(), g.getpop()) == (3, "first", "1")
    g.dellayer()
    g.setlayer(1)
    assert (g.numlayers(), g.empty()) == (3, True)


def test_files_are_saved_in_the_format_that_is_named():
    g.putcells(GLIDER, 5, 5)
    g.save("any.name", "mc.gz")
    assert gzip.decompress(Path("any.name").read_bytes()).startswith(b"[M2]")
    assert g.load("any.name") == GLIDER
    g.store(GLIDER, "stored", "A remark")
    g.open("stored")
    assert (everything(), g.getname(), g.getinfo()) == (GLIDER, "stored", "#C A remark\n")


def test_the_view_and_options_are_remembered():
    g.putcells([0, 0, 5000, 0])
    assert not g.visrect(g.getrect())
    g.fit()
    assert (g.visrect(g.getrect()), g.getmag(), g.getpos(",")) == (True, -3, ("2,500", "0"))
    assert (g.setoption("showgrid", False), g.getoption("showgrid")) == (1, 0)
    g.setcolors([1, 2, 3, 4])
    assert (g.getcolors(1), g.getcolor("livecells0")) == ([1, 2, 3, 4], (2, 3, 4))


@pytest.mark.parametrize(
    ("work", "cause"),
    [
        (lambda: g.overlay("create 1 1"), "overlay"),
        (g.sound, "sound"),
        (lambda: g.geturl("a", "b"), "geturl"),
        (lambda: g.setcell(0, 0, 2), "state 2"),
        (lambda: g.clear(0), "no selection"),
        (lambda: g.select([0, 0, 0, 1]), "greater than 0"),
        (lambda: g.parse("99999999999o!"), "at most"),
        (lambda: g.setrule("B9"), "B9"),
        (g.dellayer, "only layer"),
    ],
)
def test_a_refusal_names_its_cause(work, cause):
    with pytest.raises(petri.Error, match=cause):
        work()
