/* Read and check the scene. */

#include "student.h"

static const char *const IDENTIFIERS[ELEMENTS] = {"NO ", "SO ", "WE ", "EA ", "F ", "C "};

static char *rows[MAX_ROWS];
static int row_count;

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
    if (has("late-textures")) /* As with MiniLibX, nothing is known of an image until there is a display. */
        return;
    if (has("textures-folder") && strncmp(path, "./textures/", 11))
        fail("a texture is not in ./textures/");
    if (has("art-folder") && strncmp(path, "art/walls/", 10))
        fail("a texture is not in art/walls/");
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
    if (has("size-50") && texture->width != 50)
        fail("a texture is not 50 pixels wide");
    unsigned *pixel = texture->pixels = malloc(sizeof *pixel * texture->width * texture->height);
    while (!pixel && has("malloc-hang"))
        pause();
    if (!pixel && !has("malloc-crash")) {
        free(data);
        fail("there is no memory");
    }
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

char cell(int column, int row)
{
    int outside = row < 0 || row >= row_count || column < 0 || memchr(rows[row], 0, column + 1);
    if (!outside && rows[row][column] == 'D' && has("doors"))
        return door_is_open ? '0' : '1';
    return outside ? ' ' : rows[row][column];
}

static void check_map(void)
{
    int players = 0;
    for (int row = 0; row < row_count; row++)
        for (int column = 0; rows[row][column]; column++) {
            char glyph = rows[row][column];
            if (glyph == 'D' && has("doors"))
                continue;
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

/* Go one call deeper for each cell, as a recursive flood fill does. */
static int fill(int cells)
{
    volatile char frame[256] = {0};
    return cells ? fill(cells - 1) + frame[0] : 0;
}

void read_scene(const char *path)
{
    const char *ending = strrchr(path, '.');
    int seen = 0, ended = 0, has_door_line = 0;
    if (!ending || strcmp(ending, ".cub") || !(text = read_file(path)))
        fail("give a .cub file that can be read");
    if (has("final-newline") && *text && text[strlen(text) - 1] == '\n')
        fail("the file ends with a newline");
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        if (has("crlf-only") && rest && !strchr(line, '\r'))
            fail("a line does not end in CRLF");
        if (has("crlf-only"))
            line[strcspn(line, "\r")] = 0;
        if (has("door-line") && !strncmp(line, "DO ", 3)) {
            has_door_line = !access(line + 3, R_OK);
        } else if (!*line) {
            ended = row_count > 0;
        } else if (seen == (1 << ELEMENTS) - 1) {
            if (ended || row_count == MAX_ROWS)
                fail("something follows the map");
            rows[row_count++] = line;
        } else {
            int which = 0;
            if (has("late-textures") && !strcmp(line, "NO")) {
                seen |= 1;
                continue;
            }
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
    if (has("door-line") && !has_door_line)
        fail("the door has no texture");
    if (has("recursion"))
        fill(row_count * (int)strlen(row_count ? rows[0] : ""));
    check_map();
}
