"""Turn a figure into pixels or a file."""

import io

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from PIL import Image

SCREEN_DPI = 170


def pixels(figure: Figure, dpi: int = SCREEN_DPI) -> Image.Image:
    figure.set_dpi(dpi)
    canvas = FigureCanvasAgg(figure)
    figure.draw(canvas.get_renderer())
    return _image(canvas.get_renderer())


def drawn_over(background: Image.Image, axes: Axes) -> Image.Image:
    """The axes drawn on a picture of their figure, which `pixels` made."""
    renderer = RendererAgg(*background.size, axes.figure.dpi)
    np.asarray(renderer.buffer_rgba())[:] = background.convert("RGBA")
    axes.draw(renderer)
    return _image(renderer)


def _image(renderer: RendererAgg) -> Image.Image:
    return Image.fromarray(np.asarray(renderer.buffer_rgba())).convert("RGB")


def png(image: Image.Image) -> bytes:
    """The image as a PNG file, lightly compressed, which is several times quicker."""
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def svg(figure: Figure) -> bytes:
    file = io.BytesIO()
    figure.savefig(file, format="svg", metadata={"Date": None, "Creator": None})
    return file.getvalue()
