/* Faults for valgrind to find. Functions whose names start with mlx_ stand for those of MiniLibX. */

#include "student.h"

static char *volatile inside_block;

static void lose(void) { memset(malloc(77), 0, 77); }
static void mlx_lose(void) { memset(malloc(123), 0, 123); }
static int *mlx_init(void) { return calloc(1, sizeof(int)); }
static void mlx_destroy_display(int *mlx) { colours[0] = *mlx; }
static void mlx_destroy_image(int *image) { free(image); }

/* The library's own mistakes, which are not to be blamed on the program. */
static void mlx_misbehave(void)
{
    int *block = malloc(sizeof *block);
    if (*block)
        colours[0] = 1;
    free(block);
    colours[0] = *block;
}

void leak_at_start(void)
{
    if (has("leak"))
        lose();
    if (has("library-leak"))
        mlx_lose();
    if (has("library-misuse"))
        mlx_misbehave();
    if (has("possibly-lost"))
        inside_block = (char *)malloc(55) + 9;
}

void memory_faults_before_window(void)
{
    if (has("null-pointer"))
        *inside_block = 0;
    if (has("overrun"))
        colours[0] = textures[0].pixels[textures[0].width * textures[0].height];
}

void memory_faults_on_step(void)
{
    if (has("step-leak"))
        lose();
}

void memory_faults_at_exit(void)
{
    int *mlx = mlx_init(), *image = mlx_init(), *unset = malloc(sizeof *unset);
    if (unset && has("uninitialised") && *unset)
        colours[0] = 1;
    free(unset);
    mlx_destroy_image(image);
    if (has("destroyed-twice"))
        mlx_destroy_image(image);
    free(mlx);
    if (has("use-after-free"))
        mlx_destroy_display(mlx);
}
