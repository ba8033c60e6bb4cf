// Bad calls.
#include "test.h"

#define REFUSED(call, status, words)                                                               \
    CHECK((call) == ANYUP_STATUS_##status && strstr(anyup_last_error(), words))

static size_t save(const AnyupWorld *world, uint8_t *bytes, size_t capacity) {
    AnyupSnapshot *snapshot = NULL;
    size_t size = 0;
    OK(anyup_snapshot_take(world, &snapshot));
    OK(anyup_snapshot_save(snapshot, bytes, capacity, &size));
    anyup_snapshot_destroy(snapshot);
    return size;
}

void bad_calls_are_refused_and_change_nothing(void) {
    AnyupHandle floor, out;
    AnyupWorld *world = yard(&floor), *none = NULL;
    AnyupHandle fox = add_walker(world, 0, 0, 0), gone = add_walker(world, 5, 0, 0);
    OK(anyup_remove(world, gone));
    run(world, 3);
    static uint8_t before[20000], after[20000];
    size_t size = save(world, before, sizeof before), count = 0;

    const AnyupVec3 zero = {0, 0, 0}, nan = {0, NAN, 0},
                    corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    const uint32_t past_the_end[] = {0, 1, 3};
    const AnyupSetting half_right[] = {anyup_number("speed", 9), anyup_number("radius", -1)};
    const AnyupSetting misspelt = anyup_number("sped", 9), unnamed = anyup_number(NULL, 9);
    const AnyupSetting no_preset = anyup_word("preset", "nimble");
    const AnyupPose unturnable = {zero, {0, 0, 0, 0}};
    const AnyupStart start = anyup_start_at(zero);
    AnyupObject object = anyup_default_object();
    object.field.gravity = 99;
    AnyupShape *shape = NULL;
    AnyupSnapshot *snapshot = NULL;
    AnyupThing thing;
    AnyupHit hit;
    float number = 0;

    REFUSED(anyup_step(NULL, DT), NULL_POINTER, "`world` is null");
    REFUSED(anyup_add_walker(world, start, NULL, 0, NULL), NULL_POINTER, "`handle` is null");
    REFUSED(anyup_add_walker(world, start, NULL, 2, &out), NULL_POINTER, "`settings` is null");
    REFUSED(anyup_set(world, fox, &unnamed, 1), NULL_POINTER, "`name` is null");
    REFUSED(anyup_remove(world, gone), STALE_HANDLE, "was removed");
    REFUSED(anyup_remove(world, (AnyupHandle){12345}), STALE_HANDLE, "never gave out");
    REFUSED(anyup_control_racer(world, fox, (AnyupRacerInput){0}), WRONG_KIND, "needs a racer");
    REFUSED(anyup_motor_float(world, floor, DT), WRONG_KIND, "needs a walker");
    REFUSED(anyup_step(world, NAN), BAD_VALUE, "`dt`");
    REFUSED(anyup_add_prop(world, anyup_start_at(nan), NULL, 0, &out), BAD_VALUE, "`position`");
    REFUSED(anyup_control_walker(world, fox, (AnyupWalkerInput){.toward = nan}), BAD_VALUE,
            "toward");
    REFUSED(anyup_teleport(world, fox, unturnable), BAD_VALUE, "`rotation`");
    REFUSED(anyup_cast_ray(world, zero, nan, 1, (AnyupFilter){0}, &hit), BAD_VALUE, "`direction`");
    REFUSED(anyup_set(world, fox, half_right, 2), BAD_VALUE, "`radius`");
    REFUSED(anyup_shape_mesh(world, corners, 3, past_the_end, 2, NULL, 0, &shape), BAD_VALUE,
            "three");
    REFUSED(anyup_set(world, fox, &misspelt, 1), UNKNOWN_NAME, "sped");
    REFUSED(anyup_add_walker(world, start, &misspelt, 1, &out), UNKNOWN_NAME, "sped");
    REFUSED(anyup_add_walker(world, start, &no_preset, 1, &out), UNKNOWN_NAME, "platformer");
    REFUSED(anyup_shape_mesh(world, corners, 3, past_the_end, 3, NULL, 0, &shape), BAD_INDEX,
            "vertex 3");
    REFUSED(anyup_add_object(world, &object, NULL, 0, &out), BAD_INDEX,
            "99 is not an AnyupGravity");
    REFUSED(anyup_act(world, fox, -1, zero), BAD_INDEX, "AnyupPush");
    REFUSED(anyup_remember(world, fox, SIZE_MAX, &number, 1), BAD_INDEX, "remembers only");
    REFUSED(anyup_world_create((AnyupWorldOptions){.axes = 3}, &none), BAD_INDEX, "AnyupAxes");
    REFUSED(anyup_things(world, &thing, 1, &count), SHORT_BUFFER, "2 are needed");
    REFUSED(anyup_world_open((AnyupWorldOptions){0}, "no/such.toml", &none), BAD_FILE, "such.toml");
    REFUSED(anyup_apply_edit(world, "{", NULL), BAD_VALUE, "not an edit");
    REFUSED(anyup_pin(world, fox, start.pose, nan), BAD_VALUE, "`velocity`");
    REFUSED(anyup_snapshot_load(before, size / 2, &snapshot), BAD_FILE, "not a sound save");

    CHECK(count == 2 && !none && !shape && !snapshot);
    CHECK(save(world, after, sizeof after) == size && !memcmp(before, after, size));
    anyup_world_destroy(world);
    anyup_world_destroy(NULL);
}
