"""Writes the files in written/ and documents/, and tables/duckdb-articles.parquet.gz, with
the tools that people use. The build never runs it.

    pip install pandas pyarrow fastparquet duckdb openpyxl xlsxwriter reportlab pypandoc_binary
"""
import gzip, os
import duckdb, pandas as pd, pypandoc
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import PageBreak, Paragraph, SimpleDocTemplate

os.chdir(os.path.dirname(os.path.abspath(__file__)))
rows = pd.DataFrame({
    "id": [1, 2, 3],
    "text": ["Caf\u00e9 owners don\u2019t mind \U0001F6B2", 'Two\nlines, "quoted" & <b', " Keep them "],
    "outlet": ["Post", None, "Times"],
    "score": [0.25, None, 2.0],
    "day": pd.to_datetime(["2024-03-04 23:30", "2024-03-05 01:00", "2024-03-06 12:00"]),
})
for codec in ["snappy", "gzip", "zstd", "lz4"]:
    rows.to_parquet(f"written/pyarrow-{codec}.parquet", compression=codec, store_schema=False)
    rows.to_parquet(f"written/fastparquet-{codec}.parquet", engine="fastparquet", compression=codec)
rows.to_parquet("written/pyarrow-v2.parquet", data_page_version="2.0", write_page_checksum=True, row_group_size=2)
duckdb.sql("copy rows to 'written/duckdb.parquet'")
for engine in ["openpyxl", "xlsxwriter"]:
    rows.to_excel(f"written/{engine}.xlsx", engine=engine, index=False)

# DuckDB's defaults give one row group, with a page of over 100 MB. Snappy leaves 5 MB of it, so gzip packs the file.
duckdb.sql("""copy (select i as id, i || '\u2019' || repeat('word ', 1800) as text from range(12000) t(i))
              to 'articles.parquet'""")
with open("articles.parquet", "rb") as plain, open("tables/duckdb-articles.parquet.gz", "wb") as packed:
    packed.write(gzip.compress(plain.read(), mtime=0))
os.remove("articles.parquet")

NOTE = """# Ferry report

The board *didn\u2019t* sell the [island ferry](https://example.org), and caf\u00e9s stayed open.[^1]

\u041f\u0430\u0440\u043e\u043c \u043d\u0435 \u043f\u0440\u043e\u0434\u0430\u043d \U0001F6B2

[^1]: A footnote.
"""
def article(title, outlet, date, *body):
    return [title, outlet, date, f"Copyright 2024 {outlet} All Rights Reserved", "Section: NEWS; Pg. 3",
            "Length: 40 words", "Body", *body, f"Load-Date: March 9, 2024", "End of Document"]
LONG = ("The harbour board confirmed on Monday that it has sold the island ferry to Northline "
        "for four million euros, after a year in which the service ran late on most days.")
COVER = ["Date and Time: Saturday, March 9, 2024 10:00:00AM GMT", "Job Number: 1234", "Documents (2)",
         "1. Ferry sale agreed", "Client/Matter: -None-", "Search Terms: ferry"]
ARTICLES = [article("Ferry sale agreed", "Harbour Post", "March 4, 2024 Monday", *[LONG] * 22),
            article("Board denies ferry sale", "Island Times", "5 March 2024", "The ferry has not been sold.", "SMITH: It never will be.")]
for kind in ["docx", "rtf"]:
    pypandoc.convert_text(NOTE, kind, "markdown", outputfile=f"documents/note.{kind}", extra_args=["-s"])
    pypandoc.convert_text("".join(f"<p>{line}</p>" for line in COVER + sum(ARTICLES, [])), kind, "html",
                          outputfile=f"documents/nexis.{kind}", extra_args=["-s"])

def head(canvas, document):
    canvas.setFont("Helvetica", 10)
    canvas.drawRightString(520, 812, f"Page {document.page} of 4")
    if document.page == 3:
        canvas.drawCentredString(300, 795, "Ferry sale agreed")
body = ParagraphStyle("body", fontSize=10, leading=13, spaceAfter=10)
title = ParagraphStyle("title", fontSize=14, leading=17, spaceAfter=10)
flow = [Paragraph(line, body) for line in COVER]
for lines in ARTICLES:
    flow += [PageBreak(), Paragraph(lines[0], title)] + [Paragraph(line, body) for line in lines[1:]]
SimpleDocTemplate("documents/nexis.pdf", invariant=True).build(flow, onLaterPages=head)

PAGES = [["The committee met four times this year to hear from the islanders about the",
          "long-term future of the ferry. Most of those who spoke said that the govern-",
          "ment should keep the service in public hands, and that any sale would do long-",
          "term harm to the island. The harbour board, for its part, told us that it does"],
         ["not support the sale, although it had been asked to prepare the papers for it.",
          "We agree.",
          "A second report will follow in the spring, once the accounts have been audited",
          "and the new timetable has run for a full winter."]]
for name, password in [("report", None), ("locked", "secret")]:
    pdf = Canvas(f"documents/{name}.pdf", invariant=True, encrypt=password)
    for number, lines in enumerate(PAGES, 1):
        pdf.setFont("Times-Roman", 11)
        pdf.drawString(72, 790, "Transport Committee: Annual Report")
        for i, line in enumerate(lines):
            pdf.drawString(72, 740 - 14 * i, line)
        pdf.drawCentredString(300, 50, f"- {number} -")
        if number == 1:
            pdf.setFont("Times-Roman", 8)
            pdf.drawString(72, 100, "1 The minutes are at the town hall.")
        pdf.showPage()
    pdf.save()
pdf = Canvas("documents/scan.pdf", invariant=True)
pdf.rect(72, 72, 400, 600, fill=1)
pdf.save()
