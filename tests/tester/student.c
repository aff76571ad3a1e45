/* A small cub3D on plain Xlib, for `cub3d test` to judge. It is sound, but for the words in $FAULTS. */

#include <X11/XKBlib.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/keysym.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 400, HEIGHT = 300, MAX_ROWS = 1000, FLOOR = 4, CEILING = 5, ELEMENTS = 6 };

typedef struct {
    int width, height;
    unsigned *pixels;
} Texture;

static const char *const IDENTIFIERS[ELEMENTS] = {"NO ", "SO ", "WE ", "EA ", "F ", "C "};
static const KeySym KEYS[] = {XK_w, XK_s, XK_d, XK_a, XK_Right, XK_Left};

static char *text, *rows[MAX_ROWS];
static int row_count, held[6];
static Texture textures[4];
static unsigned colours[ELEMENTS], screen[HEIGHT][WIDTH];
static double x, y, angle;

static int has(const char *fault)
{
    static char all[256];
    char word[64];
    if (!*all)
        snprintf(all, sizeof all, " %s ", getenv("FAULTS") ? getenv("FAULTS") : "");
    snprintf(word, sizeof word, " %s ", fault);
    return strstr(all, word) != NULL;
}

static void quit(int status)
{
    free(text);
    for (int face = 0; face < 4; face++)
        free(textures[face].pixels);
    exit(status);
}

static void fail(const char *reason)
{
    if (has("hostile-output"))
        fprintf(stderr, "<script>\033]0;title\007\n");
    if (!has("silent"))
        fprintf(stderr, "Error\n%s\n", reason);
    quit(!has("error-status"));
}

static char *read_file(const char *path)
{
    FILE *file = fopen(path, "r");
    char *data = NULL;
    size_t size = 0;
    if (file && getdelim(&data, &size, 0, file) < 0) {
        while (has("hang") && ferror(file))
            pause();
        free(data);
        data = NULL;
    }
    if (file)
        fclose(file);
    return data;
}

/* The next string of an XPM. */
static char *quoted(char **cursor)
{
    char *start = strchr(*cursor, '"') + 1;
    *cursor = strchr(start, '"') + 1;
    return start;
}

static void read_texture(Texture *texture, const char *path)
{
    static unsigned palette[128][128];
    int count, length;
    if (has("textures-folder") && strncmp(path, "./textures/", 11))
        fail("a texture is not in ./textures/");
    char *data = read_file(path), *cursor = data;
    if (!data || strncmp(data, "/* XPM */", 9)) {
        free(data);
        fail("a texture cannot be read");
    }
    sscanf(quoted(&cursor), "%d %d %d %d", &texture->width, &texture->height, &count, &length);
    while (count--) {
        char *line = quoted(&cursor);
        palette[(int)line[0]][(int)line[length - 1]] = strtol(line + length + 4, NULL, 16);
    }
    unsigned *pixel = texture->pixels = malloc(sizeof *pixel * texture->width * texture->height);
    for (int row = 0; row < texture->height; row++) {
        char *code = quoted(&cursor);
        for (int column = 0; column < texture->width; column++, code += length)
            *pixel++ = palette[(int)code[0]][(int)code[length - 1]];
    }
    free(data);
}

static unsigned read_colour(const char *value)
{
    unsigned colour = 0;
    for (int channel = 0; channel < 3; channel++) {
        size_t digits = strspn(value, "0123456789");
        if (has("crash") && channel == 1 && !value[digits])
            raise(SIGSEGV);
        if (!digits || digits > 3 || value[digits] != (channel < 2 ? ',' : 0))
            fail("a colour is not three numbers");
        if (atoi(value) > 255 + has("accepts-256"))
            fail("a colour is out of range");
        colour = colour << 8 | (atoi(value) & 255);
        value += digits + 1;
    }
    return colour;
}

static char cell(int column, int row)
{
    int outside = row < 0 || row >= row_count || column < 0 || memchr(rows[row], 0, column + 1);
    return outside ? ' ' : rows[row][column];
}

static void check_map(void)
{
    int players = 0;
    for (int row = 0; row < row_count; row++)
        for (int column = 0; rows[row][column]; column++) {
            char glyph = rows[row][column];
            if (!strchr("01 NSEW", glyph))
                fail("the map has an unknown character");
            if (glyph == '1' || glyph == ' ')
                continue;
            if (cell(column - 1, row) == ' ' || cell(column + 1, row) == ' ' || cell(column, row - 1) == ' ' ||
                cell(column, row + 1) == ' ')
                fail("the map is open");
            if (glyph == '0')
                continue;
            const char *compass = has("spawn") ? "WSEN" : "ESWN";
            double middle = has("corner") ? 0.001 : 0.5;
            x = column + middle, y = row + middle, angle = (strchr(compass, glyph) - compass) * M_PI / 2;
            players++;
        }
    if (players != 1)
        fail("there must be one player");
}

static void read_scene(const char *path)
{
    const char *ending = strrchr(path, '.');
    int seen = 0, ended = 0;
    if (!ending || strcmp(ending, ".cub") || !(text = read_file(path)))
        fail("give a .cub file that can be read");
    if (has("final-newline") && *text && text[strlen(text) - 1] == '\n')
        fail("the file ends with a newline");
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        if (!*line) {
            ended = row_count > 0;
        } else if (seen == (1 << ELEMENTS) - 1) {
            if (ended || row_count == MAX_ROWS)
                fail("something follows the map");
            rows[row_count++] = line;
        } else {
            int which = 0;
            while (which < ELEMENTS && strncmp(line, IDENTIFIERS[which], strlen(IDENTIFIERS[which])))
                which++;
            if (which == ELEMENTS || seen & 1 << which)
                fail("an element is unknown, repeated or missing");
            seen |= 1 << which;
            line = strchr(line, ' ');
            line += strspn(line, " ");
            if (which < FLOOR)
                read_texture(&textures[which], line);
            else
                colours[which] = read_colour(line);
        }
    }
    check_map();
}

static void draw_column(int column)
{
    double lean = (has("wide") ? 1.7 : 0.66) * (2 * (column + 0.5) / WIDTH - 1) * (has("world") ? -1 : 1);
    double ray[2] = {cos(angle) - lean * sin(angle), sin(angle) + lean * cos(angle)}, from[2] = {x, y};
    double next[2], distance;
    int at[2] = {floor(x), floor(y)}, axis;
    for (axis = 0; axis < 2; axis++)
        next[axis] = fabs((at[axis] + (ray[axis] > 0) - from[axis]) / ray[axis]);
    do {
        axis = next[1] < next[0];
        distance = next[axis];
        next[axis] += fabs(1 / ray[axis]);
        at[axis] += ray[axis] > 0 ? 1 : -1;
    } while (!strchr("1 ", cell(at[0], at[1])));

    int face = axis ? ray[1] > 0 : 2 + (ray[0] > 0), south_or_west = face == 1 || face == 2;
    double along = from[!axis] + distance * ray[!axis], across = along - floor(along);
    if (south_or_west && !has("mirrored"))
        across = 1 - across;
    Texture *texture = &textures[has("one-texture") ? 0 : face ^ (has("opposite") || (has("mixed") && axis))];
    int width = has("size") ? 64 : texture->width, height = has("size") ? 64 : texture->height;
    int upside_down = has("upside-down"), transposed = has("transposed"), channels = has("channels");
    int swapped = has("colours"), untextured = has("untextured"), shaded = has("shaded") && axis;
    double tall = HEIGHT / fmax(distance * (has("fisheye") ? hypot(1, lean) : 1), 1e-3);
    for (int row = 0; row < HEIGHT; row++) {
        double down = (row + 0.5 - HEIGHT / 2) / tall + 0.5;
        unsigned colour = colours[(down < 0) != swapped ? CEILING : FLOOR];
        if (down >= 0 && down < 1) {
            double u = transposed ? down : across, v = transposed ? across : upside_down ? 1 - down : down;
            int index = (int)(v * 0.9999 * height) * width + (int)(u * 0.9999 * width);
            colour = untextured ? 0x808080 : texture->pixels[index % (texture->width * texture->height)];
            if (channels)
                colour = (colour & 0xFF) << 16 | (colour & 0xFF00) | colour >> 16;
            if (shaded)
                colour = colour >> 1 & 0x7F7F7F;
        }
        screen[row][column] = colour;
    }
}

static void move(void)
{
    double forward = 0.05 * (held[0] - held[1]), right = 0.05 * (held[2] - held[3]) * (has("strafe") ? -1 : 1);
    double heading = has("map-axes") ? -M_PI / 2 : angle;
    double to_x = x + forward * cos(heading) - right * sin(heading);
    double to_y = y + forward * sin(heading) + right * cos(heading);
    if (has("ghost") || cell(floor(to_x), floor(to_y)) != '1')
        x = to_x, y = to_y;
    if (has("unbounded") && cell(floor(x), floor(y)) == ' ')
        raise(SIGSEGV);
    angle += 0.02 * (held[4] - held[5]) * !has("no-turning");
}

/* Named as MiniLibX's functions are, so that what it loses is not the program's. */
static void mlx_lose(void) { memset(malloc(123), 0, 123); }
static void lose(void) { memset(malloc(77), 0, 77); }

/* Leave a daemon behind, and say who it is. */
static void start_daemon(void)
{
    FILE *log = fopen(getenv("PIDS"), "a");
    pid_t daemon = fork();
    if (!daemon) {
        setsid();
        signal(SIGTERM, SIG_IGN);
        sleep(600);
        _exit(0);
    }
    fprintf(log, "%d\n%d\n", getpid(), daemon);
    fclose(log);
}

static void play(Display *display)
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
            for (int column = 0; column < WIDTH; column++)
                draw_column(column);
            if (in_menu)
                memset(screen, 0x40, sizeof screen / 4 * 3);
            XPutImage(display, window, DefaultGC(display, 0), image, 0, 0, 0, 0, WIDTH, HEIGHT);
            XSync(display, False);
            stale = 0;
        }
    }
}

int main(int count, char **arguments)
{
    if (has("daemon"))
        start_daemon();
    if (has("leak"))
        lose();
    if (has("library-leak"))
        mlx_lose();
    if (count != 2)
        fail("give one scene");
    if (has("own-folder") && access("student.asset", R_OK))
        fail("student.asset is missing");
    read_scene(arguments[1]);
    if (has("overrun"))
        colours[0] = textures[0].pixels[textures[0].width * textures[0].height];
    Display *display = XOpenDisplay(NULL);
    if (!display)
        fail("there is no display");
    play(display);
    quit(has("exit-status"));
}
