"""The anyup tab of the 3D viewport's sidebar."""

import textwrap

import bpy

from . import check, export, fields
from .catalog import SECTIONS, Section

# About as many letters as fit on a line of the sidebar.
LINE_LETTERS = 40


class Sidebar:
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "anyup"


class ANYUP_PT_level(Sidebar, bpy.types.Panel):
    bl_label = "Level"

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.operator(export.Export.bl_idname, icon="EXPORT")
        self.layout.operator(check.Check.bl_idname, icon="VIEWZOOM")
        markers = check.markers(context.scene)
        for marker in markers:
            _draw_finding(self.layout.box().column(align=True), marker)
        if markers:
            self.layout.operator(check.Clear.bl_idname, icon="X")


class ANYUP_PT_object(Sidebar, bpy.types.Panel):
    bl_label = "Object"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return context.object is not None and check.MARK not in context.object

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.prop(context.object, "anyup_role")
        for section in SECTIONS:
            if context.object.anyup_role in section.roles:
                _draw_section(self.layout, section, context.object)


def _draw_finding(layout: bpy.types.UILayout, marker: bpy.types.Object) -> None:
    layout.label(text=marker.name, icon="ERROR")
    for line in textwrap.wrap(marker[check.MARK], LINE_LETTERS):
        layout.label(text=line)


def _draw_section(layout: bpy.types.UILayout, section: Section, target: bpy.types.Object) -> None:
    """A property that is not set shows no value, since a parent or a preset may give it one."""
    given = sum(own.key in target for own in section.properties)
    header, body = layout.panel(f"anyup_{section.title}", default_closed=True)
    header.label(text=f"{section.title} ({given})" if given else section.title)
    if body is None:
        return
    for own in section.properties:
        row = body.row(align=True)
        if own.key in target:
            row.prop(target, own.field)
            button = row.operator(fields.Toggle.bl_idname, text="", icon="X")
        else:
            row.label(text=own.label)
            button = row.operator(fields.Toggle.bl_idname, text="", icon="ADD")
        button.field = own.field


CLASSES = (ANYUP_PT_level, ANYUP_PT_object)
