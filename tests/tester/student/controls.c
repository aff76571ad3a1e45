/* The window, the keys and the movement. */

#include "student.h"

static const KeySym KEYS[] = {XK_w, XK_s, XK_d, XK_a, XK_Right, XK_Left};
static int held[6];

static void move(void)
{
    double forward = 0.05 * (held[0] - held[1]), right = 0.05 * (held[2] - held[3]) * (has("strafe") ? -1 : 1);
    double heading = has("map-axes") ? -M_PI / 2 : angle;
    double to_x = x + forward * cos(heading) - right * sin(heading);
    double to_y = y + forward * sin(heading) + right * cos(heading);
    if (forward || right)
        memory_faults_on_step();
    if (has("ghost") || cell(floor(to_x), floor(to_y)) != '1')
        x = to_x, y = to_y;
    if (has("unbounded") && cell(floor(x), floor(y)) == ' ')
        raise(SIGSEGV);
    angle += 0.02 * (held[4] - held[5]) * !has("no-turning");
}

void play(Display *display)
{
    Window window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, WIDTH, HEIGHT, 0, 0, 0);
    XImage *image = XCreateImage(display, DefaultVisual(display, 0), 24, ZPixmap, 0, (char *)screen, WIDTH,
                                 HEIGHT, 32, 0);
    Atom closing = XInternAtom(display, "WM_DELETE_WINDOW", False);
    int in_menu = has("menu"), stale = 1;
    XSetWMProtocols(display, window, &closing, 1);
    XSelectInput(display, window, KeyPressMask | KeyReleaseMask | ExposureMask);
    XMapWindow(display, window);
    if (has("repeat-off"))
        XAutoRepeatOff(display);
    for (;; usleep(8000)) {
        while (XPending(display)) {
            XEvent event;
            XNextEvent(display, &event);
            int pressed = event.type == KeyPress, is_key = pressed || event.type == KeyRelease;
            KeySym key = is_key ? XkbKeycodeToKeysym(display, event.xkey.keycode, 0, 0) : NoSymbol;
            if ((key == XK_Escape && !has("no-escape")) || (event.type == ClientMessage && !has("no-close")))
                return;
            in_menu &= key != XK_space;
            stale = 1;
            for (int which = 0; which < 6; which++)
                if (key == KEYS[which] && (pressed || !has("sticky") || which < 4))
                    held[which] = pressed;
            if (has("by-events")) {
                move();
                memset(held, 0, sizeof held);
            }
        }
        for (int which = 0; which < 6; which++)
            stale |= held[which];
        if (stale) {
            move();
            draw_frame();
            if (in_menu)
                memset(screen, 0x40, sizeof screen / 4 * 3);
            XPutImage(display, window, DefaultGC(display, 0), image, 0, 0, 0, 0, WIDTH, HEIGHT);
            XSync(display, False);
            stale = 0;
        }
    }
}
