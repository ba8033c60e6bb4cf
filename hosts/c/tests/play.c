// What games do.
#include "test.h"

#include <fenv.h>
#if defined(__SSE2__)
#include <xmmintrin.h>
#define READ_MODE() _mm_getcsr()
#define FLUSH_TO_ZERO() _mm_setcsr(_mm_getcsr() | 0x8040)
#else
#define READ_MODE() (unsigned)fegetround()
#define FLUSH_TO_ZERO() (void)0
#endif

static uint64_t tour(void) {
    AnyupWorld *world = NULL;
    OK(anyup_world_open((AnyupWorldOptions){.threads = 2}, "tour", &world));
    run(world, 30);
    AnyupVec3 moved;
    AnyupHandle extra = add_walker(world, 0.1f, 300, 1e-40f);
    OK(anyup_motor_slide(world, extra, (AnyupVec3){0.3f, 0.7f, 1e-39f}, &moved));
    uint64_t result = hash(world);
    anyup_world_destroy(world);
    return result;
}

void the_callers_floating_point_mode_does_not_matter(void) {
    uint64_t plain = tour();
    fenv_t usual;
    fegetenv(&usual);
    fesetround(FE_TOWARDZERO);
    FLUSH_TO_ZERO();
    // The low bits only record which exceptions have happened.
    unsigned mode = READ_MODE() >> 6;
    CHECK(tour() == plain && READ_MODE() >> 6 == mode);
    fesetenv(&usual);
}

void a_level_opens_from_bytes(void) {
    const char *level = "object = [{ box = [300, 1, 300], position = [0, -0.5, 0] }]\n"
                        "racer = [{ name = 'ace', position = [40, 1, 0], top_speed = 30 }]\n"
                        "route = { file = 'line.csv' }";
    const char *line =
        "x,y,z\n40,0,0\n28,0,-28\n0,0,-40\n-28,0,-28\n-40,0,0\n-28,0,28\n0,0,40\n28,0,28";
    const AnyupFile files[] = {{"tracks/ring.toml", (const uint8_t *)level, strlen(level)},
                               {"tracks/line.csv", (const uint8_t *)line, strlen(line)}};
    AnyupWorld *world = NULL;
    CHECK(anyup_world_open_bytes((AnyupWorldOptions){0}, files, 1, &world) ==
          ANYUP_STATUS_BAD_FILE);
    OK(anyup_world_open_bytes((AnyupWorldOptions){0}, files, 2, &world));
    AnyupHandle ace;
    OK(anyup_find(world, "ace", &ace));
    OK(anyup_set_driver(world, ace, NULL, 0));
    run(world, 14 * 60);
    AnyupStanding standing;
    size_t count = 0;
    OK(anyup_standings(world, &standing, 1, &count));
    CHECK(standing.racer.bits == ace.bits && standing.laps_done == 1 && standing.respawns == 0);
    anyup_world_destroy(world);
}

void a_route_with_a_branch_tells_of_its_deck(void) {
    AnyupHandle floor, ship, race;
    AnyupWorld *world = yard(&floor);
    OK(anyup_add_racer(world, anyup_start_at((AnyupVec3){0, 1, 40}), NULL, 0, &ship));
    const AnyupVec3 road[] = {{0, 0, 40}, {0, 0, 0}, {0, 0, -40}};
    const AnyupVec3 lane[] = {{0, 0, 20}, {15, 0, 0}, {0, 0, -20}},
                    backward[] = {{0, 0, -20}, {0, 0, 20}};
    const AnyupBranch branches[] = {{lane, 3}, {backward, 2}};
    AnyupRoute route = {road, 3, branches, 2, .open = true};
    CHECK(anyup_add_race(world, route, NULL, 0, &race) == ANYUP_STATUS_BAD_VALUE);
    route.branch_count = 1;
    OK(anyup_add_race(world, route, NULL, 0, &race));
    AnyupDeck deck;
    OK(anyup_deck_at(world, 30, &deck));
    NEAR(deck.point.z, 10, 0.5);
    NEAR(deck.direction.z, -1, 1e-2);
    anyup_world_destroy(world);
}

void a_save_goes_on_in_another_world(void) {
    AnyupHandle floor;
    AnyupWorld *first = yard(&floor), *second = yard(&floor);
    AnyupHandle fox = add_walker(first, 0, 0, 0), yak = add_walker(first, 9, 0, 9);
    OK(anyup_control_walker(first, fox, (AnyupWalkerInput){.forward = 0.5f, .jump = true}));
    OK(anyup_set_errand(first, yak, ANYUP_ERRAND_CHASE, fox, NULL, 0, 0));
    run(first, 20);

    static uint8_t bytes[20000];
    size_t size = 0, missing = 1;
    AnyupSnapshot *taken = NULL, *loaded = NULL;
    OK(anyup_snapshot_take(first, &taken));
    OK(anyup_snapshot_save(taken, bytes, sizeof bytes, &size));
    OK(anyup_snapshot_load(bytes, size, &loaded));
    OK(anyup_restore(second, loaded, &missing));
    run(first, 240);
    run(second, 240);
    CHECK(missing == 0 && hash(first) == hash(second));
    CHECK(mover(first, yak).pose.position.z < -5);
    anyup_snapshot_destroy(taken);
    anyup_snapshot_destroy(loaded);
    anyup_world_destroy(first);
    anyup_world_destroy(second);
}

void a_stomp_is_an_event_and_a_ray_sees_the_mover(void) {
    AnyupHandle floor;
    AnyupWorld *world = yard(&floor);
    AnyupHandle yak = add_walker(world, 0, 0, 0), fox = add_walker(world, 0, 4, 0);
    AnyupHit hit;
    OK(anyup_cast_ray(world, (AnyupVec3){0, 5, 0}, (AnyupVec3){0, -1, 0}, INFINITY,
                      (AnyupFilter){.except = fox}, &hit));
    CHECK(hit.thing.bits == yak.bits);
    NEAR(hit.distance, 5 - 1.8, 2e-3);
    for (int tick = 0; tick < 120 && anyup_contains(world, yak); tick++) {
        AnyupEvent events[16];
        size_t count = 0;
        run(world, 1);
        OK(anyup_events(world, events, COUNT(events), &count));
        for (AnyupEvent *it = events; it < events + count; it++) {
            if (it->kind == ANYUP_EVENT_KIND_CONTACT && it->normal.y > 0.7f && it->speed > 2) {
                CHECK(it->mover.bits == fox.bits);
                OK(anyup_remove(world, it->other));
            }
        }
    }
    run(world, 60);
    CHECK(!anyup_contains(world, yak) && mover(world, fox).ground.bits == floor.bits);
    anyup_world_destroy(world);
}

// A jet pack that rises at 3 m/s for as long as the fuel that the walker remembers.
static void fly(AnyupWorld *world, AnyupHandle walker, int ticks) {
    while (ticks-- > 0) {
        run(world, 1);
        if (mover(world, walker).mode == ANYUP_MODE_OWN) {
            float fuel = 0;
            OK(anyup_recall(world, walker, 0, &fuel, 1));
            fuel -= 1;
            OK(anyup_remember(world, walker, 0, &fuel, 1));
            OK(anyup_motor_set_velocity(world, walker, (AnyupVec3){0, 3, 0}, false));
            OK(anyup_motor_float(world, walker, DT));
            OK(fuel > 0 ? ANYUP_STATUS_OK : anyup_end_move(world, walker));
        }
    }
}

void a_move_of_the_games_own_is_in_the_snapshot(void) {
    AnyupHandle floor;
    AnyupWorld *world = yard(&floor);
    AnyupHandle fox = add_walker(world, 0, 0, 0);
    const float fuel = 60;
    OK(anyup_remember(world, fox, 0, &fuel, 1));
    OK(anyup_begin_move(world, fox, 7));
    fly(world, fox, 20);
    AnyupSnapshot *snapshot = NULL;
    OK(anyup_snapshot_take(world, &snapshot));
    for (int attempt = 0; attempt < 2; attempt++) {
        CHECK(mover(world, fox).own_mode == 7);
        fly(world, fox, 40);
        NEAR(mover(world, fox).pose.position.y, 3, 0.01);
        fly(world, fox, 120);
        CHECK(mover(world, fox).grounded);
        OK(anyup_restore(world, snapshot, NULL));
    }
    anyup_snapshot_destroy(snapshot);
    anyup_world_destroy(world);
}
