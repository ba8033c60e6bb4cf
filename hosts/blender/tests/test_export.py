"""The export button keeps what the designer sees, and nothing else."""

import csv

from stage import FOLDER, Stage, bpy, cube, empty, exported, info


def into_collection(name: str, *members: bpy.types.Object) -> bpy.types.LayerCollection:
    group = bpy.data.collections.new(name)
    bpy.context.scene.collection.children.link(group)
    for member in members:
        member.users_collection[0].objects.unlink(member)
        group.objects.link(member)
    return bpy.context.view_layer.layer_collection.children[name]


def scatter(ground: bpy.types.Object, rock: bpy.types.Object) -> None:
    """Puts an instance of `rock` on each vertex of `ground`, with Geometry Nodes."""
    tree = bpy.data.node_groups.new("Scatter", "GeometryNodeTree")
    for way in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=way, socket_type="NodeSocketGeometry")
    kinds = ("ObjectInfo", "InstanceOnPoints", "JoinGeometry")
    source, place, join = (tree.nodes.new(f"GeometryNode{kind}") for kind in kinds)
    start, end = tree.nodes.new("NodeGroupInput"), tree.nodes.new("NodeGroupOutput")
    source.inputs["Object"].default_value = rock
    source.inputs["As Instance"].default_value = True
    tree.links.new(start.outputs[0], place.inputs["Points"])
    tree.links.new(source.outputs["Geometry"], place.inputs["Instance"])
    tree.links.new(start.outputs[0], join.inputs[0])
    tree.links.new(place.outputs[0], join.inputs[0])
    tree.links.new(join.outputs[0], end.inputs[0])
    ground.modifiers.new("Scatter", "NODES").node_group = tree


class Export(Stage):
    def test_what_is_hidden_or_excluded_is_left_out(self) -> None:
        cube("Floor")
        cube("Hidden").hide_set(True)
        cube("Disabled").hide_viewport = True
        cube("Cutter").hide_render = True
        into_collection("Old", cube("Old wall")).exclude = True
        into_collection("Folded", cube("Draft")).hide_viewport = True
        self.assertEqual(info()["triangles"], 12)

    def test_instances_of_an_excluded_collection_are_kept(self) -> None:
        enemy = empty("Enemy")
        enemy.anyup_role = "walker"
        prefab = into_collection("Camp", enemy, cube("Tent"))
        prefab.exclude = True
        for x in (10, 20):
            camp = empty("Camp", (x, 0, 0))
            camp.instance_type, camp.instance_collection = "COLLECTION", prefab.collection
        found = info()
        self.assertEqual((found["triangles"], found["walkers"]), (24, ["Enemy", "Enemy 2"]))

    def test_geometry_nodes_instances_are_kept(self) -> None:
        rock, ground = cube("Rock"), cube("Ground", (0, 0, 10))
        ground.anyup_scenery_gravity = "point"
        scatter(ground, rock)
        into_collection("Parts", rock).exclude = True
        found = info()
        self.assertEqual((found["triangles"], found["fields"]), (12 + 8 * 12, ["Ground"]))
        self.assertEqual(found["bounds"], [[-2, 8, -2], [2, 12, 2]])

    def test_linked_copies_of_a_pickup_stay_pickups(self) -> None:
        row, coin = empty("Coins"), cube("Coin")
        coin.anyup_role, coin.parent = "pickup", row
        for _ in range(2):
            bpy.context.scene.collection.objects.link(coin.copy())
        self.assertEqual(len(info()["pickups"]), 3)

    def test_modifiers_and_lines_are_exported(self) -> None:
        cube("Wall").modifiers.new("Array", "ARRAY").count = 3
        bpy.ops.mesh.primitive_circle_add(vertices=4, radius=50 * 2**0.5)
        bpy.context.object.anyup_role = "route"
        found = info()
        self.assertEqual(found["triangles"], 36)
        self.assertAlmostEqual(found["route_length"], 400, places=2)

    def test_a_keyframed_lift_carries_its_rider(self) -> None:
        lift = cube("Lift", (0, 0, -1))
        lift.keyframe_insert("location", frame=1)
        lift.location.z += 5
        lift.keyframe_insert("location", frame=48)
        empty("Fox").anyup_role = "walker"
        self.assertEqual(info()["moving"], ["Lift"])
        exported("sim", "--seconds", "3", "--trace", str(FOLDER / "trace.csv"))
        *_, last = csv.DictReader((FOLDER / "trace.csv").read_text().splitlines())
        self.assertAlmostEqual(float(last["y"]), 5, delta=0.02)
