// A small renderer: flat triangles, painted from the furthest to the nearest.
#pragma once

#include <SDL.h>
#include <anyup.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

using Vec3 = AnyupVec3;
using Triangle = std::array<Vec3, 3>;

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, float by) { return {a.x * by, a.y * by, a.z * by}; }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 unit(Vec3 a) { return a * (1 / std::sqrt(dot(a, a) + 1e-20f)); }
inline Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline Vec3 rotate(AnyupQuat by, Vec3 vector) {
    Vec3 axis{by.x, by.y, by.z}, once = cross(axis, vector);
    return vector + (once * by.w + cross(axis, once)) * 2;
}

class Canvas {
  public:
    static constexpr int WIDTH = 1280, HEIGHT = 720;

    explicit Canvas(const AnyupView &seen) : view(seen) {}

    // Adds a model at `pose`, lit from over the camera's shoulder. `lift` paints it that many
    // metres sooner than it would be, so that ground does not cover what stands on it.
    void model(const std::vector<Triangle> &triangles, AnyupPose pose, Vec3 color, float lift = 0) {
        Vec3 light = rotate(view.pose.rotation, unit({-0.4f, 0.8f, 0.5f}));
        for (Triangle corners : triangles) {
            std::transform(corners.begin(), corners.end(), corners.begin(),
                           [&](Vec3 own) { return pose.position + rotate(pose.rotation, own); });
            Vec3 normal = unit(cross(corners[1] - corners[0], corners[2] - corners[0]));
            float side = std::copysign(1.0f, dot(normal, view.pose.position - corners[0]));
            Vec3 lit = color * (0.7f + 0.3f * side * dot(normal, light));
            add(corners, {lit, lit, lit}, lift);
        }
    }

    void blade(const AnyupBlade &blade) {
        Vec3 half = unit(cross(blade.direction, blade.root - view.pose.position)) * 0.035f;
        Vec3 root{0.2f, 0.45f, 0.2f}, tip{0.65f, 0.9f, 0.4f};
        add({blade.root - half, blade.root + half, blade.root + blade.direction * blade.height},
            {root, root, tip}, 0);
    }

    void paint(SDL_Renderer *renderer) {
        std::sort(faces.begin(), faces.end(),
                  [](const Face &a, const Face &b) { return a.depth > b.depth; });
        std::vector<SDL_Vertex> corners;
        for (const Face &face : faces) {
            corners.insert(corners.end(), face.corners.begin(), face.corners.end());
        }
        SDL_SetRenderDrawColor(renderer, 24, 28, 58, 255);
        SDL_RenderClear(renderer);
        SDL_RenderGeometry(renderer, nullptr, corners.data(), int(corners.size()), nullptr, 0);
    }

  private:
    struct Face {
        std::array<SDL_Vertex, 3> corners;
        float depth;
    };

    void add(const Triangle &corners, const std::array<Vec3, 3> &colors, float lift) {
        AnyupQuat turn = view.pose.rotation;
        float zoom = 0.5f * HEIGHT / std::tan(view.fov * 3.14159f / 360);
        Face face{{}, lift};
        for (size_t index = 0; index < 3; index++) {
            Vec3 at =
                rotate({-turn.x, -turn.y, -turn.z, turn.w}, corners[index] - view.pose.position);
            if (at.z > -0.5f) {
                return;
            }
            Vec3 color = colors[index] * 255;
            face.corners[index] = {
                {0.5f * WIDTH - zoom * at.x / at.z, 0.5f * HEIGHT + zoom * at.y / at.z},
                {Uint8(color.x), Uint8(color.y), Uint8(color.z), 255},
                {0, 0}};
            face.depth -= at.z / 3;
        }
        faces.push_back(face);
    }

    AnyupView view;
    std::vector<Face> faces;
};
