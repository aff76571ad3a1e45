/* Draw a frame. */

#include "student.h"

/* The tests draw thousands of frames. The other files stay unoptimised, so that their faults survive. */
#pragma GCC optimize("O2")

/* Remember the answer, as the question is asked for every column. */
#define HAS(fault) ({ static int known = -1; known < 0 ? known = has(fault) : known; })

typedef struct {
    double distance, across;
    int axis, face;
} Hit;

static double first_angle;
static int frames;

static Hit cast_ray(int column)
{
    double plane = HAS("wide") ? 1.7 : HAS("narrow") ? 0.45 : 0.66, side = 2 * (column + 0.5) / WIDTH - 1;
    double lean = (HAS("by-angle") ? tan(side * atan(plane)) : side * plane) * (HAS("world") ? -1 : 1);
    double turned = HAS("fixed-plane") ? first_angle : HAS("plane-backward") ? 2 * first_angle - angle : angle;
    double ray[2] = {cos(angle) - lean * sin(turned), sin(angle) + lean * cos(turned)}, from[2] = {x, y};
    double next[2];
    int at[2] = {floor(x), floor(y)};
    Hit hit;
    for (int axis = 0; axis < 2; axis++) {
        double inside = HAS("truncated") ? 0.5 : from[axis] - at[axis];
        int exchanged = HAS("exchanged") || (HAS("exchanged-x") && !axis);
        next[axis] = ((ray[axis] > 0) != exchanged && !HAS("one-branch") ? 1 - inside : inside) / fabs(ray[axis]);
    }
    do {
        hit.axis = next[1] < next[0];
        hit.distance = next[hit.axis];
        next[hit.axis] += fabs(1 / ray[hit.axis]);
        at[hit.axis] += ray[hit.axis] > 0 ? 1 : -1;
    } while (!strchr("1 ", cell(at[0], at[1])));
    if (HAS("by-cell")) /* This is right too: the distance comes from the cell that was hit. */
        hit.distance = (at[hit.axis] + (ray[hit.axis] < 0) - from[hit.axis]) / ray[hit.axis];
    if (HAS("no-step-back"))
        hit.distance = next[hit.axis];

    double along = from[!hit.axis] + hit.distance * ray[!hit.axis];
    hit.face = hit.axis ? ray[1] > 0 : 2 + (ray[0] > 0);
    hit.across = along - floor(along);
    if ((hit.face == 1 || hit.face == 2) && !HAS("mirrored"))
        hit.across = 1 - hit.across;
    if (HAS("fisheye"))
        hit.distance *= hypot(1, lean);
    return hit;
}

static unsigned wall_colour(Hit hit, double down)
{
    int face = HAS("one-texture") ? 0 : hit.face ^ (HAS("opposite") || (HAS("mixed") && hit.axis));
    Texture *texture = &textures[face];
    int width = HAS("size") ? 64 : texture->width, height = HAS("size") ? 64 : texture->height;
    if (HAS("strip") && (down *= 256.0 / height) >= 1)
        return 0;
    double u = HAS("transposed") ? down : hit.across;
    double v = HAS("transposed") ? hit.across : HAS("upside-down") ? 1 - down : down;
    int index = (int)(v * 0.9999 * height) * width + (int)(u * 0.9999 * width);
    unsigned colour = HAS("untextured") ? 0x808080 : texture->pixels[index % (texture->width * texture->height)];
    if (HAS("channels"))
        colour = (colour & 0xFF) << 16 | (colour & 0xFF00) | colour >> 16;
    return HAS("shaded") && hit.axis ? colour >> 1 & 0x7F7F7F : colour;
}

static void draw_column(int column)
{
    Hit hit = cast_ray(column);
    double tall = HEIGHT * (HAS("tall") ? 1.8 : 1) / fmax(hit.distance, 1e-3);
    if (tall > HEIGHT && HAS("squashed"))
        tall = HEIGHT;
    if (HAS("no-walls") || (tall > HEIGHT && HAS("near-missing")))
        tall = 1e-3;
    double top = HAS("near-cut") ? fmax((HEIGHT - tall) / 2, 0) : (HEIGHT - tall) / 2;
    for (int row = 0; row < HEIGHT; row++) {
        double down = (row + 0.5 - top) / tall;
        unsigned background = colours[(down < 0) != HAS("colours") ? CEILING : FLOOR];
        if (down >= 0 && down < 1)
            screen[row][column] = wall_colour(hit, down);
        else if (!frames || !(HAS("smear") || (HAS("smear-floor") && down >= 1)))
            screen[row][column] = HAS("no-blue") ? background & 0xFFFF00 : background;
    }
}

static void fill(int left, int top, int width, int height, unsigned colour)
{
    for (int row = top; row < top + height; row++)
        for (int column = left; column < left + width; column++)
            screen[row][column] = colour;
}

/* Squeeze the picture into the bottom left corner, on grey, as MLX42 does until it learns of a larger window. */
void shrink_frame(void)
{
    for (int row = HEIGHT - 1; row >= 0; row--)
        for (int column = 0; column < WIDTH; column++) {
            int is_inside = row >= HEIGHT / 3 && column * 3 / 2 < WIDTH;
            screen[row][column] = is_inside ? screen[(row - HEIGHT / 3) * 3 / 2][column * 3 / 2] : 0x333333;
        }
}

void draw_frame(void)
{
    if (!frames)
        first_angle = angle;
    for (int column = 0; column < WIDTH && !HAS("black"); column++)
        draw_column(column);
    if (HAS("overlays")) { /* A minimap, a weapon and a crosshair. */
        fill(4, 4, WIDTH / 4, HEIGHT * 2 / 5, 0xE0E0E0);
        fill(WIDTH * 9 / 20, HEIGHT * 11 / 20, WIDTH / 6, HEIGHT * 9 / 20, 0x804020);
        fill(WIDTH / 2 - 6, HEIGHT / 2 - 1, 12, 2, 0xFFFFFF);
        fill(WIDTH / 2 - 1, HEIGHT / 2 - 6, 2, 12, 0xFFFFFF);
    }
    frames++;
}
