package io.github.stancekit.formats.internal;

import static io.github.stancekit.formats.internal.DocumentsTest.cells;
import static io.github.stancekit.formats.internal.DocumentsTest.zip;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartsTest {
  @TempDir Path folder;

  private Path file(String name, String content) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), content);
  }

  private static List<String> read(Path path, TableOptions options, Function<Row, String> cell) {
    try (Table table = Table.open(path, options, "text", "id")) {
      return table.rows().map(cell).toList();
    }
  }

  private List<String> named(String pattern, String... columns) {
    return read(
        folder,
        TableOptions.defaults().withNameColumns(pattern),
        row -> Stream.of(columns).map(row::text).collect(Collectors.joining("|")));
  }

  @Test
  void aFolderAZipAndSeveralFilesAreOneTable() throws IOException {
    Map<String, String> parts =
        Map.of(
            "a.csv",
            "id,text\n1,yes\n2,no\n",
            "b.tsv",
            "Text\tID\nmaybe\t3\n",
            "c.jsonl",
            "{\"id\":4,\"text\":\"so\"}");
    for (String name : parts.keySet()) {
      file("parts/" + name, parts.get(name));
    }
    Path first = folder.resolve("parts/a.csv");
    TableOptions more =
        TableOptions.defaults()
            .withMoreFiles(List.of(first.resolveSibling("b.tsv"), first.resolveSibling("c.jsonl")));
    Function<Row, String> line =
        row ->
            row.index() + " " + row.cells() + " " + Path.of(row.file().orElseThrow()).getFileName();
    assertThat(read(first.getParent(), TableOptions.defaults(), line))
        .containsExactly(
            "1 [1, yes] a.csv", "2 [2, no] a.csv", "3 [3, maybe] b.tsv", "4 [4, so] c.jsonl")
        .isEqualTo(read(zip(folder.resolve("p.zip"), parts), TableOptions.defaults(), line))
        .isEqualTo(read(first, more, line));
  }

  @Test
  void aFaultIsNamedByItsOwnFileAndRow() throws IOException {
    file("a.csv", "id,text\n1,yes\n");
    Path second = file("b.csv", "id,text\n2,a,b\n");
    assertThatThrownBy(() -> cells(folder, "text"))
        .hasMessageStartingWith(second + ", row 1 (line 2)");
    file("b.csv", "id,body\n2,no\n");
    assertThatThrownBy(() -> cells(folder, "text"))
        .hasMessageContaining("\"b.csv\" has no column \"text\"");
    file("notes.txt", "About these.");
    assertThatThrownBy(() -> cells(folder, "text"))
        .hasMessageContaining("both documents and tables");
    assertThat(read(folder, TableOptions.defaults().withFormat("document"), row -> row.get("id")))
        .containsExactly("notes.txt");
  }

  @Test
  void partitionsAndSplitsAreColumns() throws IOException {
    file("spark/outlet=The%20Post/part-00000-a.csv", "text\nyes\n");
    file("spark/outlet=The%20Post/part-00001-a.csv", "");
    file("spark/outlet=__HIVE_DEFAULT_PARTITION__/part-00000-a.csv", "text\nno\n");
    file("spark/_temporary/part-00002-a.csv", "text\nunfinished\n");
    assertThat(cells(folder.resolve("spark"), "text", "outlet"))
        .containsExactly(List.of("yes", "The Post"), List.of("no", ""));
    file("hub/README.md", "# Card");
    file("hub/data/train-00000-of-00001.jsonl", "{\"text\":\"yes\"}");
    file("hub/data/test-00000-of-00001.jsonl", "{\"text\":\"no\"}");
    assertThat(cells(folder.resolve("hub"), "text", "split"))
        .containsExactly(List.of("no", "test"), List.of("yes", "train"));
  }

  @Test
  void sparksCsvIsReadWithEitherOfItsEscapes() throws IOException {
    file("part-00000-a.csv", "id,text\n1,\"\\\"No\\\", C:\\\\\"\n2,C:\\new\n");
    file("part-00001-a.csv", "id,text\n3,\"\"\"No\"\", C:\\\"\n");
    assertThat(cells(folder, "text"))
        .containsExactly(List.of("\"No\", C:\\"), List.of("C:\\new"), List.of("\"No\", C:\\"));
  }

  @Test
  void documentsOfTwoFoldersKeepDistinctIds() throws IOException {
    TableOptions more =
        TableOptions.defaults()
            .withMoreFiles(List.of(file("b/1.txt", "no").getParent(), file("c.txt", "So, so.")));
    assertThat(read(file("a/1.txt", "yes").getParent(), more, row -> row.get("id")))
        .hasSize(3)
        .doesNotHaveDuplicates();
  }

  @Test
  void namesGiveColumnsOrAreRefused() throws IOException {
    file("Post/FRA_2019.txt", "yes");
    file("Times/U.S.A_2020.txt", "no");
    assertThat(named("{country}_{date}", "country", "date", "text"))
        .containsExactly("FRA|2019|yes", "U.S.A|2020|no");
    assertThat(named("{outlet}/*_{year}", "outlet", "year"))
        .containsExactly("Post|2019", "Times|2020");
    file("Times/New_Zealand_2021.txt", "so");
    assertThatThrownBy(() -> named("{country}_{year}"))
        .hasMessageContainingAll("New_Zealand_2021.txt", "\"New\" or \"New_Zealand\"");
    assertThat(named("{country}_{year:\\d{4}}", "country")).contains("New_Zealand");
    file("notes.txt", "about");
    assertThatThrownBy(() -> named("{country}_{year:\\d+}"))
        .hasMessageContaining("notes.txt does not fit");
    assertThatThrownBy(() -> named("country")).hasMessageContaining("must name each column once");
  }

  @Test
  void aZipIsNeverUnpackedByItsNamesAndIsChecked() throws IOException {
    Path file =
        zip(
            Files.createDirectory(folder.resolve("in")).resolve("a.zip"),
            Map.of("../out.txt", "yes", "__MACOSX/._out.txt", "junk"));
    assertThat(cells(file, "id", "text")).containsExactly(List.of("out.txt", "yes"));
    assertThat(folder.toFile().list()).containsExactly("in");
    byte[] bytes = Files.readAllBytes(zip(file, Map.of("a.txt", "yes")));
    bytes[new String(bytes, ISO_8859_1).indexOf("PK\1\2") + 16] ^= 1;
    assertThatThrownBy(() -> cells(Files.write(folder.resolve("sum.zip"), bytes), "text"))
        .hasMessageContaining("damaged");
    assertThatThrownBy(
            () -> cells(Files.write(folder.resolve("cut.zip"), Arrays.copyOf(bytes, 50))))
        .hasMessageContaining("cut.zip is a zip that is encrypted, cut short");
    assertThatThrownBy(() -> cells(zip(file, Map.of("a.txt", "a".repeat(130 << 20)))))
        .hasMessageContaining("unpacks to 130 MiB");
  }
}
