import copy
import doctest
import itertools
import multiprocessing
import os
import pickle
import random
import signal
import threading
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import petri_life as petri

GLIDER = petri.Board("bo$2bo$3o!")
BLOCK = petri.Board("2o$2o!")
TABLE = """@RULE Fade
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:none
1,0,0,0,0,2
"""


def naive_step(cells):
    around = Counter((x + i, y + j) for x, y in cells for i in (-1, 0, 1) for j in (-1, 0, 1))
    return {cell for cell, count in around.items() if count == 3 or (count == 4 and cell in cells)}


def test_the_kept_engine_agrees_with_a_naive_stepper_whatever_it_ran_before():
    chance = random.Random(1)
    for seed in range(30):
        board = petri.soup(12, 12, seed=seed).move(chance.randrange(-(2**90), 2**90), -seed)
        cells = {(x, y) for x, y, _ in board}
        for _ in range(3):
            generations = chance.randrange(6)
            board = board.advance(generations)
            for _ in range(generations):
                cells = naive_step(cells)
            assert board == petri.Board.from_cells(cells)
        petri.soup(8, 8, seed=seed, rule="/2/3").advance(3)


def test_integers_are_exact_at_any_size():
    gun = petri.pattern("gosper-gun").advance(2**100)
    assert (gun.population, gun.generation) == (211275100038038233582783867604, 2**100)
    assert GLIDER.advance(2**100).bounds == (2**98, 2**98, 3, 3)
    assert GLIDER.move(-(2**100), 0)[1 - 2**100, 0] == 1


def test_boards_are_equal_by_cells_place_and_rule():
    later = GLIDER.advance(4).move(-1, -1)
    assert (later, hash(later), later.generation) == (GLIDER, hash(GLIDER), 4)
    assert len({GLIDER, GLIDER.move(1, 0), GLIDER.with_rule("HighLife"), GLIDER.advance(1)}) == 4
    assert GLIDER != "bo$2bo$3o!"
    assert GLIDER and not GLIDER ^ GLIDER


def test_boards_are_turned_cropped_and_combined():
    assert GLIDER.rotate(1).identify().displacement == (-1, 1)
    assert GLIDER.rotate(-1) == GLIDER.rotate(3)
    assert GLIDER.flip_x().flip_y() == GLIDER.rotate(2)
    assert GLIDER.crop(0, 2, 3, 1) | GLIDER.clear(0, 2, 3, 1) == GLIDER
    assert [it.population for it in (GLIDER | BLOCK, GLIDER & BLOCK, GLIDER - BLOCK)] == [8, 1, 4]
    soup = petri.soup(9, 9, seed=3, rule="B2/S34H")
    assert soup.rotate(on_lattice=True).advance(5) == soup.advance(5).rotate(on_lattice=True)


@pytest.mark.parametrize(
    "rule", ["B3/S23:T40,30", "/2/3", "LifeHistory", "WireWorld", "B03/S23", "Bosco", "B2/S34H"]
)
def test_a_board_survives_every_round_trip(rule, tmp_path):
    board = petri.soup(20, 20, 0.5, 1, rule=rule).advance(3)
    assert board
    board.save(tmp_path / "a.rle.gz")
    for again in [
        petri.Board(board.rle()),
        petri.open(tmp_path / "a.rle.gz"),
        pickle.loads(pickle.dumps(board)),
        copy.deepcopy(board),
    ]:
        assert (again, again.generation, again.comments) == (board, 3, board.comments)
    assert petri.Board.from_cells(board.cells(), board.rule) == board
    x, y, _, _ = board.bounds
    assert (
        petri.Board.from_numpy(board.to_numpy(), board.rule.split(":")[0]).move(x, y).cells()
        == board.cells()
    )


def test_a_rule_table_goes_wherever_its_board_does(tmp_path):
    path = tmp_path / "Fade.rule"
    path.write_text(TABLE)
    board = petri.Board.from_cells([(0, 0)], rule=path)
    path.unlink()
    assert pickle.loads(pickle.dumps(board)).advance(1)[0, 0] == 2
    assert petri.Board.from_cells([(0, 0)], rule=board.rule) == board


def test_the_first_version_of_a_pickle_still_loads():
    stored = (
        b"cpetri_life\nBoard\n)\x81(I1\nV[M2]\\u000a#R B3/S23\\u000a#G 7\\u000a**$**$\\u000a\n"
        b"(VBlock\nN(tttb."
    )
    board = pickle.loads(stored)
    assert (board.name, board.generation, board.identify().name) == ("Block", 7, "block")


def test_numpy_arrays_have_rows_first_whatever_their_type_or_order():
    rows = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    assert GLIDER.to_numpy().tolist() == rows
    for array in [rows, np.array(rows, bool), np.asfortranarray(rows, float)]:
        assert petri.Board.from_numpy(array) == GLIDER
    assert GLIDER.to_numpy((-1, 2, 3, 2)).tolist() == [[0, 1, 1], [0, 0, 0]]
    assert petri.Board().to_numpy().shape == (0, 0)
    assert not petri.Board.from_numpy(np.zeros((4, 0)))
    large = np.random.default_rng(1).random((1100, 1001)) < 0.5
    assert np.array_equal(petri.Board.from_numpy(large).to_numpy(), large)


def test_reports_have_the_fields_of_the_json():
    glider = GLIDER.identify()
    assert (glider.kind, glider.period, glider.apgcode) == ("spaceship", 4, "xq4_153")
    assert (glider.population.max, glider.mod, glider.min_rule) == (5, 2, "B3aijn/S2ae3jnr")
    gun = petri.pattern("gosper-gun").identify()
    assert (gun.growth.kind, gun.growth.period, gun.growth.emits[0].name) == ("gun", 30, "glider")
    assert petri.pattern("diehard").identify().dies_at == 130

    census = petri.pattern("r-pentomino").census()
    blocks = census.objects[0]
    assert (census.settled_at, blocks.apgcode, blocks.count) == (1103, "xs4_33", 8)
    found = {(it.x, it.y, it.width, it.height) for it in census.board.find(blocks.board)}
    assert found == set(blocks.places)
    assert pickle.loads(pickle.dumps(census)) == census
    assert petri.pattern("gosper-gun").census(300).outlook == "growing"


def test_parts_are_replaced_and_rewound():
    ash = petri.pattern("r-pentomino").advance(1103)
    assert ash.replace(GLIDER, petri.Board()).population == 116 - 6 * 5
    assert GLIDER.advance(40).rewind(40) == GLIDER


def test_circuits_are_counted_measured_and_swept():
    assert {name: len(at) for name, at in petri.pattern("snark-loop").parts().items()} == {
        "Snark": 4
    }
    snark = petri.pattern("snark").measure().circuit
    assert (snark.repeat_time, snark.reflection.angle, snark.keeps_color) == (43, 90, True)
    assert (GLIDER | GLIDER.advance(30)).measure().spacing == petri.Spacing(0, 0, 30)
    assert GLIDER.measure().ships[0].displacement == (1, 1) and BLOCK.measure() is None
    farm = next(it for it in BLOCK.sweep(GLIDER) if it.name == "honey farm")
    assert (BLOCK | farm.ship).census() == farm.result


def test_marks_outlast_the_trail():
    start = GLIDER.with_rule("LifeHistory").mark(0, 0, 3, 3)
    later = start.advance(40).without_trail()
    assert later.population == 10
    assert later.unmark(0, 0, 3, 3) == GLIDER.move(10, 10).with_rule("LifeHistory")


def test_a_notebook_needs_no_network():
    assert GLIDER._repr_png_().startswith(b"\x89PNG")
    animation = GLIDER.animate(4)
    assert '"data:image/gif;base64,R0lG' in animation._repr_html_()
    animation.save("glider.gif")
    assert Path("glider.gif").read_bytes() == animation.data
    table = petri.pattern("r-pentomino").census()._repr_html_()
    assert table.count("<tr>") == 8 and "http" not in table


def test_a_board_is_handed_to_the_window(tmp_path, monkeypatch):
    monkeypatch.setenv("PETRI", str(tmp_path / "petri"))
    with pytest.raises(petri.Error, match="not found"):
        GLIDER.show()
    (tmp_path / "petri").write_text('#!/bin/sh\n[ "$1" = - ] && cat > shown\n')
    (tmp_path / "petri").chmod(0o755)
    os.mkfifo("shown")
    GLIDER.show()
    assert petri.Board(Path("shown").read_text()) == GLIDER


def test_a_guess_is_a_python_warning_at_the_callers_line():
    with pytest.warns(UserWarning) as caught:
        petri.Board("x = 3, y = 1\n3o")
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("work", "cause"),
    [
        (lambda: petri.Board("x = 1, y = 1, rule = B9/S\no!"), "B9"),
        (lambda: petri.open("missing.rle"), "missing.rle"),
        (lambda: petri.pattern("glidr"), "glider"),
        (lambda: GLIDER.advance(-1), "too small"),
        (lambda: GLIDER.advance(2**128), "too large"),
        (lambda: GLIDER.move(2**121, 0), "limit"),
        (lambda: GLIDER | BLOCK.with_rule("HighLife"), "different rules"),
        (lambda: GLIDER.with_cells([(0, 0, 2)]), "state 2"),
        (lambda: GLIDER.with_cells([(0,)]), "a cell is"),
        (lambda: GLIDER.save("glider.doc"), "glider.doc"),
        (lambda: GLIDER.picture(theme="pink"), "classic"),
        (lambda: petri.Board.from_numpy([[0.5]]), "whole number"),
        (lambda: petri.Board.from_numpy([[256]]), "whole number"),
        (lambda: petri.Board.from_numpy([1, 1]), "dimensions"),
        (lambda: petri.soup(9, 9, density=35), "density"),
        (lambda: petri.pattern("r-pentomino").rewind(1), "do not repeat"),
        (lambda: petri.pattern("gosper-gun").advance(2**60).cells(), "too many"),
        (lambda: petri.pattern("gosper-gun").advance(2**60).to_numpy(), "2\\^30"),
        (lambda: petri.Search("LifeSuper").run(1), "two states"),
    ],
)
def test_a_refusal_names_its_cause(work, cause):
    with pytest.raises(petri.Error, match=cause):
        work()


def test_no_number_causes_a_panic():
    numbers = [0, -1, 3, 2**63, 2**120, -(2**120), 2**127 - 1, -(2**127), 2**128 - 1, 2**200]
    outcomes = Counter()
    for a, b in itertools.product(numbers, repeat=2):
        for work in [
            lambda a, b: GLIDER[a, b],
            lambda a, b: GLIDER.move(a, b).rotate(a).flip_x().find(GLIDER),
            lambda a, b: GLIDER.move(a, b).rotate(a, on_lattice=True).census(),
            lambda a, b: GLIDER.replace(GLIDER, BLOCK.move(a, b)),
            lambda a, b: (GLIDER | petri.pattern("lwss").move(a, b)).measure(),
            lambda a, b: BLOCK.move(a, b).sweep(GLIDER),
            lambda a, b: GLIDER.crop(a, b, b, a).clear(b, b, a, a),
            lambda a, b: GLIDER.with_cells([(a, b)]).rle(),
            lambda a, b: GLIDER.with_generation(a).advance(b),
            lambda a, b: GLIDER.with_generation(a).rewind(b),
            lambda a, b: GLIDER.with_generation(a).census(b),
            lambda a, b: GLIDER.with_generation(a).identify(b),
            lambda a, b: GLIDER.to_numpy((a, b, 3, 3)),
            lambda a, b: GLIDER.to_numpy((0, 0, a, b)),
            lambda a, b: GLIDER.animate(2, step=a, size=(9, 9), area=(a, b, b, a)),
            lambda a, b: petri.soup(a, 3, seed=b),
            lambda a, b: petri.Search().run(1, first=a, threads=b),
        ]:
            try:
                work(a, b)
                outcomes["done"] += 1
            except petri.Error:
                outcomes["refused"] += 1
    assert outcomes["done"] > 100 and outcomes["refused"] > 100


@pytest.mark.parametrize(
    "work",
    [
        lambda: petri.soup(200, 200, seed=1, rule="B34/S34:T200,200").advance(2**80),
        lambda: petri.soup(200, 200, seed=1, rule="B34/S34:T200,200").census(2**80),
        lambda: petri.Search().run(2**50),
    ],
)
def test_other_threads_run_during_a_long_call_and_ctrl_c_stops_it(work):
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        work()
    assert GLIDER.advance(4) == GLIDER.move(1, 1)


def test_a_search_keeps_its_finds_through_ctrl_c_and_carries_on(tmp_path):
    search = petri.Search(root="k_test_").run(30)
    search.save(tmp_path / "search.json")
    resumed = petri.Search.open(tmp_path / "search.json").run(20, threads=1)
    assert resumed.objects == petri.Search(root="k_test_").run(50).objects
    rarest = resumed.objects[-1]
    left = resumed.soup(rarest.samples[0]).census().objects
    assert rarest.apgcode in [kind.apgcode for kind in left]

    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        search.run(2**50)
    assert search.soups >= 30 and search.objects[0].count > 0


def test_a_solver_gives_each_solution_once_and_tells_an_orphan_from_none():
    assert sorted(found.population for found in petri.solve((3, 3))) == [4, 4, 5, 6]
    assert petri.solve("OO?\nO??", rule="B36/S23").smallest().population == 4
    cramped, garden = petri.Board("o!").parents(margin=0), petri.pattern("orphan").parents()
    assert cramped.another() is None and not cramped.is_orphan
    assert garden.another() is None and garden.is_orphan
    for arguments in [{"period": -1}, {"symmetry": "D3"}, {"rule": "/2/3"}, {"move": (2**200, 0)}]:
        with pytest.raises(petri.Error):
            petri.solve((5, 5), **arguments)


def test_a_timeout_or_ctrl_c_stops_a_solver():
    solver = petri.solve((20, 20), period=19)
    with pytest.raises(TimeoutError):
        solver.another(timeout=0.1)
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        solver.smallest()
    assert solver.best is None


def population_later(board):
    return board.advance(50).population


def test_a_forked_process_can_run_what_needed_threads_before():
    soup = petri.soup(1500, 1500, seed=1)
    expected = population_later(soup)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(population_later, [soup]).get(120) == expected


def test_the_docstrings_and_the_manual_are_true():
    from petri_life import _search, golly

    results = [doctest.testmod(module) for module in (petri, _search, golly)]
    manual = Path(__file__).parents[2] / "docs/python.md"
    examples = doctest.DocTestParser().get_doctest(
        manual.read_text().replace("```", ""), {}, "manual", str(manual), 0
    )
    results.append(doctest.DocTestRunner().run(examples))
    assert sum(result.failed for result in results) == 0
    assert results[-1].attempted > 10
