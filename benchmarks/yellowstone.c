/* Four `cautious` players at Yellowstone Park, under the default rules: what hand-made C can do.
 *
 * It has that one strategy built in, and keeps no card memory, views or rows.
 * Usage: yellowstone GAMES. It prints the games a second, the mean turns and the mean score. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { PLAYERS = 4, COLORS = 4, NUMBERS = 7, CARDS = 56, FULL_HAND = 6, START_SCORE = 5, END_SCORE = 35 };

/* A card is 8 * color + row, and a cell is 8 * column + row. A bunch has a bit for a card, and 32 higher for its twin. */
typedef uint64_t Bits;
static const Bits FIRST_ROW = 0x01010101010101, BLUE_CARDS = 0x0000007F0000007F;

typedef struct {
    uint8_t cards[CARDS];
    int size;
} Heap;

typedef struct {
    Bits cells, stacks, board, hands[PLAYERS], chance;
    Bits column_of[COLORS]; /* its cell in the first row, or 0 */
    Heap deck, piles[PLAYERS];
    int scores[PLAYERS];
} Game;

static Bits out_of_reach[64];
static int card_ranks[32];

static inline int count(Bits bits) { return __builtin_popcountll(bits); }
static inline int lowest(Bits bits) { return __builtin_ctzll(bits); }
static inline Bits with_card(Bits bunch, int card) { return bunch | 1ull << card | (bunch & 1ull << card) << 32; }
static inline Bits without_card(Bits bunch, int card) { return bunch ^ 1ull << (card + (bunch >> (card + 27) & 32)); }

/* The top bits of Knuth's MMIX generator. */
static inline int take_any(Game *game, Heap *heap) {
    game->chance = game->chance * 6364136223846793005u + 1442695040888963407u;
    int place = (game->chance >> 32) * heap->size >> 32, card = heap->cards[place];
    heap->cards[place] = heap->cards[--heap->size];
    return card;
}

static inline void draw_up(Game *game, int seat, Heap *heap) {
    for (int held = count(game->hands[seat]); held < FULL_HAND && heap->size; held++)
        game->hands[seat] = with_card(game->hands[seat], take_any(game, heap));
}

/* The lowest key is the best. Its fields, from the top: cost, no bonus, inner row, no stack, the color's lack of
 * cards in hand and on the board, row, color and column. */
enum { COST = 21, NO_BONUS = 20, INNER = 18, NO_STACK = 17, FEW_HELD = 13, FEW_LAID = 8, ROW = 5, COLOR = 3 };

static inline int best_key(const Game *game, Bits hand) {
    Bits cells = game->cells, stacks = game->stacks;
    Bits open = FIRST_ROW ^ (game->column_of[0] | game->column_of[1] | game->column_of[2] | game->column_of[3]);
    int best = INT32_MAX, bonus_waits = count(cells) >= 7;
    for (uint32_t cards = hand; cards; cards &= cards - 1) {
        int card = lowest(cards), row = card & 7, shift = card & ~7;
        int rank = card_ranks[card] - (count(hand >> shift & BLUE_CARDS) << FEW_HELD);
        rank -= count(game->board >> shift & BLUE_CARDS) << FEW_LAID;
        Bits own = game->column_of[card >> 3];
        for (Bits places = (own ? own : open) << row; places; places &= places - 1) {
            int cell = lowest(places), is_new = ~cells >> cell & 1;
            int cost = count(cells & out_of_reach[cell]) + count(stacks & out_of_reach[cell]);
            int key = cost << COST | !(bonus_waits & is_new & !cost) << NO_BONUS | is_new << NO_STACK | rank | cell >> 3;
            best = key < best ? key : best;
        }
    }
    return best;
}

static inline void take(Game *game, Heap *pile, Bits cleared) {
    for (int color = 0; color < COLORS; color++) {
        Bits column = game->column_of[color];
        if (!column) continue;
        Bits taken = game->board & ((cleared >> lowest(column) & 0x7F) << 8 * color) * 0x100000001;
        for (game->board ^= taken; taken; taken &= taken - 1) pile->cards[pile->size++] = lowest(taken) & 31;
        game->column_of[color] = game->cells & ~cleared & column * 0x7F ? column : 0;
    }
    game->cells &= ~cleared;
    game->stacks &= ~cleared;
}

static inline void lay(Game *game, int card, int cell) {
    game->board = with_card(game->board, card);
    game->stacks |= game->cells & 1ull << cell;
    game->cells |= 1ull << cell;
    game->column_of[card >> 3] = 1ull << (cell & ~7);
}

static inline void place(Game *game, int seat, int key) {
    int row = key >> ROW & 7, card = 8 * (key >> COLOR & 3) + row, cell = 8 * (key & 7) + row;
    if (key >> COST) {
        take(game, &game->piles[seat], game->cells & out_of_reach[cell]);
    } else if (!(key >> NO_BONUS)) {
        int score = game->scores[seat] - (count(game->cells) == 7 ? 1 : 3);
        game->scores[seat] = score > 0 ? score : 0;
    }
    lay(game, card, cell);
    game->hands[seat] = without_card(game->hands[seat], card);
}

static int score_round(Game *game) {
    int is_over = 0;
    for (int seat = 0; seat < PLAYERS; seat++) {
        Heap *pile = &game->piles[seat];
        game->scores[seat] += pile->size;
        is_over |= game->scores[seat] >= END_SCORE;
        while (pile->size) game->deck.cards[game->deck.size++] = pile->cards[--pile->size];
    }
    return is_over;
}

/* Says whether the game is over. */
static inline int take_turn(Game *game, int seat) {
    place(game, seat, best_key(game, game->hands[seat]));
    if (game->hands[seat]) {
        int second = best_key(game, game->hands[seat]);
        if (second >> COST) return 0;
        place(game, seat, second);
    }
    int recycles = !game->hands[seat] && game->piles[seat].size >= FULL_HAND;
    draw_up(game, seat, recycles ? &game->piles[seat] : &game->deck);
    return !game->deck.size && score_round(game);
}

static void set_up(Game *game) {
    *game = (Game){.chance = game->chance};
    for (int card = 0; card < CARDS; card++) game->deck.cards[game->deck.size++] = card % COLORS * 8 + card / 8;
    for (int seat = 0; seat < PLAYERS; seat++) {
        game->scores[seat] = START_SCORE;
        draw_up(game, seat, &game->deck);
    }
    int card = take_any(game, &game->deck);
    lay(game, card, 8 * 3 + (card & 7));
}

static void fill_tables(void) {
    for (int cell = 0; cell < 64; cell++)
        for (int other = 0; other < 64; other++)
            if (abs(cell / 8 - other / 8) > 2 || abs(cell % 8 - other % 8) > 2) out_of_reach[cell] |= 1ull << other;
    for (int card = 0; card < 32; card++)
        if (card % 8 < NUMBERS)
            card_ranks[card] = (3 - abs(card % 8 - 3)) << INNER | 15 << FEW_HELD | 31 << FEW_LAID | card % 8 << ROW |
                               card / 8 << COLOR;
}

int main(int argc, char **argv) {
    long games = argc > 1 ? atol(argv[1]) : 100000, turns = 0, points = 0;
    Game game = {.chance = 1};
    fill_tables();
    clock_t started = clock();
    for (long played = 0; played < games; played++) {
        set_up(&game);
        for (int seat = 0, is_over = 0; !is_over; seat = (seat + 1) % PLAYERS, turns++) is_over = take_turn(&game, seat);
        for (int seat = 0; seat < PLAYERS; seat++) points += game.scores[seat];
    }
    double seconds = (double)(clock() - started) / CLOCKS_PER_SEC;
    printf("%.0f %.2f %.2f\n", games / seconds, (double)turns / games, (double)points / games / PLAYERS);
}
