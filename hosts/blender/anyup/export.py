"""Exporting a level with the options that anyup needs."""

from pathlib import Path

import bpy
from bpy_extras.io_utils import ExportHelper

OPTIONS = {
    "export_format": "GLB",
    "export_yup": True,
    "export_extras": True,
    "export_apply": True,
    "export_animations": True,
    # Routes and curves of gravity are lines.
    "use_mesh_edges": True,
    # What the designer cannot see must not become a wall.
    "use_active_scene": True,
    "use_visible": True,
    "use_renderable": True,
    "use_selection": False,
    "export_gn_mesh": True,
    # GPU instances lose their custom properties.
    "export_gpu_instances": False,
}


def write(path: Path) -> None:
    bpy.ops.export_scene.gltf(filepath=str(path), **OPTIONS)


class Export(bpy.types.Operator, ExportHelper):
    """Export what is visible as a .glb, with the options that anyup needs"""

    bl_idname = "anyup.export"
    bl_label = "Export Level"
    filename_ext = ".glb"

    filter_glob: bpy.props.StringProperty(default="*.glb", options={"HIDDEN"})  # type: ignore[valid-type]

    def execute(self, _context: bpy.types.Context) -> set[str]:
        write(Path(self.filepath))
        return {"FINISHED"}


def draw_menu_item(menu: bpy.types.Menu, _context: bpy.types.Context) -> None:
    menu.layout.operator(Export.bl_idname, text="anyup Level (.glb)")


CLASSES = (Export,)
