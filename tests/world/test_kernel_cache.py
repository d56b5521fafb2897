import subprocess
import sys
from pathlib import Path

USER = """
import sys
from world.kernel import kernel

@kernel
def scaled(value, factor, doubled):
    return value * factor * (2 if doubled else 1)

@kernel
def combined(value):
    return scaled(value, 3, True) + scaled(value, 5, False)

result = combined(1.0) if sys.argv[1] == "caller" else scaled(1.0, 7, False)
print(result, len(scaled.signatures), sum(scaled.stats.cache_hits.values()))
"""


def test_a_kernel_from_the_cache_serves_a_new_caller_with_any_constants(tmp_path, monkeypatch):
    (script := tmp_path / "user.py").write_text(USER)
    monkeypatch.setenv("SCRAMBOX_CACHE", str(tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    outputs = [subprocess.check_output([sys.executable, script, who], text=True) for who in ("callee", "caller")]
    assert outputs == ["7.0 1 0\n", "11.0 1 1\n"]
