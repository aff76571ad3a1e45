/* A library that `cub3d test --malloc` loads into the program with LD_PRELOAD. checks/malloc.py compiles it.

   A site is an allocation's call stack within the program, so each caller of ft_strdup has its own. The library
   appends lines to the file $CUB3D_MALLOC_LOG. Each is a word and then a stack, as offsets into the program:

       site     this site has allocated for the first time
       failed   this site, which $CUB3D_MALLOC_FAIL names, has been given NULL
       crash    the program has crashed here */

#define _GNU_SOURCE
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_FRAMES = 32, SITE_FRAMES = 5, STACK_TEXT = 17 * SITE_FRAMES + 1, MAX_SITES = 4096 };

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);

static char *load_address, *code_start, *code_end;
static const char *log_path, *site_to_fail;
static char sites[MAX_SITES][STACK_TEXT], signal_stack[1 << 16];
static int site_count;

static int is_in_program(char *address) { return address >= code_start && address < code_end; }

/* Write the innermost frames that lie in the program. A recursive call counts once. */
static void describe_stack(char *text, void **frames, int count)
{
    *text = 0;
    for (int i = 0, kept = 0; i < count && kept < SITE_FRAMES; i++) {
        char frame[18];
        /* A return address may belong to the next line, so step back into the call. */
        snprintf(frame, sizeof frame, " %08lx", (unsigned long)((char *)frames[i] - 1 - load_address));
        if (is_in_program(frames[i]) && !strstr(text, frame)) {
            strcat(text, frame);
            kept++;
        }
    }
}

/* The log is opened each time, so that the program gets the file descriptors that it would get otherwise. */
static void log_stack(const char *word, const char *stack)
{
    char line[STACK_TEXT + 16];
    int file = open(log_path, O_WRONLY | O_APPEND | O_CREAT, 0600);
    if (write(file, line, snprintf(line, sizeof line, "%s%s\n", word, stack)) < 0)
        _exit(127);
    close(file);
}

static int should_fail(void *caller)
{
    if (!is_in_program(caller))
        return 0;
    void *frames[MAX_FRAMES];
    char stack[STACK_TEXT];
    describe_stack(stack, frames, backtrace(frames, MAX_FRAMES));
    for (int i = 0; i < site_count && i < MAX_SITES; i++)
        if (!strcmp(sites[i], stack))
            return 0;
    int slot = __sync_fetch_and_add(&site_count, 1);
    if (slot >= MAX_SITES)
        return 0;
    strcpy(sites[slot], stack);
    int fails = site_to_fail && *stack && !strcmp(stack + 1, site_to_fail);
    log_stack(fails ? "failed" : "site", stack);
    if (fails)
        errno = ENOMEM;
    return fails;
}

void *malloc(size_t size) { return should_fail(__builtin_return_address(0)) ? NULL : __libc_malloc(size); }

void *calloc(size_t count, size_t size)
{
    return should_fail(__builtin_return_address(0)) ? NULL : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size)
{
    return should_fail(__builtin_return_address(0)) ? NULL : __libc_realloc(block, size);
}

static void log_crash(int number)
{
    void *frames[MAX_FRAMES];
    char stack[STACK_TEXT];
    int count = backtrace(frames, MAX_FRAMES);
    /* After this handler and the kernel's trampoline comes the faulty instruction, which is no return address. */
    if (count > 2)
        frames[2] = (char *)frames[2] + 1;
    describe_stack(stack, frames, count);
    log_stack("crash", stack);
    raise(number);
}

/* The first object that the dynamic linker lists is the program. */
static int find_program(struct dl_phdr_info *info, size_t size, void *unused)
{
    load_address = (char *)info->dlpi_addr;
    for (int i = 0; i < info->dlpi_phnum; i++)
        if (info->dlpi_phdr[i].p_type == PT_LOAD && info->dlpi_phdr[i].p_flags & PF_X) {
            code_start = load_address + info->dlpi_phdr[i].p_vaddr;
            code_end = code_start + info->dlpi_phdr[i].p_memsz;
        }
    return 1;
}

__attribute__((constructor)) static void start(void)
{
    void *frame;
    backtrace(&frame, 1); /* The first call loads a library, which must not happen within malloc. */
    log_path = getenv("CUB3D_MALLOC_LOG");
    site_to_fail = getenv("CUB3D_MALLOC_FAIL");
    unsetenv("LD_PRELOAD"); /* A program that this one starts is not being judged. */
    stack_t stack = {.ss_sp = signal_stack, .ss_size = sizeof signal_stack};
    struct sigaction action = {.sa_handler = log_crash, .sa_flags = SA_ONSTACK | SA_RESETHAND};
    int fatal[] = {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL};
    sigaltstack(&stack, NULL);
    for (unsigned i = 0; i < sizeof fatal / sizeof *fatal; i++)
        sigaction(fatal[i], &action, NULL);
    dl_iterate_phdr(find_program, NULL);
}
