package io.github.stancekit.formats.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableOptions;
import io.github.stancekit.data.TableWriter;
import io.github.stancekit.testing.ChildJvm;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The fixtures were written by XlsxWriter and PyArrow. XlsxWriter escapes a carriage return in rich
 * text twice, so that one was set to the single escape of ECMA-376.
 */
class BinaryTablesTest {
  @TempDir Path folder;

  private Path fixture(String name) throws IOException {
    try (InputStream in = getClass().getResourceAsStream("/tables/" + name)) {
      return Files.write(folder.resolve(name), in.readAllBytes());
    }
  }

  private static List<List<String>> cells(Path file, String... columns) {
    try (Table table = Table.open(file, columns)) {
      table.require(columns);
      return table.rows().map(row -> Arrays.stream(columns).map(row::text).toList()).toList();
    }
  }

  @Test
  void aSheetGivesIdsDatesAndTheValuesOfFormulas() throws IOException {
    Path book = fixture("kinds.xlsx");
    assertThat(cells(book, "id", "text", "date", "score"))
        .containsExactly(
            List.of("007", "Keep them\r\nall", "2024-03-04", "0.25"),
            List.of("123456789012", "Rip out", "2024-03-04T23:30:00", "2"),
            List.of("x", "2024", "#DIV/0!", "true"));
    try (Table table = Table.open(book, TableOptions.defaults().withSheet("2"), "text")) {
      assertThat(table.rows().map(Row::line)).containsExactly(4L, 6L, 7L);
    }
    assertThat(cells(Path.of(book + "#old"), "text")).containsExactly(List.of("Hidden"));
    assertThatThrownBy(() -> cells(Path.of(book + "#Votes"), "text"))
        .hasMessageContainingAll("no sheet \"Votes\"", "\"Posts\"");
  }

  @Test
  void parquetGivesEachKindOfValueAsAPersonWouldWriteIt() throws IOException {
    Path file = fixture("kinds.parquet");
    assertThat(cells(file, "id", "record.text", "record.tags", "target", "counts.up", "none", "ok"))
        .containsExactly(
            List.of("7", "Keep them", "[\"a\",\"b\"]", "[\"solar\",\"coal\"]", "2", "", "true"),
            List.of("", "Rip them out", "[]", "", "", "", "false"));
    assertThat(cells(file, "day", "at", "local", "big", "price", "p"))
        .containsExactly(
            List.of(
                "2024-03-04",
                "2024-03-04T23:30:00Z",
                "2024-03-04T23:30:00",
                "18446744073709551615",
                "1.50",
                "0.1"),
            List.of("", "", "", "1", "", ""));
    assertThat(cells(fixture("int96.parquet"), "at").get(0))
        .containsExactly("2024-03-04T23:30:00Z");
  }

  @ParameterizedTest
  @ValueSource(strings = {"t.xlsx", "t.parquet"})
  void valuesKeepTheirMeaningWhenWritten(String name) {
    Path file = folder.resolve(name);
    String[] columns = {"text", "n", "mixed", "day", "ok", "p.a", "none"};
    TableWriter.write(
        file,
        List.of("text", "n", "mixed", "day", "ok", "p", "none"),
        table -> {
          table.row(
              Arrays.asList(
                  "=1+1",
                  1234567890123456789L,
                  1,
                  LocalDate.of(2024, 3, 4),
                  true,
                  Map.of("a", 0.5),
                  null));
          table.row(Arrays.asList(" 007 ", 2, "n/a", null, null, null, Double.NaN));
        });
    assertThat(cells(file, columns))
        .containsExactly(
            List.of("=1+1", "1234567890123456789", "1", "2024-03-04", "true", "0.5", ""),
            List.of(" 007 ", "2", "n/a", "", "", "", ""));
    TableWriter.write(file, List.of("text"), table -> {});
    assertThat(cells(file, "text")).isEmpty();
  }

  @Test
  void aTextTooLongForExcelIsRefusedAndTheOldFileStays() throws IOException {
    Path file = Files.writeString(folder.resolve("t.xlsx"), "earlier");
    assertThatThrownBy(
            () -> TableWriter.write(file, List.of("text"), t -> t.row(List.of("a".repeat(32_768)))))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("t.xlsx", "text of row 1", "32767", ".parquet");
    assertThat(file).hasContent("earlier");
    assertThat(folder.toFile().list()).containsExactly("t.xlsx");
  }

  @Test
  void aBadFileGetsOneLineInASmallHeap() throws Exception {
    Path book = fixture("kinds.xlsx");
    byte[] parquet = Files.readAllBytes(fixture("kinds.parquet"));
    byte[] spoilt = parquet.clone();
    Arrays.fill(spoilt, 4, 200, (byte) 0x7F);
    Object[] files = {
      withLongString(book, "large.xlsx", 130),
      withLongString(book, "cell.xlsx", 20),
      Files.write(folder.resolve("cut.xlsx"), Arrays.copyOf(Files.readAllBytes(book), 3000)),
      Files.write(folder.resolve("old.xls"), HexFormat.of().parseHex("d0cf11e0a1b11ae10000")),
      Files.write(folder.resolve("cut.parquet"), Arrays.copyOf(parquet, parquet.length - 50)),
      Files.write(folder.resolve("spoilt.parquet"), spoilt)
    };
    assertThat(ChildJvm.output(ChildJvm.of(Refusals.class, files).start()).lines().toList())
        .satisfiesExactly(
            line -> assertThat(line).contains("unpacks to 130 MiB", "limit", "CSV"),
            line -> assertThat(line).contains("limit of 8000000 characters"),
            line -> assertThat(line).contains("cut short or damaged"),
            line -> assertThat(line).contains(".xls", "encrypted", "no password"),
            line -> assertThat(line).contains("Parquet", "cut short"),
            line -> assertThat(line).contains("Parquet", "damaged"),
            line -> assertThat(line).isEqualTo("exit 0"));
  }

  private Path withLongString(Path book, String name, int mebibytes) throws IOException {
    Path copy = folder.resolve(name);
    try (ZipFile in = new ZipFile(book.toFile());
        ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(copy))) {
      out.setLevel(Deflater.BEST_SPEED);
      for (ZipEntry entry : Collections.list(in.entries())) {
        out.putNextEntry(new ZipEntry(entry.getName()));
        if (!entry.getName().endsWith("sharedStrings.xml")) {
          in.getInputStream(entry).transferTo(out);
          continue;
        }
        out.write("<sst><si><t>".getBytes(UTF_8));
        byte[] filler = "a".repeat(1 << 20).getBytes(UTF_8);
        for (int i = 0; i < mebibytes; i++) {
          out.write(filler);
        }
        out.write("</t></si></sst>".getBytes(UTF_8));
      }
    }
    return copy;
  }

  static final class Refusals {
    private Refusals() {}

    public static void main(String[] files) {
      for (String file : files) {
        try {
          System.out.println("accepted " + cells(Path.of(file)).size());
        } catch (BadInputException e) {
          System.out.println(e.getMessage());
        }
      }
    }
  }
}
