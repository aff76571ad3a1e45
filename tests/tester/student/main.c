/* Start, end, and say which faults are switched on. */

#include "student.h"

char *text;
Texture textures[4];
unsigned colours[ELEMENTS], screen[HEIGHT][WIDTH];
double x, y, angle;

int has(const char *fault)
{
    static const char *all;
    if (!all)
        all = getenv("FAULTS") ? getenv("FAULTS") : "";
    size_t length = strlen(fault);
    for (const char *at = all; (at = strstr(at, fault)); at++)
        if ((at == all || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return 1;
    return 0;
}

void quit(int status)
{
    memory_faults_at_exit();
    free(text);
    for (int face = 0; face < 4; face++)
        free(textures[face].pixels);
    exit(status);
}

void fail(const char *reason)
{
    if (has("hostile-output"))
        fprintf(stderr, "<script>\033]0;title\007\n");
    if (has("closes-stdout")) {
        printf("Error\n%s\n", reason);
        close(STDOUT_FILENO);
    } else if (has("one-line"))
        fprintf(stderr, "Error: %s\n", reason);
    else if (!has("silent"))
        fprintf(stderr, "Error\n%s\n", reason);
    quit(!has("error-status"));
}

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

int main(int count, char **arguments)
{
    if (has("daemon"))
        start_daemon();
    leak_at_start();
    if (count != 2)
        fail("give one scene");
    if (has("own-folder") && access("student.asset", R_OK))
        fail("student.asset is missing");
    read_scene(arguments[1]);
    memory_faults_before_window();
    if (has("no-window"))
        quit(0);
    Display *display = XOpenDisplay(NULL);
    if (!display)
        fail("there is no display");
    play(display);
    quit(has("exit-status"));
}
