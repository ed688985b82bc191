"""Writes the files that TableRead reads: a million rows of 30 words in three formats, and DuckDB's 12,000 articles.

usage: python million_rows.py FOLDER
"""
import pathlib
import random
import sys
import zipfile

import duckdb
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

ROWS = 1_000_000
folder = pathlib.Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
random.seed(0)
words = ["".join(random.choices("abcdefghijklmnop", k=random.randint(2, 8))) for _ in range(5000)] + ["don\u2019t"] * 50
phrases = [" ".join(random.choices(words, k=10)) for _ in range(100_000)]
texts = [" ".join(random.choices(phrases, k=3)) for _ in range(ROWS)]
table = pa.table({"id": range(ROWS), "text": texts})
pyarrow.parquet.write_table(table, folder / "m.parquet")
pyarrow.csv.write_csv(table, folder / "m.csv")
articles = pa.table({"id": range(12_000), "text": [" ".join(texts[50 * i : 50 * i + 50]) for i in range(12_000)]})
duckdb.from_arrow(articles).write_parquet(str(folder / "duck.parquet"))

# XlsxWriter takes minutes over a million rows, so they go straight into a workbook that it wrote.
strings = "".join(f"<si><t>{text}</t></si>" for text in ["id", "text", *texts])
header = '<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c></row>'
rows = "".join(f'<row r="{i}"><c r="A{i}"><v>{i}</v></c><c r="B{i}" t="s"><v>{i}</v></c></row>' for i in range(2, ROWS + 2))
parts = {
    "xl/sharedStrings.xml": f"<sst>{strings}</sst>",
    "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{header}{rows}</sheetData></worksheet>",
}
root = pathlib.Path(__file__).resolve().parents[2]
small = zipfile.ZipFile(root / "stance-formats/src/test/resources/written/xlsxwriter.xlsx")
with zipfile.ZipFile(folder / "m.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
    for name in small.namelist():
        book.writestr(name, parts.get(name) or small.read(name))
