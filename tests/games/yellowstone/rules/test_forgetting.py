"""The card memory of a player who counts no cards."""

import boardsim as bs
from boardsim.games.yellowstone.cards import CARDS
from boardsim.games.yellowstone.rules.card_counting import forget, is_own, possible
from boardsim.games.yellowstone.state import PLACES, state_of


def test_after_forgetting_every_unseen_card_can_be_anywhere():
    for here in bs.replay("yellowstone", "cautious").positions[:-1:7]:
        view = here.view
        forget(state := state_of(view))
        others = [place for place in range(PLACES) if state.sizes[place] and not is_own(state, place)]
        unseen = CARDS - view.board_size - view.hand_size - view.pile_size
        assert {int(possible(state, place)).bit_count() for place in others} == {unseen}
