"""Counts WCAG flashes in rendered frames. It shares no code with the limiter: it takes every pixel,
follows each in floating point, and slides the field by pixels and the second by frames."""

import numpy as np

ALLOWED_TRANSITIONS = 6


def linear(frames):
    value = frames / np.float32(255)
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def transitions(signal, marked, size):
    """Where a pixel has moved by `size` against its last move, with either end `marked`."""
    found = np.zeros(signal.shape, bool)
    ends = {sign: (sign * signal[0], marked[0]) for sign in (1, -1)}
    last = np.zeros(signal.shape[1:])
    for frame, (value, mark) in enumerate(zip(signal, marked, strict=True)):
        moves = {
            sign: (last != sign) & (sign * value - start >= size) & (mark | start_mark)
            for sign, (start, start_mark) in ends.items()
        }
        found[frame] = moves[1] | moves[-1]
        last = np.where(moves[1], 1, np.where(moves[-1], -1, last))
        for sign, (start, start_mark) in ends.items():
            restarts = found[frame] | (sign * value < start)
            ends[sign] = (
                np.where(restarts, sign * value, start),
                np.where(restarts, mark, start_mark),
            )
    return found


def sliding_sum(array, length, axis):
    totals = np.insert(np.cumsum(array, axis, np.int32), 0, 0, axis).swapaxes(0, axis)
    return (totals[length:] - totals[:-length]).swapaxes(0, axis)


def flashing_area(frames, fps):
    """The greatest share of any 10 degree field that flashes over three times in any second."""
    red, green, blue = np.moveaxis(linear(frames), -1, 0)
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    is_red = (red > 0) & (red >= 0.8 * (red + green + blue))
    kinds = (
        transitions(luminance, luminance < 0.8, 0.1),
        transitions(np.maximum(red - green - blue, 0) * 320, is_red, 20),
    )
    too_many = np.any([sliding_sum(kind, fps, 0) > ALLOWED_TRANSITIONS for kind in kinds], 0)
    height, width = (side // 3 for side in frames.shape[1:3])
    return sliding_sum(sliding_sum(too_many, height, 1), width, 2).max() / (height * width)


def is_hazard(frames, fps):
    return flashing_area(frames, fps) > 0.25
