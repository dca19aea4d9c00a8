"""One outline for each seat, so that nobody has to rely on colour. (0, 0) is the top of the head."""

from behave_bomberman.view.art.painter import SpritePainter, arc, mirrored, star
from behave_bomberman.view.palette import ACCENT, Colour, darker, lighter

EDGE = 3.5
IVORY = (255, 244, 220)


def _aerial(canvas: SpritePainter, colour: Colour) -> None:
    canvas.line(darker(colour, 0.3), [(0, 4), (0, -12)], 4, EDGE)
    canvas.disc((255, 96, 120), (0, -16), 8, EDGE)
    canvas.disc(IVORY, (-2.5, -18.5), 2.5)


def _horns(canvas: SpritePainter, colour: Colour) -> None:
    for side in (-1, 1):
        canvas.shape(IVORY, mirrored([(15, 6), (27, -4), (31, -19), (40, -5), (39, 7), (30, 18)], side), EDGE)


def _cat_ears(canvas: SpritePainter, colour: Colour) -> None:
    for side in (-1, 1):
        canvas.shape(colour, mirrored([(6, 4), (30, -17), (35, 20)], side), EDGE)
        canvas.shape(darker(colour, 0.45), mirrored([(15, 4), (27, -7), (30, 12)], side))


def _crown(canvas: SpritePainter, colour: Colour) -> None:
    points = [(-18, 6), (-23, -17), (-10, -7), (0, -22), (10, -7), (23, -17), (18, 6)]
    canvas.shape(ACCENT, points, EDGE)
    canvas.disc((230, 60, 70), (0, -8), 3.5)


def _long_ears(canvas: SpritePainter, colour: Colour) -> None:
    for side in (-1, 1):
        canvas.line(colour, mirrored([(13, 6), (18, -21)], side), 15, EDGE)
        canvas.line(lighter(colour, 0.6), mirrored([(14, 0), (18, -20)], side), 6)


def _star(canvas: SpritePainter, colour: Colour) -> None:
    canvas.shape(IVORY, star((0, -11), 19, 9), EDGE)


def _sprout(canvas: SpritePainter, colour: Colour) -> None:
    for side in (-1, 1):
        leaf = [(0, 4), (1, -10), (9, -20), (27, -22), (23, -9), (13, -4), (4, -6)]
        canvas.shape((184, 240, 112), mirrored(leaf, side), EDGE)


def _headphones(canvas: SpritePainter, colour: Colour) -> None:
    canvas.line(IVORY, arc((0, 31), 41, 180, 360), 6, EDGE)
    for side in (-1, 1):
        canvas.box(IVORY, (40 * side, 31), (17, 30), 8, EDGE)


HEADGEAR = (_aerial, _horns, _cat_ears, _crown, _long_ears, _star, _sprout, _headphones)
