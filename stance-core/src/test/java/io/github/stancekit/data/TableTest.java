package io.github.stancekit.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  private static final List<List<String>> ROWS =
      List.of(
          List.of("007", "Caf\u00e9, \"good\"; fine", "pro"), List.of("2", "Two\nlines", "con"));
  private static final String CSV =
      "id,text,label\n007,\"Caf\u00e9, \"\"good\"\"; fine\",pro\n2,\"Two\nlines\",con\n";
  private static final String JSONL =
      "{\"id\":\"007\",\"text\":\"Caf\u00e9, \\\"good\\\"; fine\",\"label\":\"pro\"}\n{\"label\":\"con\",\"id\":2,\"text\":\"Two\\nlines\"}\n";

  @TempDir Path folder;

  private static Table open(byte[] bytes) {
    return Table.open(new ByteArrayInputStream(bytes), "f", UTF_8, "id", "text", "label");
  }

  private static Table open(String content) {
    return open(content.getBytes(UTF_8));
  }

  private static List<List<String>> cells(Table table) {
    return table
        .rows()
        .map(row -> List.of(row.text("id"), row.text("text"), row.text("label")))
        .toList();
  }

  private static List<String> texts(String content) {
    return open(content).rows().map(row -> row.text("text")).toList();
  }

  static Stream<String> ordinaryVariants() {
    String semicolons =
        CSV.replace("id,text,", "id;text;")
            .replace("7,", "7;")
            .replace("2,", "2;")
            .replace("\",", "\";");
    return Stream.of(
        CSV,
        "\uFEFF" + CSV,
        semicolons,
        semicolons.replaceAll(";(?! )", "\t"),
        "sep=;\n" + semicolons,
        "Survey, 2026\n\n" + CSV,
        "Text,,\n,,\n" + CSV + ",,\n\n",
        CSV.replace("id,text,label", "ID, Text, LABEL "),
        CSV.replace("pro\n", "pro\r\n\r\nid,text,label\r\n").strip(),
        CSV.replace("pro\n", "pro,,\n"),
        JSONL,
        "\uFEFF\n" + JSONL.replace("}\n", "}\r\n\r\n"),
        "[\n" + JSONL.replaceFirst("}\n", "},\n") + "]",
        JSONL.replace("{", "{\n  "));
  }

  @ParameterizedTest
  @MethodSource("ordinaryVariants")
  void anOrdinaryVariantReadsLikeTheCleanFile(String content) {
    assertThat(cells(open(content))).isEqualTo(ROWS);
  }

  @Test
  void readsUtf16WithAMarkAndNamesOtherEncodings() {
    assertThat(cells(open(CSV.getBytes(StandardCharsets.UTF_16)))).isEqualTo(ROWS);
    byte[] latin = CSV.getBytes(StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> open(latin)).hasMessageContaining("not valid UTF-8");
    assertThat(cells(Table.open(new ByteArrayInputStream(latin), "f", StandardCharsets.ISO_8859_1)))
        .isEqualTo(ROWS);
  }

  @Test
  void strayQuotationMarksInATabFileAreText() {
    assertThat(texts("id\ttext\n1\t\"Safe\" they say\n2\tplain\n"))
        .containsExactly("\"Safe\" they say", "plain");
    assertThat(texts("id\ttext\n1\t\"Never closed\n2\tplain\n3\the is 6\"\n"))
        .containsExactly("\"Never closed", "plain", "he is 6\"");
  }

  @Test
  void aPlainListMayHoldCommas() {
    assertThat(texts("text\nYes, please\nNo; thanks\n"))
        .containsExactly("Yes, please", "No; thanks");
  }

  @Test
  void aBrokenRowIsNamedAndNeverMisread() {
    assertThatThrownBy(() -> texts("id,text\n1,fine\n2,one, two\n"))
        .hasMessageStartingWith("f, row 2 (line 3)")
        .hasMessageContaining("3 cells");
    assertThatThrownBy(() -> texts("id,text\n1,\"open\n2,b\n"))
        .hasMessageStartingWith("f, row 1 (line 2)")
        .hasMessageContaining("not closed");
    assertThatThrownBy(() -> texts("{\"text\":\"a\"}\n{\"text\":\n"))
        .hasMessageStartingWith("f, row 2 (line 2)")
        .hasMessageContaining("JSON");
    assertThatThrownBy(() -> texts("text,text\na,b\n")).hasMessageContaining("two columns");
    assertThatThrownBy(() -> open("PK\3\4")).hasMessageContaining("workbook");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0,25|0.25",
        "25 %|0.25",
        "1,234.5|1234.5",
        "1.234,5|1234.5",
        "-1e-2|-0.01",
        "0,125|0.125"
      })
  void readsNumbersAsPeopleWriteThem(String cell, double value) {
    assertThat(open("id\ttext\n1\t" + cell).iterator().next().number("text")).isEqualTo(value);
  }

  @Test
  void refusesAnAmbiguousNumber() {
    assertThatThrownBy(
            () -> open("id;text\n1;50.305\n2;21.377,5").forEach(row -> row.number("text")))
        .hasMessageContaining("ambiguous");
    assertThatThrownBy(() -> open("id\ttext\n1\t1,234").iterator().next().number("text"))
        .hasMessageContaining("ambiguous");
  }

  @ParameterizedTest
  @ValueSource(strings = {"t.csv", "t.tsv.gz", "t.jsonl", "t.jsonl.gz"})
  void whateverIsWrittenReadsBack(String name) {
    Random random = new Random(5);
    String[] pieces = {
      "a",
      ",",
      ";",
      "\t",
      "\"",
      "\n",
      "\r\n",
      "'",
      "=",
      "-",
      "@",
      " ",
      "|",
      "{",
      "\uD83D\uDE00",
      "1",
      "#"
    };
    List<List<String>> rows =
        IntStream.range(0, 500)
            .mapToObj(
                i ->
                    List.of(
                        "" + i,
                        random
                            .ints(random.nextInt(8), 0, pieces.length)
                            .mapToObj(at -> pieces[at])
                            .collect(Collectors.joining()),
                        "x"))
            .toList();
    TableWriter.write(
        folder.resolve(name), List.of("id", "text", "label"), table -> rows.forEach(table::row));
    try (Table table = Table.open(folder.resolve(name))) {
      assertThat(cells(table)).isEqualTo(rows);
    }
  }

  @Test
  void aFormulaStaysTextInASpreadsheet() {
    StringWriter out = new StringWriter();
    TableWriter.to(out, TableWriter.Format.CSV, List.of("a", "b", "c"))
        .row(List.of("=1+1", "@x", -2.5));
    assertThat(out.toString()).isEqualTo("a,b,c\n'=1+1,'@x,-2.5\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"title\": NaN, \"text\": \"NaN\"}\n",
        "// exported on Monday\n{\"title\": null, \"text\": \"NaN\",}\n# the end\n",
        "```jsonl\n{\"text\": \"NaN\", \"score\": -Infinity}\n```\n",
        "# posts\n[\n  {\"title\": NaN,\n   \"text\": \"NaN\"}, // the only one\n]\n"
      })
  void jsonAsPythonWritesItAndPeopleEditIt(String json) {
    try (Table table =
        Table.open(new ByteArrayInputStream(json.getBytes(UTF_8)), "posts", UTF_8, "text")) {
      assertThat(table.rows().map(row -> List.of(row.text("title"), row.text("text"))))
          .containsExactly(List.of("", "NaN"));
    }
  }

  @Test
  void aHeaderMayStartLikeAComment() {
    try (Table table =
        Table.open(
            new ByteArrayInputStream("#,text\n1,#yes\n".getBytes(UTF_8)), "posts", UTF_8, "text")) {
      assertThat(table.rows().map(row -> row.text("text"))).containsExactly("#yes");
    }
  }
}
