// The same numbers mean in C what they mean in a scene file.
#include "test.h"

static double number(const AnyupWorld *world, AnyupHandle thing, const char *name) {
    AnyupValue value;
    OK(anyup_get(world, thing, name, &value));
    return value.number;
}

void a_walker_is_sized_and_given_a_preset_as_in_a_scene(void) {
    AnyupWorld *world = open_text("walker = [{ name = 'mouse', height = 0.3 },\n"
                                  "          { name = 'yak', preset = 'heavy', speed = 2 }]",
                                  ANYUP_AXES_UNREAL);
    AnyupHandle mouse, yak, own;
    OK(anyup_find(world, "mouse", &mouse));
    OK(anyup_find(world, "yak", &yak));
    const char *names[] = {"radius",        "height",      "step_height", "snap_distance",
                           "crouch_height", "jump_height", "speed",       "mass"};

    const AnyupSetting small = anyup_number("height", 30);
    OK(anyup_add_walker(world, anyup_start_at((AnyupVec3){0, 0, 900}), &small, 1, &own));
    for (size_t index = 0; index < COUNT(names); index++) {
        NEAR(number(world, own, names[index]), number(world, mouse, names[index]), 1e-3);
    }
    const AnyupSetting heavy[] = {anyup_number("speed", 200), anyup_word("preset", "heavy")};
    OK(anyup_set(world, own, heavy, 2));
    for (size_t index = 0; index < COUNT(names); index++) {
        NEAR(number(world, own, names[index]), number(world, yak, names[index]), 1e-3);
    }
    anyup_world_destroy(world);
}

static AnyupVec3 pull_of(AnyupField field, AnyupVec3 point) {
    AnyupWorld *world = NULL;
    AnyupHandle handle;
    AnyupVec3 pull;
    OK(anyup_world_create((AnyupWorldOptions){.threads = 1}, &world));
    AnyupObject object = anyup_default_object();
    object.field = field;
    const AnyupSetting settings[] = {anyup_number("gravity_strength", 10),
                                     anyup_number("gravity_range", 6)};
    OK(anyup_add_object(world, &object, settings, 2, &handle));
    OK(anyup_gravity(world, point, &pull));
    anyup_world_destroy(world);
    return pull;
}

void a_capsule_field_runs_from_tip_to_tip_and_a_torus_has_a_tube(void) {
    // The centre of its upper end is at 5, and the point is (6, 8, 0) from that.
    const AnyupField capsule = {ANYUP_GRAVITY_CAPSULE, .radius = 5, .height = 20};
    NEAR(pull_of(capsule, (AnyupVec3){6, 13, 0}).y, -8, 1e-3);
    const AnyupField torus = {ANYUP_GRAVITY_TORUS, .radius = 20, .tube_radius = 4};
    NEAR(pull_of(torus, (AnyupVec3){20, 9.5f, 0}).y, -10, 1e-3);
    NEAR(pull_of(torus, (AnyupVec3){20, 10.5f, 0}).y, 0, 1e-3);
}

void a_found_route_goes_with_its_moving_deck(void) {
    AnyupWorld *world = open_text(
        "object = [{ box = [20, 1, 420], position = [0, -0.5, -200], shuttle = [8, 0, 0] }]\n"
        "racer = [{ position = [0, 1, 0] }]",
        ANYUP_AXES_GLTF);
    AnyupHandle race;
    AnyupDeck deck;
    OK(anyup_add_race(world, (AnyupRoute){0}, NULL, 0, &race));
    // A shuttle takes four seconds each way.
    run(world, 120);
    OK(anyup_deck_at(world, 100, &deck));
    NEAR(deck.point.x, 4, 0.1);
    anyup_world_destroy(world);
}
