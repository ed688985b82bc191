package io.github.stancekit.formats.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.testing.ChildJvm;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files were written by pandoc and ReportLab, through make-files.py. */
class DocumentsTest {
  private static final Path FILES = Path.of("src/test/resources/documents");
  private static final String TYPES = "[Content_Types].xml";

  @TempDir Path folder;

  static List<List<String>> cells(Path file, String... columns) {
    try (Table table = Table.open(file, "text")) {
      return table.rows().map(row -> Stream.of(columns).map(row::text).toList()).toList();
    }
  }

  private static String text(Path file) {
    return cells(file, "text").get(0).get(0);
  }

  static Path zip(Path file, Map<String, String> entries) throws IOException {
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(file))) {
      for (Map.Entry<String, String> entry : entries.entrySet()) {
        out.putNextEntry(new ZipEntry(entry.getKey()));
        out.write(entry.getValue().getBytes(UTF_8));
      }
    }
    return file;
  }

  private Path word(String name, String xml) throws IOException {
    return zip(folder.resolve(name), Map.of(TYPES, "<Types/>", "word/document.xml", xml));
  }

  @ParameterizedTest
  @ValueSource(strings = {"note.docx", "note.rtf"})
  void aDocumentGivesItsBodyInAnyScript(String name) throws IOException {
    String expected =
        "Ferry report\nThe board didn\u2019t sell the island ferry, and caf\u00e9s stayed open.\n"
            + "\u041f\u0430\u0440\u043e\u043c \u043d\u0435 \u043f\u0440\u043e\u0434\u0430\u043d \uD83D\uDEB2";
    assertThat(cells(FILES.resolve(name), "id", "text")).containsExactly(List.of(name, expected));
    assertThat(text(Files.copy(FILES.resolve(name), folder.resolve("unnamed"))))
        .isEqualTo(expected);
  }

  @Test
  void changesAreAcceptedAndHeadersLeftOut() throws IOException {
    String xml =
        "<document><p><r><t>We </t></r><del><r><delText>do not </delText></r></del><txbxContent><p><t>A box.</t></p></txbxContent>"
            + "<ins><r><t>fully </t></r></ins><r><t>agree.</t></r></p></document>";
    assertThat(text(word("a.docx", xml))).isEqualTo("We fully agree.\nA box.");
    String rtf =
        "{\\rtf1\\ansi\\ansicpg1251{\\header Page 1}{\\*\\Unknown 12}We {\\deleted do not }agree.\\line \\'e4\\'e0\\par}";
    assertThat(text(Files.writeString(folder.resolve("a.doc"), rtf)))
        .isEqualTo("We agree.\n\u0434\u0430");
  }

  @Test
  void aPdfsHeadsNumbersAndHyphensStayOutOfItsSentences() {
    assertThat(text(FILES.resolve("report.pdf")).lines())
        .containsExactly(
            "The committee met four times this year to hear from the islanders about the long-term future of the ferry. "
                + "Most of those who spoke said that the government should keep the service in public hands, and that any sale would do long-term harm to the island. "
                + "The harbour board, for its part, told us that it does not support the sale, although it had been asked to prepare the papers for it. We agree.",
            "1 The minutes are at the town hall.",
            "A second report will follow in the spring, once the accounts have been audited and the new timetable has run for a full winter.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"nexis.docx", "nexis.rtf", "nexis.pdf"})
  void aNexisExportHasARowForEachArticle(String name) {
    assertThat(cells(FILES.resolve(name), "id", "title", "outlet", "date"))
        .containsExactly(
            List.of(name + "#1", "Ferry sale agreed", "Harbour Post", "2024-03-04"),
            List.of(name + "#2", "Board denies ferry sale", "Island Times", "2024-03-05"));
    List<List<String>> texts = cells(FILES.resolve(name), "text");
    assertThat(texts.get(0).get(0).lines())
        .hasSize(22)
        .allMatch(line -> line.length() == 165 && line.endsWith("on most days."));
    assertThat(texts.get(1))
        .containsExactly("The ferry has not been sold.\nSMITH: It never will be.");
  }

  @Test
  void anOlderExportMayHaveACoverEditionsAndAnotherLanguage() throws IOException {
    String export =
        """
        Download Request: All Documents: 1-2

                     1 of 2 DOCUMENTS

                     Copyright 2024 Harbour Media
                     Harbour Post

                     March 4, 2024 Monday
                     Late Edition - Final

        Ferry sale agreed after a year
        of talks

        BYLINE: A. Writer and
        B. Writer

        LENGTH: 9 words

        It is sold, the
        board said.

        SMITH: Good.

        GRAPHIC: The ferry.

        LOAD-DATE: March 9, 2024

                     Dokument 2 von 2

                     Inselbote

                     Dienstag 5. M\u00e4rz 2024

        Kein Verkauf

        L\u00c4NGE: 2 W\u00f6rter

        Sie bleibt.

        SPRACHE: GERMAN
        """;
    Path file = Files.writeString(folder.resolve("e.TXT"), "\uFEFF" + export.replace("\n", "\r\n"));
    assertThat(cells(file, "outlet", "date", "title", "text"))
        .containsExactly(
            List.of(
                "Harbour Post",
                "2024-03-04",
                "Ferry sale agreed after a year of talks",
                "It is sold, the board said.\nSMITH: Good."),
            List.of("Inselbote", "2024-03-05", "Kein Verkauf", "Sie bleibt."));
  }

  @Test
  void eachBadDocumentIsOneBadRowInASmallHeap() throws Exception {
    for (String name : List.of("locked.pdf", "scan.pdf", "report.pdf")) {
      Files.copy(FILES.resolve(name), folder.resolve(name));
    }
    for (String name : List.of("report.pdf", "note.docx", "note.rtf")) {
      byte[] whole = Files.readAllBytes(FILES.resolve(name));
      Files.write(folder.resolve("cut-" + name), Arrays.copyOf(whole, whole.length - 60));
    }
    Files.writeString(folder.resolve("deep.html"), "<html>" + "<div>".repeat(5000) + "Words.");
    word("long.docx", "<d>" + ("<p><t>" + "a".repeat(1000) + "</t></p>").repeat(8100) + "</d>");
    Files.write(folder.resolve("old.doc"), HexFormat.of().parseHex("d0cf11e0a1b11ae10000"));
    Files.writeString(folder.resolve("page.pdf"), "<html><body>Please sign in.");
    assertThat(
            ChildJvm.output(ChildJvm.of(Causes.class, folder).start())
                .lines()
                .filter(line -> line.matches("\".*|read .*|exit .*")))
        .satisfiesExactly(
            line -> assertThat(line).startsWith("\"cut-note.docx\" is cut short"),
            line -> assertThat(line).startsWith("\"cut-note.rtf\" is cut short"),
            line -> assertThat(line).startsWith("\"cut-report.pdf\" is cut short"),
            line -> assertThat(line).startsWith("\"deep.html\" has too many tags nested"),
            line -> assertThat(line).startsWith("\"locked.pdf\" is encrypted"),
            line -> assertThat(line).startsWith("\"long.docx\" is longer than the limit"),
            line -> assertThat(line).startsWith("\"old.doc\" is an old .doc"),
            line -> assertThat(line).startsWith("\"page.pdf\" is cut short or damaged"),
            line -> assertThat(line).isEqualTo("read report.pdf"),
            line -> assertThat(line).startsWith("\"scan.pdf\" has no text; if it is a scan"),
            line -> assertThat(line).isEqualTo("exit 0"));
  }

  @Test
  void noEntityIsResolvedAndNoLinkFetched() throws IOException {
    Path secret = Files.writeString(folder.resolve("secret"), "hidden");
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String url = "http://127.0.0.1:" + server.getLocalPort() + "/";
      Path word =
          word(
              "a.docx",
              "<!DOCTYPE d SYSTEM '"
                  + url
                  + "' [<!ENTITY e SYSTEM '"
                  + secret.toUri()
                  + "'>]><d><p><t>&e;</t></p></d>");
      assertThatThrownBy(() -> text(word))
          .hasMessageContaining("damaged")
          .hasMessageNotContaining("hidden");
      String page =
          "<html><link rel=stylesheet href=URL><p>Keep them.<img src=URL><iframe src=URL></iframe>";
      assertThat(text(Files.writeString(folder.resolve("a.html"), page.replace("URL", url))))
          .isEqualTo("Keep them.");
      server.setSoTimeout(1);
      assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }

  static final class Causes {
    private Causes() {}

    public static void main(String[] folder) {
      try (Table table = Table.open(Path.of(folder[0]))) {
        for (Row row : table) {
          try {
            System.out.println("read " + row.get("id"));
          } catch (BadInputException e) {
            System.out.println(e.getMessage().replaceFirst(".*?\\): ", ""));
          }
        }
      }
    }
  }
}
