"""The checks, one module for each subject. `cub3d.tester.plan.CHECK_MODULES` lists the modules that run."""
