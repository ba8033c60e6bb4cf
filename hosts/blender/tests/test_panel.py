"""The panel reads and writes plain custom properties."""

import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

from stage import MODULE, Stage, bpy, cube, empty, info


def custom(target: bpy.types.Object) -> dict[str, object]:
    return {
        key: value.to_list() if hasattr(value, "to_list") else value
        for key, value in target.items()
    }


class Panel(Stage):
    def test_fields_are_stored_as_the_reader_wants_them(self) -> None:
        lift = cube("Lift")
        lift.anyup_scenery_gravity = "box"
        lift.anyup_scenery_gravity_size = (1, 2, 3)
        lift.anyup_scenery_shuttle = (1, 2, 5)
        lift.anyup_scenery_traction = 0.1
        lift.anyup_scenery_grass = -5
        expected = {"gravity": "box", "gravity_size": [1, 3, 2], "shuttle": [1, 5, -2]}
        self.assertEqual(custom(lift), {**expected, "traction": 0.1, "grass": 0})
        self.assertEqual(tuple(lift.anyup_scenery_shuttle), (1, 2, 5))
        found = info()
        self.assertEqual((found["fields"], found["moving"]), (["Lift"], ["Lift"]))

    def test_properties_typed_by_hand_are_shown_and_left_as_they_are(self) -> None:
        moon = cube("Moon")
        typed = {"gravity": "Point", "solid": 0, "spin": "fast", "goal": 3}
        for key, value in typed.items():
            moon[key] = value
        self.assertEqual((moon.anyup_scenery_gravity, moon.anyup_scenery_solid), ("point", False))
        self.assertEqual((moon.anyup_role, tuple(moon.anyup_scenery_spin)), ("goal", (0, 0, 0)))
        self.assertEqual(custom(moon), typed)

    def test_a_new_role_replaces_the_last(self) -> None:
        start = empty("Fox")
        start.anyup_role, start.anyup_walker_preset = "walker", "heavy"
        start.anyup_role = "racer"
        self.assertEqual(custom(start), {"start": "racer"})
        start.anyup_role = "pickup"
        self.assertEqual(custom(start), {"pickup": True})

    def test_every_property_can_be_added_drawn_loaded_and_removed(self) -> None:
        sections = sys.modules[f"{MODULE}.catalog"].SECTIONS
        # These need the name of another mover, or a route.
        dependent = ("chase", "flee", "wander", "driver")
        for role in ("scenery", "goal", "walker", "racer"):
            target = cube(role)
            target.data.color_attributes.new("Paint", "BYTE_COLOR", "CORNER")
            target.data.color_attributes.render_color_index = 0
            target.anyup_role = role
            shown = [own for it in sections if role in it.roles for own in it.properties]
            added = [own for own in shown if own.key not in (*dependent, "goal")]
            for own in added:
                bpy.ops.anyup.toggle(field=own.field)
            self.assertEqual(info()["warnings"], [])

            layout, body = MagicMock(), MagicMock()
            layout.panel.return_value = (MagicMock(), body)
            bpy.types.ANYUP_PT_object.draw(SimpleNamespace(layout=layout), bpy.context)
            drawn = [call.args[1] for call in body.row().prop.call_args_list]
            self.assertEqual(drawn, [own.field for own in shown if own.key not in dependent])

            for own in added:
                bpy.ops.anyup.toggle(field=own.field)
            self.assertLessEqual(set(custom(target)), {"start", "goal"})
