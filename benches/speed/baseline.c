/* The yardstick: the obvious fast program. One thread walks one bitboard at a time from the corner
 * of a chessboard, drawing with xoshiro256++ and choosing with popcnt and pdep. It keeps no best
 * tour, and its tours cannot be replayed alone, so it does less than knight-batch does. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#if defined(__BMI2__)
#include <immintrin.h>
#endif

typedef uint64_t Bitboard;
typedef struct {
    uint64_t a, b, c, d;
} Xoshiro;

static uint32_t below(Xoshiro *g, uint32_t bound) {
    const uint64_t sum = g->a + g->d, output = (sum << 23 | sum >> 41) + g->a;
    const uint64_t ca = g->c ^ g->a, db = g->d ^ g->b;
    *g = (Xoshiro){g->a ^ db, g->b ^ ca, ca ^ g->b << 17, db << 45 | db >> 19};
    return (uint32_t)((output >> 32) * bound >> 32);
}

static Bitboard choose(Bitboard moves, uint32_t skipped) {
#if defined(__BMI2__)
    return _pdep_u64(UINT64_C(1) << skipped, moves);
#else
    for (; skipped > 0; skipped--) moves &= moves - 1;
    return moves & ~(moves - 1);
#endif
}

static Bitboard attacks_from(Bitboard knight) {
    const Bitboard one = (knight >> 1 & 0x7f7f7f7f7f7f7f7f) | (knight << 1 & 0xfefefefefefefefe);
    const Bitboard two = (knight >> 2 & 0x3f3f3f3f3f3f3f3f) | (knight << 2 & 0xfcfcfcfcfcfcfcfc);
    return one << 16 | one >> 16 | two << 8 | two >> 8;
}

/* Takes the number of tours, and prints their mean length. */
int main(int argc, char **argv) {
    if (argc != 2) return 2;
    const uint64_t tours = strtoull(argv[1], NULL, 10);
    Bitboard attacks[64];
    for (int square = 0; square < 64; square++) attacks[square] = attacks_from(UINT64_C(1) << square);

    Xoshiro generator = {0x243f6a8885a308d3, 0x13198a2e03707344, 0xa4093822299f31d0, 0x082efa98ec4e6c89};
    uint64_t total_length = 0;
    for (uint64_t tour = 0; tour < tours; tour++) {
        Bitboard unvisited = ~UINT64_C(1);
        for (Bitboard moves = attacks[0]; moves != 0;) {
            const Bitboard knight = choose(moves, below(&generator, (uint32_t)__builtin_popcountll(moves)));
            unvisited ^= knight;
            moves = attacks[__builtin_ctzll(knight)] & unvisited;
        }
        total_length += (uint64_t)__builtin_popcountll(~unvisited);
    }
    printf("%.2f\n", (double)total_length / (double)tours);
    return 0;
}
