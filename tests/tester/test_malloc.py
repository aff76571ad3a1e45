"""`--malloc` fails each of the program's own allocations."""

from tests.support.tester import judge, need, place_of

ALLOCATION = place_of("texture->pixels = malloc", "parser.c")


def malloc_case(program, faults):
    need("addr2line")
    [line] = judge(program, faults, "--case", "malloc").values()
    return line


def test_checked_allocations_pass_and_the_librarys_are_left_alone(student):
    # mlx_lose writes to its block unchecked, so it would crash if its allocation were failed.
    line = malloc_case(student, "library-leak")
    assert (line["verdict"], line["section"]) == ("pass", "Error management")


def test_a_crash_names_the_allocation_and_its_own_line(student):
    line = malloc_case(student, "malloc-crash")
    crash = place_of("*pixel++ =", "parser.c")
    assert line["fault"] == "malloc"
    assert (
        f"crashes in read_texture ({crash}) when the allocation fails in read_texture ({ALLOCATION})"
        in line["message"]
    )


def test_a_hang_names_the_allocation(student):
    line = malloc_case(student, "malloc-hang")
    assert line["fault"] == "malloc"
    assert f"it hangs when the allocation fails in read_texture ({ALLOCATION})" in line["message"]


def test_a_script_is_unjudged(student, tmp_path):
    script = tmp_path / "cub3D"
    script.write_text(f'#!/bin/sh\nexec {student} "$@"\n')
    script.chmod(0o755)
    assert malloc_case(script, "")["verdict"] == "unjudged"
