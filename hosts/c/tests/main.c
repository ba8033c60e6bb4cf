// Runs every test. Its argument is the file that the Rust twin of axes.c wrote.
#include "test.h"

AnyupWorld *yard(AnyupHandle *floor) {
    AnyupWorld *world = NULL;
    AnyupShape *slab = NULL;
    OK(anyup_world_create((AnyupWorldOptions){.threads = 1}, &world));
    OK(anyup_shape_box(world, (AnyupVec3){100, 1, 100}, &slab));
    AnyupObject object = anyup_default_object();
    object.shape = slab;
    object.pose.position.y = -0.5f;
    OK(anyup_add_object(world, &object, NULL, 0, floor));
    anyup_shape_destroy(slab);
    return world;
}

AnyupWorld *open_text(const char *level, AnyupAxes axes) {
    const AnyupFile file = {"level.toml", (const uint8_t *)level, strlen(level)};
    AnyupWorld *world = NULL;
    OK(anyup_world_open_bytes((AnyupWorldOptions){.axes = axes, .threads = 1}, &file, 1, &world));
    return world;
}

AnyupHandle add_walker(AnyupWorld *world, float x, float y, float z) {
    AnyupHandle walker;
    OK(anyup_add_walker(world, anyup_start_at((AnyupVec3){x, y, z}), NULL, 0, &walker));
    return walker;
}

AnyupMover mover(const AnyupWorld *world, AnyupHandle handle) {
    AnyupMover state;
    OK(anyup_mover(world, handle, &state));
    return state;
}

uint64_t hash(const AnyupWorld *world) {
    uint64_t hash = 0;
    OK(anyup_hash(world, &hash));
    return hash;
}

void run(AnyupWorld *world, int ticks) {
    while (ticks-- > 0) {
        OK(anyup_step(world, DT));
    }
}

int main(int count, char **arguments) {
    void (*const tests[])(void) = {
        settings_are_listed_in_the_callers_units,
        bad_calls_are_refused_and_change_nothing,
        the_callers_floating_point_mode_does_not_matter,
        a_level_opens_from_bytes,
        a_save_goes_on_in_another_world,
        a_stomp_is_an_event_and_a_ray_sees_the_mover,
        a_move_of_the_games_own_is_in_the_snapshot,
        a_peer_that_applies_the_edits_keeps_in_step,
        a_rollback_gives_a_mover_back_to_its_script,
        a_server_overrules_and_pins_a_mover,
        a_view_draws_a_wide_lawn_in_the_callers_units,
        a_route_with_a_branch_tells_of_its_deck,
        reading_a_motor_is_no_edit_and_keeps_a_pin,
        a_walker_is_sized_and_given_a_preset_as_in_a_scene,
        a_capsule_field_runs_from_tip_to_tip_and_a_torus_has_a_tube,
        a_found_route_goes_with_its_moving_deck,
    };
    CHECK(count == 2);
    a_game_moves_as_in_rust_in_any_axes(arguments[1]);
    for (size_t index = 0; index < COUNT(tests); index++) {
        tests[index]();
    }
    printf("%zu passed, 0 failed\n", COUNT(tests) + 1);
    return 0;
}
