"""Reads counters back: from a PDF's forms, and from the sources without typesetting."""

from dataclasses import dataclass

from pikepdf import Matrix, Name, parse_content_stream

from pipeline import render, source
from pipeline.render.inline import Inline
from pipeline.support.diagnostics import Report
from tests.support import article


@dataclass
class Square:
    """A face as it lies on its page, in points from the top left."""

    left: float
    top: float
    width: float
    height: float
    design: tuple[int, int]  # its form's object in the PDF

    def holds(self, word):
        across = self.left < (word.left + word.right) / 2 < self.left + self.width
        return across and self.top < word.baseline < self.top + self.height


def squares(printed, page):
    """Every square form that is placed on a page, in reading order."""
    sheet = printed.objects.pages[page - 1]
    found = _squares(sheet.obj, Matrix(1, 0, 0, -1, 0, float(sheet.mediabox[3])))
    return sorted(found, key=lambda square: (round(square.top), square.left))


def _squares(holder, matrix):
    stack = []
    for operands, operator in parse_content_stream(holder, "q Q cm Do"):
        match str(operator):
            case "q":
                stack.append(matrix)
            case "Q":
                matrix = stack.pop()
            case "cm":
                matrix = Matrix(*map(float, operands)) @ matrix
            case "Do" if (form := holder.Resources.XObject[operands[0]]).Subtype == Name.Form:
                inner = Matrix(*map(float, form.get("/Matrix", (1, 0, 0, 1, 0, 0)))) @ matrix
                x0, y0, x1, y1 = map(float, form.BBox)
                (left, top), (right, bottom) = inner.transform((x0, y0)), inner.transform((x1, y1))
                width, height = abs(right - left), abs(bottom - top)
                if abs(width - height) < 0.5:
                    yield Square(min(left, right), min(top, bottom), width, height, form.objgen)
                else:
                    yield from _squares(form, inner)


def legend(printed, page, square):
    return " ".join(word.text for word in printed.words[page - 1] if square.holds(word))


def rendered(magazine, front, body=""):
    """The article's text and its takes. Its problems are in the text's `context.report`."""
    report = Report()
    job = source.read(magazine.write("trial.md", article("Trial", body, front)), report)
    context = render.RenderContext.of(job, report)
    takes = render.prepare(context).takes
    (read,) = job.articles.values()
    return Inline(context, read.file, read), takes


def prepared(magazine, front, body=""):
    return rendered(magazine, front, body)[0]


def problems(text):
    return [found for found in text.context.report.diagnostics if found.code != "never-shown"]
