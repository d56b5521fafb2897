"""One frame: the world, and the panels over it. The window, `shot` and the benchmark all draw with this."""

from imgui_bundle import imgui, implot
from pyglet import gl

from render.context import Size, panel_renderer
from render.layers.control_room import ControlRoomLayer
from render.layers.hands import HandsLayer
from render.layers.lens import LensLayer
from render.layers.lesson import LessonLayer
from render.layers.scenery import SceneryLayer
from render.layers.timeline import TimelineLayer
from render.layers.workshop import WorkshopLayer
from render.panels import hud, reactor
from render.panels.console import ConsolePanel, draw_recent
from render.panels.frame import Frame
from render.panels.hands import draw_hotbar
from render.panels.icons import Icons
from render.panels.lesson import STRIP_HEIGHT, draw_lesson_strip
from render.panels.menu.menu import Menu
from render.panels.sketch import Sketch
from render.panels.theme import BACKGROUND, apply_theme
from render.panels.timeline import bar
from render.play.game import Game
from render.play.seat import Mode
from render.scene.scene import Scene

_LAYERS = (SceneryLayer, LessonLayer, TimelineLayer, WorkshopLayer, HandsLayer, LensLayer, ControlRoomLayer)


class Screen:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._scene = Scene(game.box.view)
        self._icons = Icons(self._scene.appearances)
        imgui.create_context()
        implot.create_context()
        imgui.get_io().set_ini_filename("")
        apply_theme()
        self._renderer = panel_renderer()
        self._reactor, self._console, self._menu = reactor.ReactorPanel(), ConsolePanel(), Menu(game)
        self._layers = [layer(game, self._scene) for layer in _LAYERS]

    def close(self) -> None:
        for layer in self._layers:
            layer.close()
        self._icons.close()
        self._renderer.shutdown()
        implot.destroy_context()
        imgui.destroy_context()

    def draw(self, pixels: Size, scale: float, seconds: float) -> None:
        """Draw into a buffer of some size, with `scale` pixels to each unit of the panels."""
        game, size = self._game, (pixels[0] / scale, pixels[1] / scale)
        in_room = game.mode is Mode.CONTROL_ROOM
        show_hud = game.show_hud and not in_room and game.mode is not Mode.MENU
        beside_panel = in_room or (show_hud and game.show_panel)
        area = max(size[0] - reactor.WIDTH * beside_panel, 1), size[1]
        if self._scene.take_up(game.box.view):
            self._icons.use(self._scene.appearances)
        if not in_room:  # This may put up the busy mark, which keeps no depths, so it comes before any drawing.
            game.look()
            for layer in self._layers:
                layer.prepare()
        gl.glClearColor(*BACKGROUND)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)
        if not in_room:
            self._draw_world((max(round(area[0] * scale), 1), max(pixels[1], 1)))

        io = imgui.get_io()
        io.display_size, io.display_framebuffer_scale = imgui.ImVec2(*size), imgui.ImVec2(scale, scale)
        io.delta_time = max(seconds, 1e-4)
        imgui.new_frame()
        if beside_panel:
            self._reactor.draw(game, size)
        hit = game.hands.aim() if game.show_hud and game.in_world else None
        if in_room and game.tutor.attempt and game.tutor.shown:
            draw_lesson_strip(game, game.tutor.attempt, area)
            area = area[0], area[1] - STRIP_HEIGHT
        if game.show and (in_room or (show_hud and game.in_world)):
            bar.draw_bar(game, game.show, area)
            area = area[0], area[1] - bar.HEIGHT * in_room
        frame = Frame(area, self._icons, hit.position if hit else None)
        if show_hud:
            self._draw_hud(frame, self._reactor.inspected if beside_panel else None)
        self._draw_sheet(frame)
        imgui.render()
        self._renderer.render(imgui.get_draw_data())

    def _draw_world(self, viewport: Size) -> None:
        for layer in self._layers:
            layer.draw_world(viewport)

    def _draw_hud(self, frame: Frame, inspected: str | None) -> None:
        game = self._game
        hud.draw_status(game, frame)
        if game.mode is not Mode.CONSOLE:
            draw_recent(game, frame)
            if game.show is None or game.mode is Mode.INVENTORY:
                draw_hotbar(game, frame)
        if game.in_world:
            sketch = Sketch(game.actor.camera, frame.area)
            for layer in self._layers:
                layer.draw_hud(frame, sketch)
            sketch.marks(dict.fromkeys(game.lens.reading.marks + game.scenery.marks(inspected)))
            hud.draw_crosshair(frame.area)
            if title := game.actor.titles.showing:
                hud.draw_title(title, frame.area)

    def _draw_sheet(self, frame: Frame) -> None:
        game, mode = self._game, self._game.mode
        if mode is Mode.CONSOLE:
            self._console.draw(game, frame.area)
        elif mode is Mode.MENU:
            self._menu.draw()
        for layer in self._layers:
            if mode in layer.sheets:
                layer.draw_sheet(frame)
