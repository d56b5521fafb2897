from tests.walk_through import PAGE, played


def test_the_manual_s_sabotage_gives_what_the_page_shows(cli, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 1)  # The trials of `why` take less time than starting their processes.
    page = PAGE.read_text("utf-8")
    assert "The last that it needed: eve's command" in page
    assert played(page, lambda *words: cli(*words).out) == page, "python -m tests.walk_through writes it again"
