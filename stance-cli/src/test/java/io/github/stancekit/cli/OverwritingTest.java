package io.github.stancekit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An output replaces a file only if that holds nothing that a person added. */
class OverwritingTest {
  private static final String MODEL =
      "../stance-models/src/test/resources/format-1/logistic.stance";
  private static final String POSTS = "src/test/resources/resume/posts.csv";

  @TempDir Path folder;

  private static Cli predict(Path out, Object... more) {
    return Cli.run(
        Stream.concat(
                Stream.of(
                    "predict", POSTS, "--model", MODEL, "--topic", "bike lanes", "--out", out),
                Stream.of(more))
            .toArray());
  }

  private Cli sample(Path out, int seed) {
    Path predictions = folder.resolve("predictions.csv");
    assertThat(predict(predictions, "--keep", "text").code()).isZero();
    return Cli.run("sample", predictions, "--rows", 30, "--seed", seed, "--out", out);
  }

  /** Saves as most editors do, as a new file, which drops the mark of an output. */
  private static void saveAnew(Path file, UnaryOperator<String> edit) throws IOException {
    String edited = edit.apply(Files.readString(file));
    Files.delete(file);
    Files.writeString(file, edited);
  }

  private static void assertKept(Path file, Supplier<Cli> command, String lost) throws IOException {
    byte[] before = Files.readAllBytes(file);
    Cli run = command.get();
    assertThat(run.err()).contains("would lose", lost);
    assertThat(run.code()).isEqualTo(2);
    assertThat(file).hasBinaryContent(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl", "xlsx", "parquet", "tsv.gz"})
  void anOutputOrItsCopyIsReplaced(String ending) throws IOException {
    Path out = folder.resolve("out." + ending);
    assertThat(predict(out, "--keep", "text").code()).isZero();
    Path copy = Files.write(folder.resolve("copy." + ending), Files.readAllBytes(out));
    assertThat(predict(out).code()).isZero();
    assertThat(predict(copy).code()).isZero();

    Path sheet = folder.resolve("sheet." + ending);
    assertThat(sample(sheet, 1).code()).isZero();
    Path blank = Files.write(folder.resolve("blank." + ending), Files.readAllBytes(sheet));
    assertThat(sample(sheet, 2).code()).isZero();
    assertThat(sample(blank, 2).code()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gold", "Gold ", "ann", "label"})
  void aFilledSheetIsKeptWhateverItsColumnIsCalled(String column) throws IOException {
    Path sheet = folder.resolve("sheet.csv");
    assertThat(sample(sheet, 1).code()).isZero();
    saveAnew(
        sheet, text -> text.replaceFirst("gold", column).replaceFirst("(?<=\\d),,", ",favor,"));
    String name = column.strip().toLowerCase(Locale.ROOT).equals("gold") ? "gold" : column;
    assertKept(sheet, () -> sample(sheet, 1), name);
    assertKept(sheet, () -> predict(sheet, "--keep", "text"), name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl"})
  void aCorrectedLabelIsKept(String ending) throws IOException {
    Path out = folder.resolve("out." + ending);
    predict(out);
    saveAnew(out, text -> text.replaceFirst("(p1,|\"label\":\")against", "$1favor"));
    assertKept(out, () -> predict(out), "corrected in 1 rows");
  }

  @Test
  void ownLabelsAreReplacedByNoKindOfOutput() throws IOException {
    Path own = Files.writeString(folder.resolve("own.csv"), "id,label\np1,favor\np2,against\n");
    assertKept(own, () -> predict(own), "label");
    assertKept(own, () -> predict(folder.resolve("x.csv"), "--rejects", own), "label");
    assertKept(
        own, () -> Cli.run("frames", "--text", "He says it is safe.", "--out", own), "label");
    String rows = "../examples/samples/bike-lanes.csv";
    assertKept(
        own, () -> Cli.run("train", rows, "--encoder", "logistic", "--out", own), "own work");
  }

  @Test
  void aWorkbooksOtherTabsAreKept() throws IOException {
    Path out = folder.resolve("out.xlsx");
    predict(out);
    try (FileSystem book = FileSystems.newFileSystem(out)) {
      Files.copy(
          book.getPath("xl/worksheets/sheet1.xml"), book.getPath("xl/worksheets/sheet2.xml"));
    }
    assertKept(out, () -> predict(out), "2 tabs");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "xlsx"})
  @DisabledOnOs(OS.WINDOWS)
  void aReplacedFileKeepsItsPermissions(String ending) throws IOException {
    Path out = Files.createFile(folder.resolve("out." + ending));
    Files.setPosixFilePermissions(out, PosixFilePermissions.fromString("rw-------"));
    assertThat(predict(out).code()).isZero();
    assertThat(out).isNotEmptyFile();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(out)))
        .isEqualTo("rw-------");
  }
}
