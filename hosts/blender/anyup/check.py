"""Running `anyup check` on the scene, and marking what it finds."""

import json
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy

from . import axes, export

# The custom property that makes a collection that of the markers, and an empty a marker.
MARK = "anyup_finding"
# What `anyup check` exits with when it has run: the level is sound, or it is not.
REPORTED = (0, 1)


class CheckError(Exception):
    """The check could not be made. The message is for the user."""


@dataclass(frozen=True)
class Finding:
    kind: str
    text: str
    position: axes.Vector


class Run:
    """The command at work on an export in a folder of its own."""

    def __init__(self, command: str) -> None:
        program = shutil.which(bpy.path.abspath(command))
        if program is None:
            raise CheckError(f"There is no command {command!r}. Set it in anyup's preferences")
        self._temporary = TemporaryDirectory(prefix="anyup")
        self._folder = Path(self._temporary.name)
        export.write(self._folder / "level.glb")
        # Files take any amount of output while nobody reads it. A pipe would stall the command.
        with (self._folder / "out").open("w") as out, (self._folder / "err").open("w") as err:
            arguments = [str(Path(program).resolve()), "check", "level.glb", "--json"]
            self._process = subprocess.Popen(arguments, cwd=self._folder, stdout=out, stderr=err)

    def is_done(self) -> bool:
        return self._process.poll() is not None

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        self._temporary.cleanup()

    def result(self) -> tuple[list[Finding], list[str]]:
        """Waits for the findings, and for any warnings and notes."""
        with self._temporary:
            status = self._process.wait()
            said = (self._folder / "err").read_text(encoding="utf-8").splitlines()
            if status not in REPORTED:
                raise CheckError(said[-1] if said else f"anyup ended with status {status}")
            report = json.loads((self._folder / "out").read_text(encoding="utf-8"))
        findings = [
            Finding(it["kind"], f"{it['message']} {it['advice']}", axes.from_gltf(it["position"]))
            for it in report["findings"]
        ]
        return findings, [line for line in said if line.startswith("warning")] + report["notes"]


def markers(scene: bpy.types.Scene) -> list[bpy.types.Object]:
    return [own for group in _groups(scene) for own in group.objects if MARK in own]


def _groups(scene: bpy.types.Scene) -> list[bpy.types.Collection]:
    return [group for group in scene.collection.children if MARK in group]


def mark(scene: bpy.types.Scene, findings: list[Finding]) -> None:
    """Replaces the markers of the last check. Anything else in their collection is kept."""
    for marker in markers(scene):
        bpy.data.objects.remove(marker)
    for group in _groups(scene):
        if not group.objects and not group.children:
            bpy.data.collections.remove(group)
    if not findings:
        return
    group = bpy.data.collections.new("anyup findings")
    group[MARK] = True
    scene.collection.children.link(group)
    for finding in findings:
        marker = bpy.data.objects.new(finding.kind.replace("_", " ").capitalize(), None)
        marker[MARK] = finding.text
        marker.location = finding.position
        marker.empty_display_type = "SPHERE"
        marker.show_name = marker.show_in_front = True
        # This keeps it out of every export.
        marker.hide_render = True
        group.objects.link(marker)


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__

    command: bpy.props.StringProperty(  # type: ignore[valid-type]
        name="anyup Command",
        description="The program that checks a level: its path, or its name on the PATH",
        default="anyup",
        subtype="FILE_PATH",
    )

    def draw(self, _context: bpy.types.Context) -> None:
        self.layout.prop(self, "command")


class Check(bpy.types.Operator):
    """Play-test the level with `anyup check`, and mark what it finds. Esc stops it"""

    bl_idname = "anyup.check"
    bl_label = "Check Level"
    bl_options = {"UNDO"}

    def execute(self, context: bpy.types.Context) -> set[str]:
        return self._finish(context) if self._start(context) else {"CANCELLED"}

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        if not self._start(context):
            return {"CANCELLED"}
        self._timer = context.window_manager.event_timer_add(0.2, window=context.window)
        context.window_manager.modal_handler_add(self)
        context.workspace.status_text_set("anyup is checking the level. Esc stops it")
        return {"RUNNING_MODAL"}

    def modal(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        if event.type == "ESC":
            self.cancel(context)
            return {"CANCELLED"}
        if not self._run.is_done():
            return {"PASS_THROUGH"}
        self._stop_waiting(context)
        return self._finish(context)

    def cancel(self, context: bpy.types.Context) -> None:
        self._stop_waiting(context)
        self._run.stop()

    def _stop_waiting(self, context: bpy.types.Context) -> None:
        context.window_manager.event_timer_remove(self._timer)
        context.workspace.status_text_set(None)

    def _start(self, context: bpy.types.Context) -> bool:
        try:
            self._run = Run(context.preferences.addons[__package__].preferences.command)
        except (CheckError, OSError) as error:
            self.report({"ERROR"}, str(error))
            return False
        return True

    def _finish(self, context: bpy.types.Context) -> set[str]:
        try:
            findings, remarks = self._run.result()
        except CheckError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        mark(context.scene, findings)
        self.report({"INFO"}, f"anyup marked {len(findings)} finding(s)")
        for remark in remarks:
            self.report({"WARNING"}, remark)
        return {"FINISHED"}


class Clear(bpy.types.Operator):
    """Remove the markers of the last check"""

    bl_idname = "anyup.clear_findings"
    bl_label = "Clear Findings"
    bl_options = {"UNDO"}

    def execute(self, context: bpy.types.Context) -> set[str]:
        mark(context.scene, [])
        return {"FINISHED"}


CLASSES = (Preferences, Check, Clear)
