package io.github.stancekit.formats.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableFormat;
import io.github.stancekit.data.TableOptions;
import io.github.stancekit.data.TableWriter;
import io.github.stancekit.testing.Trickle;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every row source promises. A new format on the class path is held to it unasked. */
class RowSourceContractTest {
  private static final String[] WORDS =
      "lanes 007 caf\u00e9 \uD83D\uDEB2 \"no\" a,b x;y R&D 1<2 =1+1 null".split(" ", -1);

  @TempDir Path folder;

  static Stream<String> formats() {
    return Stream.concat(
        Stream.of("csv", "tsv", "jsonl"),
        ServiceLoader.load(TableFormat.class).stream().map(format -> format.get().name()));
  }

  static Stream<String> formatsOfOneFile() {
    return formats().filter(name -> !name.equals("folder"));
  }

  @ParameterizedTest
  @MethodSource("formats")
  void givesEachRowOnceAndInOrder(String format) throws IOException {
    for (int seed = 0; seed < 5; seed++) {
      List<String> texts = texts(format, new Random(seed));
      Path file = write(format, texts, seed);
      assertThat(read(Table.open(file, "text"))).isEqualTo(texts);
      assertThat(read(Table.open(file, TableOptions.defaults().withFormat(format), "text")))
          .isEqualTo(texts);
    }
  }

  @ParameterizedTest
  @MethodSource("formatsOfOneFile")
  void readsAStreamLikeAFileAndClosesIt(String format) throws IOException {
    List<String> texts = texts(format, new Random(0));
    byte[] bytes = Files.readAllBytes(write(format, texts, 0));
    for (byte[] sent : List.of(bytes, Trickle.gzip(bytes, 100))) {
      assertThat(read(Table.open(new Trickle(sent, 0), "pipe", TableOptions.defaults(), "text")))
          .isEqualTo(texts);
    }
    AtomicBoolean closed = new AtomicBoolean();
    ByteArrayInputStream watched =
        new ByteArrayInputStream(bytes) {
          @Override
          public void close() {
            closed.set(true);
          }
        };
    Table.open(watched, "pipe", TableOptions.defaults(), "text").close();
    assertThat(closed).isTrue();
  }

  /** A text file that is cut may still be well formed, and then only its last row may differ. */
  @ParameterizedTest
  @MethodSource("formatsOfOneFile")
  void aCutFileIsRefusedInOneLineOrGivesItsFirstRows(String format) throws IOException {
    Random random = new Random(0);
    List<String> texts = texts(format, random);
    byte[] bytes = Files.readAllBytes(write(format, texts, 0));
    for (int trial = 0; trial < 25; trial++) {
      Path cut =
          Files.write(folder.resolve("cut"), Arrays.copyOf(bytes, random.nextInt(bytes.length)));
      try {
        List<String> got = read(Table.open(cut, "text"));
        int whole = Math.max(0, got.size() - 1);
        assertThat(got.subList(0, whole)).isEqualTo(texts.subList(0, whole));
        assertThat(format).isNotIn("xlsx", "parquet");
      } catch (BadInputException e) {
        assertThat(e.getMessage()).hasLineCount(1).contains(cut.toString());
      }
    }
  }

  private static List<String> read(Table table) {
    try (table) {
      table.require("text");
      List<String> texts = new ArrayList<>();
      long line = 0;
      Iterator<Row> rows = table.iterator();
      while (rows.hasNext()) {
        Row row = rows.next();
        texts.add(row.text("text"));
        assertThat(row.index()).isEqualTo(texts.size());
        assertThat(row.line()).isGreaterThan(row.file().isPresent() ? 0 : line);
        line = row.line();
      }
      assertThat(rows.hasNext()).isFalse();
      return texts;
    }
  }

  private static List<String> texts(String format, Random random) {
    return Stream.generate(
            () ->
                random
                    .ints(1 + random.nextInt(20), 0, WORDS.length)
                    .mapToObj(at -> WORDS[at])
                    .collect(Collectors.joining(" ")))
        .limit(format.equals("document") ? 1 : 1 + random.nextInt(60))
        .toList();
  }

  private Path write(String format, List<String> texts, int seed) throws IOException {
    Path file = folder.resolve(seed + "." + format);
    switch (format) {
      case "document" -> Files.writeString(file, page(texts.get(0)));
      case "folder" -> {
        Files.createDirectory(file);
        for (int i = 0; i < texts.size(); i++) {
          boolean plain = i % 2 == 0;
          Files.writeString(
              file.resolve((100 + i) + (plain ? ".txt" : ".html")),
              plain ? texts.get(i) : page(texts.get(i)));
        }
      }
      default ->
          TableWriter.write(
              file,
              List.of("id", "text"),
              out -> texts.forEach(text -> out.row(List.of("x", text))));
    }
    return file;
  }

  private static String page(String text) {
    return "<html><body><p>"
        + text.replace("&", "&amp;").replace("<", "&lt;")
        + "</p></body></html>";
  }
}
