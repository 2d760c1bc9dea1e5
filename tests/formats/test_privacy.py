import io

import pytest

from cg_neo4j.formats.privacy import public
from cg_neo4j.graph.documents import Document
from cg_neo4j.memory.exporting import FORMATS, VIEWS


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("https://a.example/r?token=hush&id=42&sig=hush", "https://a.example/r?id=42"),
        ("https://bo:hush@a.example/r;jsessionid=hush?X-Amz-Signature=hush", "https://a.example/r"),
        ("https://a.example/r#access_token=hush", "https://a.example/r"),
        ("https://a.example/@bo/r?v=a1#part-2", "https://a.example/@bo/r?v=a1#part-2"),
        ("a.example/r?hush", "a.example/r"),
        ("https://a.example/users/bo%40mail.example", None),
        ("mailto:bo@mail.example", None),
    ],
)
def test_a_url_keeps_only_what_finds_its_page(url, shown):
    document = Document("source", "name", "", url=url)
    assert public(document).url == shown
    assert public(document, ["URL"]).url == url


def test_no_export_has_private_columns_unless_they_are_named(memory, cgneo, tmp_path):
    def exported(format, **options):
        memory.export(file := io.BytesIO(), format, **options)
        return file.getvalue().decode()

    (tmp_path / "a.csv").write_text(
        "text,email,url,stars\nBo praised Cy.,bo@mail.example,https://a.example/r?token=hush,five\n"
    )
    (tmp_path / "b.csv").write_text(
        "id,text\ncy@mail.example,Cy left York.\nhttps://a.example/?key=hush,Di left Cork.\n"
    )
    assert memory.using("chain").read(tmp_path).documents == 3
    for format in FORMATS:
        for view in VIEWS[:3] if format != "text" else ["roles"]:
            text = exported(format, view=view)
            assert "York" in text
            assert not any(private in text for private in ("mail.example", "hush", "five"))
    chosen = cgneo("export", "--field", "stars").stdout
    assert "five" in chosen and "https://a.example/r" in chosen and "mail.example" not in chosen
    assert "bo@mail.example" in exported("jsonl", fields=["*"])
