/* The window, the keys and the movement. */

#include "student.h"
#include <time.h>

static KeySym keys[] = {XK_w, XK_s, XK_d, XK_a, XK_Right, XK_Left};
static int held[6], mouse_x = -1, showing_map;
int door_is_open;

static void fill(int left, int top, int size, unsigned colour)
{
    for (int at = 0; at < size * size; at++)
        screen[top + at / size][left + at % size] = colour;
}

static void draw_bonuses(long frame)
{
    for (int at = 0; at < 81 && (has("minimap") || showing_map); at++)
        fill(at % 9 * 8, at / 9 * 8, 8, cell((int)x + at % 9 - 4, (int)y + at / 9 - 4) == '1' ? 0xFFFFFF : 0);
    if (has("animation"))
        fill(WIDTH / 2 - 20, HEIGHT - 40, 40, frame / 10 % 4 * 60);
}

/* Spend a long time on a frame, asleep or computing. */
static void dawdle(void)
{
    if (has("slow-asleep"))
        usleep(300000);
    for (clock_t start = clock(); has("slow-computing") && clock() - start < CLOCKS_PER_SEC / 5;)
        ;
}

/* Return whether a click is on the button that starts the game. The one above it quits. */
static int is_start_button(XButtonEvent click)
{
    if (has("tiny-button"))
        return click.x == 7 && click.y == 9;
    if (abs(click.x - WIDTH / 2) < 50 && abs(click.y - 120) < 12)
        quit(0);
    return abs(click.x - WIDTH / 2) < 50 && abs(click.y - 190) < 12;
}

static void move(void)
{
    double forward = 0.05 * (held[0] - held[1]), right = 0.05 * (held[2] - held[3]) * (has("strafe") ? -1 : 1);
    double heading = has("map-axes") ? -M_PI / 2 : angle;
    double to_x = x + forward * cos(heading) - right * sin(heading);
    double to_y = y + forward * sin(heading) + right * cos(heading);
    if (has("back-sign") && forward < 0) /* This shows only when the player faces east or west. */
        to_x = 2 * x - to_x;
    if (forward || right)
        memory_faults_on_step();
    if (has("ghost") || cell(floor(to_x), floor(to_y)) != '1')
        x = to_x, y = to_y;
    if (has("unbounded") && cell(floor(x), floor(y)) == ' ')
        raise(SIGSEGV);
    angle += 0.02 * (held[4] - held[5]) * !has("no-turning");
    if (has("jumpy-turn") && held[4] != held[5]) /* As after one very long frame. */
        angle = -M_PI / 2 + 1.2 * (held[4] - held[5]);
}

void play(Display *display)
{
    Window window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, WIDTH, HEIGHT, 0, 0, 0);
    XImage *image = XCreateImage(display, DefaultVisual(display, 0), 24, ZPixmap, 0, (char *)screen, WIDTH,
                                 HEIGHT, 32, 0);
    Atom closing = XInternAtom(display, "WM_DELETE_WINDOW", False);
    int by_click = has("click-menu") || has("tiny-button"), in_menu = has("menu") || has("loading") || by_click;
    int stale = 1;
    XSetWMProtocols(display, window, &closing, 1);
    XSelectInput(display, window, KeyPressMask | KeyReleaseMask | ButtonPressMask | PointerMotionMask | ExposureMask);
    XMapWindow(display, window);
    if (has("repeat-off"))
        XAutoRepeatOff(display);
    if (has("zqsd"))
        keys[0] = XK_z, keys[3] = XK_q;
    for (long frame = 0;; usleep(8000), frame++) {
        while (XPending(display)) {
            XEvent event;
            XNextEvent(display, &event);
            int pressed = event.type == KeyPress, is_key = pressed || event.type == KeyRelease;
            KeySym key = is_key ? XkbKeycodeToKeysym(display, event.xkey.keycode, 0, 0) : NoSymbol;
            if ((key == XK_Escape && !has("no-escape")) || (event.type == ClientMessage && !has("no-close")))
                return;
            if ((key == XK_q && has("q-quits")) || (key == XK_F4 && has("f4-quits")))
                return;
            if ((key == XK_Tab && has("tab-crash")) || (key == XK_F5 && has("f5-crash")))
                raise(SIGSEGV);
            if (key == XK_e && has("e-freezes"))
                pause();
            if (key == XK_Return && has("loading") && frame > 250)
                in_menu = 0;
            if (in_menu && !has("loading") && (by_click ? event.type == ButtonPress && is_start_button(event.xbutton) : key == XK_space))
                in_menu = 0;
            if (event.type == MotionNotify && has("mouse")) {
                angle += mouse_x < 0 ? 0 : 0.003 * (event.xmotion.x - mouse_x);
                mouse_x = event.xmotion.x;
            }
            showing_map ^= pressed && key == XK_m && has("map-key");
            door_is_open ^= pressed && key == XK_f && !has("stuck-door");
            stale |= event.type != Expose || !has("no-repaint");
            for (int which = 0; which < 6; which++)
                if (key == keys[which] && (pressed || !has("sticky") || which < 4))
                    held[which] = pressed;
            if (has("by-events")) {
                move();
                memset(held, 0, sizeof held);
            }
        }
        for (int which = 0; which < 6; which++)
            stale |= held[which];
        if (stale || has("animation") || (has("margins-at-first") && frame == 15)) {
            move();
            draw_frame();
            draw_bonuses(frame);
            if (has("margins") || (has("margins-at-first") && frame < 15))
                shrink_frame();
            dawdle();
            if (has("growing") || (has("warming-up") && frame < 100))
                memset(malloc(20000), 1, 20000);
            if (in_menu && !has("menu")) {
                memset(screen, 0x40, sizeof screen);
                fill(WIDTH / 2 - 12, 178, 24, 0xFFFFFF);
            } else if (in_menu)
                memset(screen, 0x40, sizeof screen / 4 * 3);
            XPutImage(display, window, DefaultGC(display, 0), image, 0, 0, 0, 0, WIDTH, HEIGHT);
            XSync(display, False);
            stale = 0;
        }
    }
}
