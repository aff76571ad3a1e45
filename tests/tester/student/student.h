/* A small cub3D on plain Xlib, for `cub3d test` to judge. It is sound, except for the faults that are named in
   $FAULTS. To add a fault, test has("its-name") where it belongs. Every .c file in this folder is compiled. */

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

extern char *text;
extern Texture textures[4];
extern unsigned colours[ELEMENTS], screen[HEIGHT][WIDTH];
extern double x, y, angle;

/* main.c */
int has(const char *fault);
void quit(int status);
void fail(const char *reason);

/* parser.c */
void read_scene(const char *path);
char cell(int column, int row);

/* picture.c */
void draw_frame(void);
void shrink_frame(void);

/* controls.c */
extern int door_is_open;
void play(Display *display);

/* memory.c */
void memory_faults_before_window(void);
void memory_faults_on_step(void);
void memory_faults_at_exit(void);
void leak_at_start(void);
