"""Three remedies for the first seat's edge in PARKS. `python docs/examples/first_seat.py` tries them."""

import boardsim as bs
from boardsim import kit
from boardsim.games import parks
from boardsim.games.parks import Token

usual_setup = parks.GAME.setup


def sun_for_later_seats(state: kit.Record) -> None:
    """The second seat starts with one sun, the third with two, and so on."""
    usual_setup(state)
    for seat in range(state.players):
        state.seats[seat].tokens[Token.SUN] += seat
        state.supply[Token.SUN] -= seat


def no_wildlife_for_the_first(state: kit.Record) -> None:
    """The first seat starts without its wildlife."""
    usual_setup(state)
    state.supply[Token.WILDLIFE] += state.seats[0].tokens[Token.WILDLIFE]
    state.seats[0].tokens[Token.WILDLIFE] = 0


def a_photo_for_the_others(state: kit.Record) -> None:
    """Everyone but the first seat starts with a photo, which is a point."""
    usual_setup(state)
    for seat in range(1, state.players):
        state.seats[seat].photos += 1
        state.photos_left -= 1


GAME = kit.variant(parks.GAME, name="sun", setup=sun_for_later_seats)

if __name__ == "__main__":
    no_wildlife = kit.variant(parks.GAME, name="no_wildlife", setup=no_wildlife_for_the_first)
    photo = kit.variant(parks.GAME, name="photo", setup=a_photo_for_the_others)
    for strategy, games in (("expert", 12_000), ("master", 3000)):
        for game in (parks.GAME, GAME, no_wildlife, photo):
            wins = bs.simulate(game, strategy, games=games).frame.groupby("seat").win.mean()
            print(f"| `{strategy}` | {game.name} |", *(f"{each:.1%} |" for each in wins), flush=True)
