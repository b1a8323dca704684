import resource

from vtk_files import contents, frames, read

SMALL = ["grid-interactive", "--set", "cells=[48, 30]"]


def test_a_grid_run_reports_and_resumes_with_the_same_bytes(vortica, tmp_path):
    summary = vortica("run", *SMALL, "--steps", 20, "--out", tmp_path / "whole").stdout
    assert "48 x 30 cells" in summary
    assert "open grid.pvd" in summary
    assert float(summary.split("residual ")[1].split()[0]) <= 1e-3
    listed = frames(tmp_path / "whole/grid.pvd")
    assert [read(path).GetDimensions() for path in listed.values()] == [(48, 1, 30)] * 3

    vortica("run", *SMALL, "--steps", 10, "--out", tmp_path / "parts", "--threads", 1)
    vortica("run", *SMALL, "--out", tmp_path / "parts", "--resume", "--steps", 20)
    assert contents(tmp_path / "parts") == contents(tmp_path / "whole")

    assert "earlier run" in vortica("run", "jet", "--out", tmp_path / "whole", status=2).stderr
    other = vortica("run", "jet", "--resume", tmp_path / "whole", status=2)
    assert "other settings" in other.stderr
    vortica("run", "ring", "--steps", 1, "--out", tmp_path / "whole", "--overwrite")
    assert not list((tmp_path / "whole").glob("grid*"))


def test_the_summary_names_the_methods_and_what_was_trapped(vortica):
    changes = ["sides=[]", "explosions[0].start=0", "pressure_solver=jacobi"]
    words = [word for change in changes for word in ("--set", change)]
    summary = vortica("run", *SMALL, *words, "--double", "--steps", 2).stdout
    assert "double, maccormack, 8 Jacobi sweeps" in summary
    assert "sealed air" in summary


def test_what_a_grid_cannot_do_is_refused_before_anything_is_written(vortica, tmp_path):
    out = ["--out", tmp_path / "frames"]
    assert "only on the CPU" in vortica("run", *SMALL, *out, "--backend", "cuda", status=2).stderr
    huge = vortica("run", "grid-room", "--set", "cells=[4800, 11200, 7200]", *out, status=2)
    assert "GB of memory" in huge.stderr

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (2**28, 2**28))

    tight = vortica(
        "run", "grid-smoke", "--set", "cells=[3000, 3000]", *out, status=2, preexec_fn=limit
    )
    assert "would need 0.9 GB" in tight.stderr
    assert not list(tmp_path.iterdir())
