"""`python -m petri_life`, and the examples."""

import subprocess
import sys
from pathlib import Path

import petri_life as petri

EXAMPLES = Path(__file__).parents[1] / "examples"


def python(*arguments, typed=""):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, text=True, check=False)


def run(code, *arguments, typed=""):
    Path("scripts").mkdir(exist_ok=True)
    Path("scripts/mine.py").write_text(f"import golly as g\n{code}\n")
    return python("-m", "petri_life", "scripts/mine.py", *arguments, typed=typed)


def test_a_script_runs_in_its_folder_on_the_source_and_asks_the_terminal():
    code = """
g.run(int(g.getstring("How far?", "8")) + int(g.getstring("And?")))
g.copy()
g.save("beside.rle", "rle")
g.exit("Done")
"""
    arguments = ["xq4_153", "-o", "out.mc", "--select-all", "--clipboard", "clip.txt"]
    done = run(code, *arguments, typed="\n4\n")
    assert (done.returncode, done.stderr) == (0, "How far? [8] And? Done\n")
    assert petri.open("out.mc") == petri.open("scripts/beside.rle")
    assert petri.open("out.mc") == petri.Board("xq4_153").advance(12)
    assert Path("clip.txt").read_text().startswith("x = 3, y = 3")


def test_a_failure_shows_the_scripts_own_lines_and_saves_nothing():
    done = run("g.clear(0)", "-o", "out.rle")
    assert done.returncode == 1 and not Path("out.rle").exists()
    assert done.stderr.count("File ") == 1 and 'mine.py", line 2' in done.stderr
    assert "Python 2" in run('print "hello"').stderr


def test_a_question_that_nobody_answers_ends_the_script():
    assert run("while True: g.getstring('Well?', 'yes')").returncode == 130


def test_a_bad_output_is_refused_before_the_script_runs():
    done = run("print('ran')", "-o", "missing/out.rle")
    assert (done.returncode, done.stdout) == (1, "") and "no folder" in done.stderr


def test_a_missing_glife_says_where_to_get_it():
    # This hides any Golly that is installed.
    done = run("import sys; sys.modules['glife'] = None; import glife")
    assert done.returncode == 1 and "Install Golly" in done.stderr


def test_two_gliders_collide_in_71_ways():
    lines = python(EXAMPLES / "collisions.py").stdout.splitlines()
    assert (lines[0], lines[-1]) == (" 28 × nothing", "71 collisions")


def test_lifespans_are_plotted():
    done = python(EXAMPLES / "lifespans.py")
    assert done.returncode == 0, done.stderr
    assert Path("lifespans.png").read_bytes().startswith(b"\x89PNG")


def test_the_script_for_the_window_also_runs_without_one():
    done = python("-m", "petri_life", EXAMPLES / "gliders.py", "blinker", "-o", "-", typed="3\n")
    assert petri.Board(done.stdout) == petri.pattern("blinker").advance(3)
