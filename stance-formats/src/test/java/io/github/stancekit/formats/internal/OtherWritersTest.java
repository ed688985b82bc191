package io.github.stancekit.formats.internal;

import static io.github.stancekit.formats.internal.DocumentsTest.cells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.data.Table;
import io.github.stancekit.testing.ChildJvm;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The files in written/ hold one table, as each tool in make-files.py writes it. */
class OtherWritersTest {
  @TempDir Path folder;

  static List<File> files() {
    return List.of(new File("src/test/resources/written").listFiles());
  }

  @ParameterizedTest
  @MethodSource("files")
  void eachGivesTheRowsThatWereWritten(File file) {
    assertThat(cells(file.toPath(), "id", "text", "outlet", "score"))
        .containsExactly(
            List.of("1", "Caf\u00e9 owners don\u2019t mind \uD83D\uDEB2", "Post", "0.25"),
            List.of("2", "Two\nlines, \"quoted\" & <b", "", ""),
            List.of("3", " Keep them ", "Times", "2"));
    assertThat(cells(file.toPath(), "day").get(0).get(0)).startsWith("2024-03-04T23:30:00");
  }

  /** Spark 4.0.5 wrote it, in Hadoop's frames. */
  @Test
  void sparksLz4IsRead() {
    assertThat(
            cells(Path.of("src/test/resources/tables/spark-lz4.parquet"), "id", "outlet", "tags"))
        .containsExactly(List.of("1", "The Post", "[\"a\",\"b\"]"), List.of("2", "", "[]"));
  }

  private Path book(Consumer<Workbook> fill) throws IOException {
    Path file = folder.resolve("book.xlsx");
    try (OutputStream out = Files.newOutputStream(file);
        Workbook book = new Workbook(out, "test", null)) {
      fill.accept(book);
    }
    return file;
  }

  private static Worksheet sheet(Workbook book, String name, String... lines) {
    Worksheet sheet = book.newWorksheet(name);
    for (int row = 0; row < lines.length; row++) {
      String[] cells = lines[row].split(",", -1);
      for (int column = 0; column < cells.length; column++) {
        sheet.value(row, column, cells[column]);
      }
    }
    return sheet;
  }

  @Test
  void aMergedTitleAndAHeaderOfTwoLinesAreNoRows() throws IOException {
    Path file =
        book(
            book -> {
              Worksheet sheet =
                  sheet(book, "Posts", "Our posts", "text,Coders", ",Ann,Bo", "Keep them,pro,con");
              sheet.range(0, 0, 0, 2).merge();
              sheet.range(1, 0, 2, 0).merge();
              sheet.range(1, 1, 1, 2).merge();
            });
    assertThat(cells(file, "text", "Ann", "Bo"))
        .containsExactly(List.of("Keep them", "pro", "con"));
  }

  @Test
  void sheetsOfRowsWithOtherColumnsAreNotLeftOutUnasked() throws IOException {
    Path file =
        book(
            book -> {
              sheet(book, "Jan", "text", "yes");
              sheet(book, "Feb", "text,note", "no,late");
            });
    assertThatThrownBy(() -> cells(file))
        .hasMessageContainingAll("\"Jan\"", "\"Feb\"", "option sheet");
    assertThat(cells(Path.of(file + "#Feb"), "text")).containsExactly(List.of("no"));
  }

  @Test
  void sharedStringsMayBeLargerThanTheHeap() throws Exception {
    String text = "\u2019" + "word ".repeat(6000);
    Path file =
        book(
            book ->
                sheet(
                    book,
                    "Articles",
                    Stream.concat(
                            Stream.of("text"), IntStream.range(0, 1500).mapToObj(i -> i + text))
                        .toArray(String[]::new)));
    assertThat(count(file, "-Xmx64m")).containsExactly("1500", "exit 0");
  }

  @Test
  void aRowGroupMayBeLargerThanTheHeap() throws Exception {
    Path file = folder.resolve("one-group.parquet");
    MessageType schema = MessageTypeParser.parseMessageType("message m { required binary text; }");
    try (ParquetWriter<Group> out =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withConf(new PlainParquetConfiguration())
            .withType(schema)
            .withDictionaryEncoding(false)
            .build()) {
      for (int i = 0; i < 3000; i++) {
        out.write(new SimpleGroup(schema).append("text", i + "\u2019" + "word ".repeat(6000)));
      }
    }
    assertThat(count(file, "-Xmx64m")).containsExactly("3000", "exit 0");
  }

  /**
   * DuckDB's defaults put 12,000 articles in one row group, with a page of a fifth of this heap.
   */
  @Test
  void duckDbsLargePageIsRead() throws Exception {
    Path file = folder.resolve("articles.parquet");
    try (InputStream packed =
        Files.newInputStream(Path.of("src/test/resources/tables/duckdb-articles.parquet.gz"))) {
      Files.copy(new GZIPInputStream(packed), file);
    }
    assertThat(count(file, "-Xmx512m")).containsExactly("12000", "exit 0");
  }

  /** Counts the rows whose text starts with their place. */
  private static List<String> count(Path file, String heap) throws Exception {
    ProcessBuilder java = ChildJvm.of(Count.class, file);
    java.command().add(java.command().indexOf(Count.class.getName()), heap);
    return ChildJvm.output(java.start()).lines().toList();
  }

  static final class Count {
    private Count() {}

    public static void main(String[] file) {
      try (Table table = Table.open(Path.of(file[0]))) {
        System.out.println(
            table
                .rows()
                .filter(row -> row.text("text").startsWith((row.index() - 1) + "\u2019word"))
                .count());
      }
    }
  }
}
