"""What the mouse can do on the editor's table. A new tool is a `Tool`, listed here."""

from wartime_sim.ui.editor.tools.base import Tool
from wartime_sim.ui.editor.tools.drawing import ShapeTool, WallTool, ZoneTool
from wartime_sim.ui.editor.tools.generating import GenerateTool
from wartime_sim.ui.editor.tools.measuring import RulerTool, SightTool
from wartime_sim.ui.editor.tools.placing import DoorTool, EraseTool, GoalTool, StampTool
from wartime_sim.ui.editor.tools.selecting import SelectTool
from wartime_sim.ui.editor.tools.units import UnitTool

# Those with a hotkey get a button, in this order.
TOOLS: tuple[type[Tool], ...] = (
    SelectTool, UnitTool, ShapeTool, WallTool, DoorTool, ZoneTool, GoalTool, EraseTool, RulerTool,
    SightTool, StampTool, GenerateTool,
)  # fmt: skip
