"""A panel of anyup's properties, an export button, and `anyup check` in Blender."""

import bpy

from . import check, export, fields, panel

CLASSES = (*fields.CLASSES, *export.CLASSES, *check.CLASSES, *panel.CLASSES)


def register() -> None:
    fields.register()
    for own in CLASSES:
        bpy.utils.register_class(own)
    bpy.types.TOPBAR_MT_file_export.append(export.draw_menu_item)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_export.remove(export.draw_menu_item)
    for own in reversed(CLASSES):
        bpy.utils.unregister_class(own)
    fields.unregister()
