import numpy as np
import pytest

from boardsim.compiler.primitives import local_record
from boardsim.players import network
from boardsim.players.network import FIRST, OUTPUTS, SECOND


@pytest.mark.parametrize(
    "first", [np.ones(FIRST), np.linspace(-1, 1, FIRST), -np.ones(FIRST)], ids=["all", "half", "none"]
)
def test_a_judgment_is_the_product_of_the_layers_whichever_units_are_on(first):
    random = np.random.default_rng(0)
    second, last = random.normal(size=(FIRST + 1, SECOND)), random.normal(size=(SECOND + 1, OUTPUTS))
    sums, judgment = local_record(network.SUMS), local_record(network.JUDGMENT)

    floats = network.begin(sums, np.concatenate([first, second.ravel(), last.ravel()]))
    network.amount(sums, 2.0)
    network.judge(sums, floats, judgment)

    hidden = np.maximum(2 * first, 0) @ second[:-1] + second[-1]
    assert list(judgment.outputs) == pytest.approx(np.maximum(hidden, 0) @ last[:-1] + last[-1], abs=1e-3)
