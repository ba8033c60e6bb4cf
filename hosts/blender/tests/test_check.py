"""The check button marks what `anyup check` finds, where it is."""

from stage import FOLDER, MODULE, Stage, bpy, cube, empty, info


def markers() -> list[bpy.types.Object]:
    return [own for own in bpy.context.scene.objects if "anyup_finding" in own]


def buried_start() -> bpy.types.Object:
    """A walker inside a rock at (1, 2, 1), on a floor. Gives the rock."""
    cube("Floor").scale = (5, 5, 1)
    empty("Fox", (1, 2, 1)).anyup_role = "walker"
    rock = cube("Rock", (1, 2, 2.5))
    rock.scale = (1.5, 1.5, 2)
    return rock


class Check(Stage):
    def test_a_finding_is_marked_until_it_is_mended(self) -> None:
        rock = buried_start()
        for _ in range(2):
            bpy.ops.anyup.check()
            (marker,) = markers()
            self.assertEqual(marker.name, "Buried start")
            self.assertLess((marker.location - bpy.data.objects["Fox"].location).length, 1)
        info()
        self.assertNotIn(b"anyup_finding", (FOLDER / "level.glb").read_bytes())
        bpy.data.objects.remove(rock)
        bpy.ops.anyup.check()
        self.assertEqual((markers(), list(bpy.data.collections)), ([], []))

    def test_clearing_keeps_what_the_designer_put_among_the_markers(self) -> None:
        rock = buried_start()
        bpy.ops.anyup.check()
        rock.users_collection[0].objects.unlink(rock)
        markers()[0].users_collection[0].objects.link(rock)
        bpy.ops.anyup.clear_findings()
        self.assertEqual(sorted(bpy.context.scene.objects.keys()), ["Floor", "Fox", "Rock"])

    def test_a_bad_property_or_a_missing_command_is_reported(self) -> None:
        cube("Moon")["gravity"] = "piont"
        with self.assertRaisesRegex(RuntimeError, 'object "Moon".*did you mean "point"'):
            bpy.ops.anyup.check()
        bpy.context.preferences.addons[MODULE].preferences.command = str(FOLDER / "missing")
        with self.assertRaisesRegex(RuntimeError, "preferences"):
            bpy.ops.anyup.check()
