// What the tests share.
#ifndef TEST_H
#define TEST_H

#include <anyup.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DT (1.0f / 60)
#define COUNT(list) (sizeof(list) / sizeof((list)[0]))

#define CHECK(holds)                                                                               \
    do {                                                                                           \
        if (!(holds)) {                                                                            \
            fprintf(stderr, "%s:%d: %s (last error: %s)\n", __FILE__, __LINE__, #holds,            \
                    anyup_last_error());                                                           \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)
#define OK(call) CHECK((call) == ANYUP_STATUS_OK)
#define NEAR(found, right, within) CHECK(fabs((double)(found) - (right)) <= (within))

// A world with a floor 100 m wide at height zero, in glTF's axes.
AnyupWorld *yard(AnyupHandle *floor);
// A world from the text of a scene file.
AnyupWorld *open_text(const char *level, AnyupAxes axes);
AnyupHandle add_walker(AnyupWorld *world, float x, float y, float z);
AnyupMover mover(const AnyupWorld *world, AnyupHandle handle);
uint64_t hash(const AnyupWorld *world);
void run(AnyupWorld *world, int ticks);

void a_game_moves_as_in_rust_in_any_axes(const char *expected_path);
void settings_are_listed_in_the_callers_units(void);
void bad_calls_are_refused_and_change_nothing(void);
void the_callers_floating_point_mode_does_not_matter(void);
void a_level_opens_from_bytes(void);
void a_save_goes_on_in_another_world(void);
void a_stomp_is_an_event_and_a_ray_sees_the_mover(void);
void a_move_of_the_games_own_is_in_the_snapshot(void);
void a_peer_that_applies_the_edits_keeps_in_step(void);
void a_rollback_gives_a_mover_back_to_its_script(void);
void a_server_overrules_and_pins_a_mover(void);
void a_view_draws_a_wide_lawn_in_the_callers_units(void);
void a_route_with_a_branch_tells_of_its_deck(void);
void reading_a_motor_is_no_edit_and_keeps_a_pin(void);
void a_walker_is_sized_and_given_a_preset_as_in_a_scene(void);
void a_capsule_field_runs_from_tip_to_tip_and_a_torus_has_a_tube(void);
void a_found_route_goes_with_its_moving_deck(void);

#endif
