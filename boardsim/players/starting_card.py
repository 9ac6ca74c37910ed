"""A player that is handed a card at setup."""

from boardsim.engine.model.strategy import Player
from boardsim.engine.play.seated import Seated, Seater
from boardsim.engine.play.seating import prepare, seater_of
from boardsim.engine.play.stepper import Stepper
from boardsim.players.wrapper import Wrapper


class WithStartingCard(Wrapper):
    """Plays as its base does, and starts with the card `gift`, a code from `Game.gifts`."""

    def __init__(self, base: Player, gift: int) -> None:
        super().__init__(base, gift=gift)


@prepare.register
def _prepare_starting_card(holder: WithStartingCard, stepper: Stepper, players: int) -> Seater:
    seat = seater_of(holder.base, stepper, players)

    def seat_with_gift() -> Seated:
        seated = seat()
        seated.record.gift = holder.settings["gift"]
        return seated

    return seat_with_gift
