from dataclasses import dataclass
from pathlib import Path

from pipeline.source import read
from pipeline.support.diagnostics import Report


@dataclass
class SourceReader:
    """A magazine in a scratch folder, and the report of its last reading."""

    root: Path
    report: Report

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, path=""):
        self.report = Report()
        return read(self.root / path, self.report)

    def file(self, content):
        self.write({"a.md": content})
        job = self.read("a.md")
        return job and job.articles["a.md"]

    def article(self, front="title: T", body=""):
        """The front matter starts on line 2; under one line of it, the body starts on line 4."""
        return self.file(f"---\n{front}\n---\n{body}")

    def magazine(self, text):
        self.write({"issues/magazine.yaml": text, "issues/1-1/issue.yaml": ""})
        job = self.read()
        return job and job.magazine

    def issue(self, text, files=()):
        if not (self.root / "issues/magazine.yaml").exists():
            self.write({"issues/magazine.yaml": "title: M"})
        self.write({"issues/1-1/issue.yaml": text})
        self.write({f"issues/1-1/{name}": "---\ntitle: T\n---\n" for name in files})
        return self.read("issues/1-1")

    @property
    def problems(self):
        return [f"{d.place.line} {d.severity} {d.code}" for d in self.report.diagnostics]

    @property
    def said(self):
        return "\n".join(f"{d.message} {d.hint}" for d in self.report.diagnostics)

    def show(self, nodes):
        """A tree on one line: `kind:name=text{attrs}(children)`, with text nodes bare."""
        shown = []
        for node in nodes:
            if node.kind == "text":
                shown.append(node.text)
                continue
            attrs = ",".join(f"{key}={value}" for key, value in sorted(node.attrs.items()))
            kind = {"paragraph": "p", "cell": "c"}.get(node.kind, node.kind)
            head = kind + (node.name and f":{node.name}") + (node.text and f"={node.text}")
            shown.append(f"{head}{attrs and f'{{{attrs}}}'}({self.show(node.children)})")
        return "".join(shown)
