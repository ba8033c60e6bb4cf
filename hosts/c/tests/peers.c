// What a networked game does.
#include "test.h"

static const char *const SCRIPTED = "object = [{ box = [100, 1, 100], position = [0, -0.5, 0] }]\n"
                                    "walker = [{ name = 'fox', input = [{ forward = 1 }] }]";

void a_peer_that_applies_the_edits_keeps_in_step(void) {
    AnyupWorld *host = open_text(SCRIPTED, ANYUP_AXES_GLTF);
    AnyupWorld *peer = open_text(SCRIPTED, ANYUP_AXES_UNREAL);
    AnyupHandle fox, added = {0};
    OK(anyup_find(host, "fox", &fox));
    for (int tick = 0; tick < 60; tick++) {
        if (tick == 10) {
            OK(anyup_step_to(host, ANYUP_STAGE_MOVE, DT));
            add_walker(host, 5, 0, 0);
        } else if (tick == 30) {
            OK(anyup_control_walker(host, fox, (AnyupWalkerInput){.right = -1}));
        }
        run(host, 1);
        char edits[4000];
        size_t size = 0;
        OK(anyup_edits(host, edits, sizeof edits, &size));
        for (const char *line = strtok(edits, "\n"); line; line = strtok(NULL, "\n")) {
            OK(anyup_apply_edit(peer, line, tick == 10 ? &added : NULL));
        }
        run(peer, 1);
        CHECK(hash(peer) == hash(host));
    }
    NEAR(mover(peer, added).pose.position.y, 500, 0.1);
    anyup_world_destroy(host);
    anyup_world_destroy(peer);
}

void a_rollback_gives_a_mover_back_to_its_script(void) {
    AnyupWorld *world = open_text(SCRIPTED, ANYUP_AXES_GLTF);
    AnyupSnapshot *start = NULL;
    AnyupHandle fox;
    OK(anyup_find(world, "fox", &fox));
    OK(anyup_snapshot_take(world, &start));
    run(world, 30);
    uint64_t scripted = hash(world);
    OK(anyup_control_walker(world, fox, (AnyupWalkerInput){0}));
    run(world, 60);
    NEAR(mover(world, fox).velocity.z, 0, 1e-3);
    OK(anyup_restore(world, start, NULL));
    run(world, 30);
    CHECK(hash(world) == scripted);
    anyup_snapshot_destroy(start);
    anyup_world_destroy(world);
}

void a_server_overrules_and_pins_a_mover(void) {
    AnyupHandle floor;
    AnyupWorld *world = yard(&floor);
    AnyupHandle fox = add_walker(world, 0, 0, 0);
    OK(anyup_control_walker(world, fox, (AnyupWalkerInput){.forward = 1}));
    OK(anyup_overrule_walker(world, fox, (AnyupWalkerInput){.toward = {1, 0, 0}}));
    run(world, 60);
    NEAR(mover(world, fox).velocity.x, 6, 1e-2);
    OK(anyup_hand_back(world, fox));
    run(world, 60);
    NEAR(mover(world, fox).velocity.z, -6, 1e-2);
    OK(anyup_pin(world, fox, (AnyupPose){{3, 2, 1}, {0, 0, 0, 1}}, (AnyupVec3){0, 5, 0}));
    AnyupMover pinned = mover(world, fox);
    CHECK(pinned.pose.position.x == 3 && pinned.velocity.y == 5 && !pinned.teleported);
    anyup_world_destroy(world);
}

void reading_a_motor_is_no_edit_and_keeps_a_pin(void) {
    AnyupHandle floor;
    AnyupWorld *world = yard(&floor);
    AnyupHandle fox = add_walker(world, 0, 0, 0);
    // A walker that is not pinned stands upright.
    const AnyupPose leaning = {{3, 2, 1}, {0.6f, 0, 0, 0.8f}};
    OK(anyup_pin(world, fox, leaning, (AnyupVec3){0, 0, 0}));
    for (int tick = 0; tick < 2; tick++) {
        AnyupMotor motor;
        AnyupHit hits[8];
        size_t count = 0;
        OK(anyup_motor(world, fox, &motor));
        OK(anyup_motor_sweep(world, fox, (AnyupVec3){0, 0, 0}, (AnyupVec3){0, -5, 0}, hits));
        CHECK(hits[0].thing.bits == floor.bits);
        OK(anyup_motor_contacts(world, fox, 3, hits, COUNT(hits), &count));
        CHECK(count > 0 && (tick > 0 || mover(world, fox).pose.rotation.x > 0.599f));
        run(world, 1);
    }
    char edits[1];
    size_t size = 0;
    OK(anyup_edits(world, edits, sizeof edits, &size));
    CHECK(edits[0] == 0);
    anyup_world_destroy(world);
}
