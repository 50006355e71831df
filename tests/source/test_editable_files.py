import pytest

from pipeline.source.editing import EditableFile


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_file_is_written_back_as_it_was_saved(tmp_path, mark, encoding):
    text = "title: Café “Köln”\r\n"
    (tmp_path / "a.yaml").write_bytes(saved := (mark + text).encode(encoding))
    file = EditableFile.at(tmp_path, "a.yaml")
    assert (file.text, file.encoded()) == (text, saved)
