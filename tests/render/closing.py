"""The one thing that the tests need of a window manager."""

import ctypes

from pyglet.libs.x11 import xlib


def ask_to_close(window):
    display, event = xlib.XOpenDisplay(None), xlib.XEvent()
    message = event.xclient
    message.type, message.window, message.format = xlib.ClientMessage, window, 32
    message.message_type = xlib.XInternAtom(display, b"WM_PROTOCOLS", False)
    message.data.l[0] = xlib.XInternAtom(display, b"WM_DELETE_WINDOW", False)
    xlib.XSendEvent(display, window, False, 0, ctypes.byref(event))
    xlib.XCloseDisplay(display)
