// A walker on a grassy planet, with ships racing round it. This is all that calls anyup.
#pragma once

#include "canvas.hpp"

#include <cstring>
#include <memory>
#include <stdexcept>

inline void check(AnyupStatus status) {
    if (status != ANYUP_STATUS_OK) {
        throw std::runtime_error(anyup_last_error());
    }
}

// The whole list of a call that fills a buffer.
template <class Item, class Call> std::vector<Item> all(Call call) {
    std::vector<Item> items;
    size_t count = 0;
    AnyupStatus status;
    while ((status = call(items.data(), items.size(), &count)) == ANYUP_STATUS_SHORT_BUFFER) {
        items.resize(count);
    }
    check(status);
    return items;
}

// An egg from `bottom` to `top` along Y.
inline std::vector<Triangle> egg(float radius, float bottom, float top, int rings) {
    auto at = [&](int ring, int side) {
        float down = 3.14159265f * float(ring) / float(rings),
              round = 3.14159265f * float(side) / float(rings);
        return Vec3{radius * std::sin(down) * std::sin(round),
                    bottom + (top - bottom) * (0.5f + 0.5f * std::cos(down)),
                    radius * std::sin(down) * std::cos(round)};
    };
    std::vector<Triangle> triangles;
    for (int ring = 0; ring < rings; ring++) {
        for (int side = 0; side < 2 * rings; side++) {
            triangles.push_back({at(ring, side), at(ring + 1, side), at(ring + 1, side + 1)});
            triangles.push_back({at(ring, side), at(ring + 1, side + 1), at(ring, side + 1)});
        }
    }
    return triangles;
}

class Game {
  public:
    static constexpr float DT = 1.0f / 60, RADIUS = 7;

    Game() {
        const char *level = R"(
            track = [{ name = "ring", width = 7, points = [
                [30, -2, 0], { position = [0, 3, -30], bank = -50 }, [-30, -2, 0], { position = [0, -7, 30], bank = -50 }] }]
            race = { grid = true, grid_spacing = 3 }
            racer = [{ driver = "ai", count = 6, top_speed = 22 }])";
        AnyupFile file{"ring.toml", reinterpret_cast<const uint8_t *>(level), std::strlen(level)};
        AnyupWorld *made = nullptr;
        check(anyup_world_open_bytes({}, &file, 1, &made));
        world.reset(made);
        check(anyup_find(made, "ring", &ring));
        auto corners =
            all<Vec3>([&](auto... list) { return anyup_triangles(made, ring, list...); });
        for (size_t first = 0; first + 2 < corners.size(); first += 3) {
            deck.push_back({corners[first], corners[first + 1], corners[first + 2]});
        }

        AnyupShape *ball = nullptr;
        check(anyup_shape_sphere(made, RADIUS, &ball));
        AnyupObject object = anyup_default_object();
        object.shape = ball;
        object.field.gravity = ANYUP_GRAVITY_POINT;
        object.grass = true;
        AnyupSetting grass[] = {anyup_number("grass_density", 60),
                                anyup_number("grass_height", 0.55)};
        check(anyup_add_object(made, &object, grass, 2, &planet));
        anyup_shape_destroy(ball);

        AnyupSetting build = anyup_word("preset", "platformer");
        AnyupSetting back = anyup_vector("offset", {0, 3.5f, 8});
        check(anyup_add_walker(made, anyup_start_at({0, RADIUS, 0}), &build, 1, &fox));
        check(anyup_add_camera(made, fox, &back, 1, &camera));
    }

    void tick(float right, float up, bool jump) {
        AnyupWalkerInput input{};
        input.jump = jump;
        check(anyup_stick(world.get(), camera, right, up, &input.toward));
        check(anyup_control_walker(world.get(), fox, input));
        check(anyup_step(world.get(), DT));
    }

    void look(float yaw, float pitch) { check(anyup_look(world.get(), camera, yaw, pitch)); }

    void cut() {
        AnyupHarvest harvest;
        check(anyup_cut_sphere(world.get(), pose(fox, 1).position, 1.6f, &harvest));
    }

    // The picture a `share` of the way through the last tick.
    Canvas picture(float share) const {
        AnyupView view;
        check(anyup_view(world.get(), camera, share, &view));
        Canvas canvas(view);
        canvas.model(deck, pose(ring, share), {0.55f, 0.6f, 0.85f}, 4);
        canvas.model(ground, pose(planet, share), {0.24f, 0.5f, 0.24f}, 0.6f);
        auto blades = [&](auto... list) {
            return anyup_blades(world.get(), planet, {}, 2 * RADIUS, list...);
        };
        for (const AnyupBlade &blade : all<AnyupBlade>(blades)) {
            if (dot(blade.up, unit(view.pose.position - blade.root)) > -0.25f) {
                canvas.blade(blade);
            }
        }
        for (const auto &it :
             all<AnyupMover>([&](auto... list) { return anyup_movers(world.get(), list...); })) {
            bool walks = it.kind == ANYUP_KIND_WALKER;
            canvas.model(walks ? body : hull, pose(it.handle, share),
                         walks ? Vec3{1, 0.55f, 0.2f} : Vec3{1, 0.4f, 0.55f});
        }
        return canvas;
    }

  private:
    AnyupPose pose(AnyupHandle thing, float share) const {
        AnyupPose found;
        check(anyup_poses(world.get(), &thing, 1, share, &found));
        return found;
    }

    std::unique_ptr<AnyupWorld, decltype(&anyup_world_destroy)> world{nullptr, anyup_world_destroy};
    AnyupHandle ring{}, planet{}, fox{}, camera{};
    std::vector<Triangle> deck, ground = egg(RADIUS, -RADIUS, RADIUS, 36),
                                body = egg(0.45f, 0, 1.7f, 10);
    std::vector<Triangle> hull = {{{{0, 0, -1.8f}, {-1.1f, 0, 1}, {0, 0.7f, 0.8f}}},
                                  {{{0, 0, -1.8f}, {0, 0.7f, 0.8f}, {1.1f, 0, 1}}},
                                  {{{-1.1f, 0, 1}, {1.1f, 0, 1}, {0, 0.7f, 0.8f}}}};
};
