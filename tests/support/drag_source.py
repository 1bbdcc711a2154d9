"""The file manager's side of a drag and drop on X11 (XDND), which xdotool cannot play."""

import ctypes
from ctypes import POINTER, Structure, byref, c_char_p, c_int, c_long, c_ulong, c_void_p

from window import wait_for

SELECTION_REQUEST, SELECTION_NOTIFY, CLIENT_MESSAGE = 30, 31, 33
XDND_VERSION = 5


class Event(Structure):
    """An XEvent. After the common fields, each of those that matter here takes a long."""

    _fields_ = [
        ("type", c_int),
        ("serial", c_ulong),
        ("send_event", c_int),
        ("display", c_void_p),
        ("rest", c_long * 20),
    ]


xlib = ctypes.CDLL("libX11.so.6")
for name, result, arguments in (
    ("XOpenDisplay", c_void_p, [c_char_p]),
    ("XCloseDisplay", c_int, [c_void_p]),
    ("XDefaultRootWindow", c_ulong, [c_void_p]),
    ("XCreateSimpleWindow", c_ulong, [c_void_p, c_ulong] + [c_int] * 5 + [c_ulong] * 2),
    ("XInternAtom", c_ulong, [c_void_p, c_char_p, c_int]),
    ("XSetSelectionOwner", c_int, [c_void_p] + [c_ulong] * 3),
    ("XSendEvent", c_int, [c_void_p, c_ulong, c_int, c_long, POINTER(Event)]),
    ("XCheckTypedEvent", c_int, [c_void_p, c_int, POINTER(Event)]),
    ("XChangeProperty", c_int, [c_void_p] + [c_ulong] * 3 + [c_int] * 2 + [c_char_p, c_int]),
):
    getattr(xlib, name).restype = result
    getattr(xlib, name).argtypes = arguments


def drop_file(display_name, target, path):
    display = xlib.XOpenDisplay(display_name.encode())
    root = xlib.XDefaultRootWindow(display)
    source = xlib.XCreateSimpleWindow(display, root, 0, 0, 1, 1, 0, 0, 0)

    def atom(name):
        return xlib.XInternAtom(display, name.encode(), False)

    def send(kind, *rest):
        xlib.XSendEvent(display, target, False, 0, Event(type=kind, rest=rest))

    def receive(kind):
        event = Event()
        wait_for(lambda: xlib.XCheckTypedEvent(display, kind, byref(event)), "the window's answer")
        return event.rest

    uri_list = atom("text/uri-list")
    xlib.XSetSelectionOwner(display, atom("XdndSelection"), source, 0)
    send(CLIENT_MESSAGE, target, atom("XdndEnter"), 32, source, XDND_VERSION << 24, uri_list)
    send(CLIENT_MESSAGE, target, atom("XdndDrop"), 32, source)
    _, requestor, selection, _, holder, time = receive(SELECTION_REQUEST)[:6]
    text = f"{path.as_uri()}\r\n".encode()
    xlib.XChangeProperty(display, requestor, holder, uri_list, 8, 0, text, len(text))
    send(SELECTION_NOTIFY, requestor, selection, uri_list, holder, time)
    receive(CLIENT_MESSAGE)  # XdndFinished
    xlib.XCloseDisplay(display)
