"""Figures in a real notebook kernel, in scripts, and under the user's own style."""

import base64
import io

import matplotlib
import matplotlib.style
import nbformat
import pytest
from matplotlib.image import imread
from nbclient import NotebookClient
from support import PIG, ROOT, python

import boardsim as bs

# Each cell, and how many pictures it shows.
CELLS = [
    (f"import boardsim as bs\nrun = bs.simulate({PIG!r}, ['holder', 'random'], games=50)", 0),
    ("run.plot()", 1),
    ("import matplotlib.pyplot as plt\nrun.plot()", 1),
    ("plt.plot([1, 2]);", 1),
    ("run.plot()", 1),
    ("figure = run.plot()", 1),
    ("figure", 1),
    ("display(run.plot())\nplt.plot([1, 2]);", 2),
    ("for _ in range(2):\n    run.plot()\n    plt.show()", 2),
    (f"bs.report({PIG!r}, 'report.md', games=20)", 0),
    ("plt.style.use('dark_background')\nrun.plot()", 1),
]


def pictures(cell):
    found = [output.get("data", {}).get("image/png") for output in cell.outputs]
    return [imread(io.BytesIO(base64.b64decode(encoded))) for encoded in found if encoded]


@pytest.mark.slow
def test_a_notebook_shows_each_figure_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source, _ in CELLS])
    NotebookClient(notebook, timeout=250).execute()
    assert [(cell.source, len(pictures(cell))) for cell in notebook.cells] == CELLS
    (light,), (dark,) = pictures(notebook.cells[4]), pictures(notebook.cells[-1])
    assert (light == dark).all()
    assert (dark[0, 0] == 1).all()  # opaque white, for a page with a dark theme


def test_a_script_can_show_a_figure():
    program = f"""
import boardsim as bs, matplotlib.pyplot as plt
figure = bs.simulate({PIG!r}, "holder", games=5).plot()
print(plt.get_fignums() == [figure.number], plt.isinteractive())
"""
    assert python("-c", program, MPLBACKEND="agg").stdout == "True False\n"


@pytest.mark.parametrize(
    "make",
    [
        lambda: bs.compare(PIG, "holder", "random", games=20),
        lambda: bs.sweep(PIG, "holder", {"at": [5, 10], "players": [2, 3]}, games=20),
        lambda: bs.tournament(PIG, games=20),
        lambda: bs.replay(PIG, "holder"),
    ],
    ids=["compare", "sweep", "tournament", "replay"],
)
def test_a_dark_style_changes_no_figure(make):
    def saved():
        result.plot().savefig(content := io.BytesIO(), format="png")
        return content.getvalue()

    result = make()
    with matplotlib.style.context(["dark_background", {"savefig.facecolor": "black", "savefig.transparent": True}]):
        dark = saved()
        assert matplotlib.rcParams["text.color"] == "white"
    assert dark == saved()


def test_ticks_are_plain_numbers_whatever_the_users_formatter_settings():
    with matplotlib.rc_context({"axes.formatter.use_mathtext": True, "axes.formatter.limits": (0, 0)}):
        figure = bs.compare(PIG, "holder", "random", games=100).plot()
        figure.savefig(io.BytesIO())
    labels = [label.get_text().replace("−", "-") for label in figure.axes[0].get_xticklabels()]
    assert [*map(float, labels)] == pytest.approx(figure.axes[0].get_xticks())


def test_an_explanation_that_finds_nothing_is_drawn():
    (axes,) = bs.explain(PIG, "holder", "holder", games=20).plot().axes
    assert [label.get_text() for label in axes.get_yticklabels()] == ["The whole gap"]
