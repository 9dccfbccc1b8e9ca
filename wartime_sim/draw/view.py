"""Where the table lies on a surface."""

from dataclasses import dataclass

from wartime_sim.model.measures import Point

Pixel = tuple[float, float]


@dataclass(frozen=True)
class View:
    origin: Pixel  # the pixel of the table's top left corner
    scale: float  # px per cm

    def to_screen(self, point: Point) -> Pixel:
        return (self.origin[0] + point[0] * self.scale, self.origin[1] + point[1] * self.scale)

    def to_table(self, pixel: Pixel) -> Point:
        return ((pixel[0] - self.origin[0]) / self.scale, (pixel[1] - self.origin[1]) / self.scale)
