/* Draw a frame. */

#include "student.h"

/* The tests draw thousands of frames. The other files stay unoptimised, so that their faults survive. */
#pragma GCC optimize("O2")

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

void draw_frame(void)
{
    for (int column = 0; column < WIDTH; column++)
        draw_column(column);
}
