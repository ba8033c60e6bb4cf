// Runs a scene file, a level or a built-in scene, and prints its hash as `anyup sim` does.
#include <anyup.h>
#include <inttypes.h>
#include <stdio.h>

static AnyupStatus run(AnyupWorld *world) {
    AnyupClock clock;
    uint64_t hash = 0;
    AnyupStatus status = anyup_clock(world, &clock);
    for (uint64_t tick = 0; !status && tick < clock.scene_ticks; tick++) {
        status = anyup_step(world, clock.scene_dt);
    }
    if (!status && !(status = anyup_hash(world, &hash))) {
        printf("state hash: %016" PRIx64 "\n", hash);
    }
    return status;
}

int main(int count, char **arguments) {
    AnyupWorld *world = NULL;
    const char *scene = count > 1 ? arguments[1] : "tour";
    bool failed = anyup_world_open((AnyupWorldOptions){0}, scene, &world) || run(world);
    if (failed) {
        fprintf(stderr, "error: %s\n", anyup_last_error());
    }
    anyup_world_destroy(world);
    return failed ? 2 : 0;
}
