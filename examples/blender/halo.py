"""Builds a level with walkers, racers and grass, and exports it as halo.glb beside this file.

    blender --background --factory-startup --python halo.py [-- --blend]

With --blend it also saves halo.blend, to open and edit. All that the game needs is in the custom
properties, which are the keyword arguments of `add`.
"""

import random
import sys
from math import cos, sin, tau
from pathlib import Path

import bmesh
import bpy
from mathutils import Matrix, Vector

PLANET_RADIUS = 14
HALO_RADIUS = 60
HALO_STEPS = 96
UP = Vector((0, 0, 1))


def material(name, srgb, glow=0):
    """A matt material of a colour such as "#80c040"."""
    color = [(int(srgb[at : at + 2], 16) / 255) ** 2.2 for at in (1, 3, 5)] + [1]
    made = bpy.data.materials.new(name)
    made.use_nodes = True
    inputs = made.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = color
    inputs["Roughness"].default_value = 0.85
    # The socket was renamed in Blender 4.
    (inputs.get("Emission Color") or inputs["Emission"]).default_value = color
    inputs["Emission Strength"].default_value = glow
    return made


def add(name, mesh=None, at=Matrix(), parent=None, **properties):
    """An object, or with no mesh an empty, placed by `at` within its parent."""
    made = bpy.data.objects.new(name, mesh)
    bpy.context.collection.objects.link(made)
    made.parent, made.matrix_basis = parent, at
    for key, value in properties.items():
        made[key] = value
    return made


def standing(position, up, facing=Vector((0, 1, 0))):
    """A placement whose Z is `up` and whose Y, the way that a mover faces, is near `facing`."""
    up = up.normalized()
    right = facing.cross(up).normalized()
    return Matrix.Translation(position) @ Matrix((right, up.cross(right), up)).transposed().to_4x4()


def solid(name, *parts):
    """A mesh of (material, bmesh operator, its arguments) parts."""
    mesh, shape = bpy.data.meshes.new(name), bmesh.new()
    for slot, (paint, operator, arguments) in enumerate(parts):
        mesh.materials.append(paint)
        for vertex in operator(shape, **arguments)["verts"]:
            for face in vertex.link_faces:
                face.material_index = slot
    shape.to_mesh(mesh)
    return mesh


def ball(paint, radius, subdivisions):
    return paint, bmesh.ops.create_icosphere, dict(radius=radius, subdivisions=subdivisions)


def cone(paint, bottom, top, low, high, sides=7):
    middle = Matrix.Translation(UP * (low + high) / 2)
    size = dict(radius1=bottom, radius2=top, depth=high - low, segments=sides)
    return paint, bmesh.ops.create_cone, dict(cap_ends=True, matrix=middle, **size)


def ground(direction):
    """The point of the planet's rolling surface that lies in `direction` from its centre."""
    x, y, z = direction = Vector(direction).normalized()
    return direction * (PLANET_RADIUS + 0.7 * sin(4 * x) * cos(3 * y) + 0.4 * sin(5 * y) * z)


def upright(direction, lift=0):
    return standing(ground(direction) + Vector(direction).normalized() * lift, Vector(direction))


def build_planet():
    soil = solid("Planet", ball(material("Meadow", "#4f9a3c"), 1, 4))
    for vertex in soil.vertices:
        vertex.co = ground(vertex.co)
    for face in soil.polygons:
        face.use_smooth = True
    planet = add("Planet", soil, gravity="surface", grass=30, grass_height=0.5)

    bark, stone = material("Bark", "#7a5236"), material("Stone", "#a5a3b3")
    kinds = [("Rock", solid("Rock", ball(stone, 0.9, 1)))]
    for name, color in [("Pine", "#1f7356"), ("Larch", "#eba23a")]:
        leaves = material(name, color)
        tiers = [cone(leaves, 1.5 - 0.35 * i, 0, 2 + 0.9 * i, 3.8 + 0.8 * i) for i in range(3)]
        kinds.append((name, solid(name, cone(bark, 0.3, 0.2, -0.5, 2.2), *tiers)))
    scatter, count = random.Random(7), 30
    for index in range(2, count):
        # A sunflower's spiral spreads them evenly, and leaves a clearing on top.
        z, turn = 1 - 2 * (index + 0.5) / count, index * tau * 0.382
        direction = (cos(turn) * (1 - z * z) ** 0.5, sin(turn) * (1 - z * z) ** 0.5, z)
        size = Matrix.Scale(scatter.uniform(0.8, 1.3), 4) @ Matrix.Rotation(turn, 4, "Z")
        add(*kinds[index % len(kinds)], upright(direction) @ size, parent=planet)

    add("Fox", at=upright((0, 0, 1), 0.1), start="walker", look="fox", player=True)
    add("Yak", at=upright((0.3, -0.5, 1), 0.1), start="walker", look="yak", chase="Fox", speed=3)


def build_moon():
    """A spinning moon with a star on top, and a lift that goes up to its field."""
    dust, brass = material("Dust", "#d9c8ee"), material("Brass", "#f2c14e")
    # Vectors in properties are in glTF's axes: Blender's (x, y, z) is written (x, z, -y).
    lift = solid("Lift", cone(brass, 1.6, 1.6, -0.5, 0.2, sides=12))
    way = Vector((0, 0.45, 1)).normalized()
    rise = way * 7
    add("Lift", lift, upright(way), shuttle=(rise.x, rise.z, -rise.y), shuttle_seconds=4)

    place = upright(way, 14.5)
    moon = add("Moon", solid("Moon", ball(dust, 3.5, 3)), place, spin=(0, 12, 0))
    add("Moon's pull", parent=moon, gravity="point", gravity_range=6.5, gravity_priority=1)
    add("Star", at=place @ Matrix.Translation(UP * 4.5), goal=True, look="star")


def on_halo(step, across=0, height=0):
    """A point over the deck of a ring that is raced on from inside, and weaves as it goes."""
    angle = tau * step / HALO_STEPS
    outward = Vector((cos(angle), sin(angle), 0))
    return outward * (HALO_RADIUS - height) + UP * (across + 5 * sin(3 * angle))


def band(name, steps, section, paints):
    """A mesh of the (across, height) `section` swept along `steps`, with a paint for each strip."""
    width = len(section)
    points = [on_halo(step, *point) for step in steps for point in section]
    corners = [row * width + strip for row in range(len(steps) - 1) for strip in range(width - 1)]
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], [(at, at + 1, at + width + 1, at + width) for at in corners])
    slots = list(dict.fromkeys(paints))
    for paint in slots:
        mesh.materials.append(paint)
    for face in mesh.polygons:
        face.material_index = slots.index(paints[face.index % len(paints)])
    return mesh


def build_halo():
    deck, line = material("Deck", "#3b4470"), material("Line", "#f4f1e8")
    rail, pad = material("Rail", "#ff6f61", glow=0.6), material("Pad", "#45e6ff", glow=1)
    half = [(0.2, 0), (7, 0), (7, 1.6), (7.6, 1.6), (7.6, -0.8)]
    section = [(-across, height) for across, height in reversed(half)] + half + [(-7.6, -0.8)]
    paints = [deck, rail, rail, deck, line, deck, rail, rail, deck, line]
    ring = band("Halo", range(HALO_STEPS + 1), section, paints)
    halo = add("Halo", ring, gravity="surface", gravity_range=15, gravity_priority=1)
    for step in (12, 44, 76):
        strip = band("Pad", range(step, step + 3), [(-3, 0.03), (3, 0.03)], [pad])
        add("Pad", strip, parent=halo, boost=40)

    route = bpy.data.meshes.new("Route")
    steps = range(HALO_STEPS)
    route.from_pydata([on_halo(i) for i in steps], [(i, (i + 1) % HALO_STEPS) for i in steps], [])
    add("Route", route, route=True)

    for name, across, color in [("Comet", -3, "#ffd23f"), ("Swift", 3, "#3fa7ff")]:
        position = on_halo(-1, across, 1)
        place = standing(position, position - on_halo(-1, across), on_halo(0, across, 1) - position)
        add(name, at=place, start="racer", driver="ai", top_speed=60, color=color)


def export(path):
    bpy.ops.export_scene.gltf(
        filepath=str(path),
        export_extras=True,  # Include > Custom Properties
        export_apply=True,  # Mesh > Apply Modifiers
        use_mesh_edges=True,  # Mesh > Loose Edges
    )


bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.context.scene["anyup_version"] = 1
build_planet()
build_moon()
build_halo()
export(Path(__file__).resolve().with_suffix(".glb"))
if "--blend" in sys.argv:
    bpy.ops.wm.save_as_mainfile(filepath=str(Path(__file__).resolve().with_suffix(".blend")))
