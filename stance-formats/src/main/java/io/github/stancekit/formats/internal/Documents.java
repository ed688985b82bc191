package io.github.stancekit.formats.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.RowSource;
import io.github.stancekit.data.TableInput;
import io.github.stancekit.internal.limits.Limits;
import io.github.stancekit.internal.text.Texts;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jsoup.nodes.Document;
import org.jspecify.annotations.Nullable;

/** Makes rows of a document, whose kind its content shows. One that cannot be read is a bad row. */
final class Documents {
  private static final List<String> COLUMNS =
      List.of("id", "title", "text", "folder", "url", "outlet", "date");
  private static final Pattern ENDING =
      Pattern.compile("(?is).*\\.(txt|md|markdown|x?html?|pdf|docx?|rtf|odt)");
  private static final long FILE_BYTES = 512 << 20;

  private final StoredFile file;
  private final TableInput input;

  private Documents(StoredFile file, TableInput input) {
    this.file = file;
    this.input = input;
  }

  static boolean hasEnding(String name) {
    return ENDING.matcher(name).matches();
  }

  /** Returns a file's start, past a byte order mark and without the zeros of UTF-16. */
  static String ascii(byte[] head) {
    return new String(head, ISO_8859_1)
        .replace("\0", "")
        .replaceFirst("^[\\s\\xEF\\xBB\\xBF\\xFE\\xFF]+", "");
  }

  static boolean isPage(String head, String name) {
    String lower = head.toLowerCase(Locale.ROOT);
    return head.startsWith("<")
        && (name.matches("(?is).*\\.x?html?(\\.gz)?")
            || lower.startsWith("<table")
            || Stream.of("<!doctype html", "<html", "<head>", "<body").anyMatch(lower::contains));
  }

  static RowSource read(StoredFile file, TableInput input) {
    String cause;
    try {
      return new Documents(file, input).rows();
    } catch (BadInputException e) {
      cause = e.getMessage();
    } catch (CharacterCodingException e) {
      cause = "is not valid UTF-8; save it as UTF-8, or name its encoding (such as windows-1252)";
    } catch (AccessDeniedException e) {
      cause = "may not be read; change its permissions";
    } catch (IOException | RuntimeException | StackOverflowError e) {
      cause = "is cut short or damaged; copy it again, or save it anew";
    } catch (NoClassDefFoundError e) {
      // PDFBox asks for Bouncy Castle to open a file that is locked with a certificate.
      cause = "is encrypted, or needs the missing class " + e.getMessage() + "; save it anew";
    } catch (OutOfMemoryError e) {
      // The libraries unpack some parts whole, and all that they took is free again here.
      cause = "unpacks to more than the heap holds; split it, or give Java more memory";
    }
    return source(List.of(badRow(input, file.name(), 1, cause)));
  }

  private RowSource rows() throws IOException {
    byte[] start = file.head(1024);
    String head = ascii(start);
    String name = file.name().toLowerCase(Locale.ROOT);
    if (head.startsWith("%PDF-") || (name.endsWith(".pdf") && head.contains("%PDF-"))) {
      return rows(
          file.seeking(
              FILE_BYTES,
              path ->
                  PdfText.of(path, fault -> input.warn(Texts.quote(file.name()) + " " + fault))));
    }
    if (head.startsWith("{\\rtf")) {
      return rows(file.seeking(FILE_BYTES, RtfText::of));
    }
    if (Zip.starts(start)) {
      return rows(file.seeking(FILE_BYTES, WordText::of));
    }
    if (HexFormat.of().formatHex(start).startsWith("d0cf11e0")) {
      throw new BadInputException(
          "is an old .doc file or an encrypted one; save it as .docx with no password");
    }
    boolean named =
        input.options().format().filter(format -> format.matches("(?i)html?")).isPresent();
    if (name.matches("(?s).*\\.x?html?")
        || (!name.matches("(?s).*\\.(txt|md|markdown|pdf)") && (named || isPage(head, name)))) {
      return page(bytes(Limits.PAGE_BYTES));
    }
    if (name.matches("(?s).*\\.(pdf|docx?|rtf|odt)")) {
      throw new IOException("it is not what its name says");
    }
    String text = decode(bytes(Limits.ROW_CHARS), input.options().encoding());
    List<DocumentText> articles = NexisExport.articles(text, true);
    return rows(articles.isEmpty() ? List.of(DocumentText.plain(text)) : articles, "has no text");
  }

  private RowSource page(byte[] bytes) throws IOException {
    String html;
    try {
      html = decode(bytes, input.options().encoding());
    } catch (CharacterCodingException e) {
      // Only now, as a page that was saved again in UTF-8 still declares its old encoding.
      html = decode(bytes, WebPage.declared(bytes));
    }
    // So a cell of HTML is read, which may be empty and is never a table of its own.
    if (!input.options().hasHeader()) {
      return source(List.of(row(file.name(), WebPage.of(html), 1)));
    }
    Document page = WebPage.parse(html);
    List<List<String>> table = HtmlTable.lines(page, input::expects);
    if (!table.isEmpty()) {
      return input.sheet(table.iterator(), file.source());
    }
    List<DocumentText> articles =
        html.contains("DOCUMENT")
            ? NexisExport.articles(WebPage.paragraphs(page.body()), false)
            : List.of();
    return rows(
        articles.isEmpty() ? List.of(WebPage.article(page)) : articles,
        "has no text of an article; if a script draws the page, save it from a browser");
  }

  private RowSource rows(String text) {
    List<DocumentText> articles = NexisExport.articles(text, false);
    return rows(
        articles.isEmpty() ? List.of(DocumentText.plain(DocumentText.tidy(text))) : articles,
        "has no text; if it is a scan, run it through OCR first");
  }

  private RowSource rows(List<DocumentText> articles, String ifEmpty) {
    List<Row> rows = new ArrayList<>();
    for (DocumentText article : articles) {
      int number = rows.size() + 1;
      String id = articles.size() == 1 ? file.name() : file.name() + "#" + number;
      rows.add(
          Texts.isBlank(article.text())
              ? badRow(input, id, number, ifEmpty)
              : row(id, article, number));
    }
    return source(rows);
  }

  private Row row(String id, DocumentText article, int line) {
    return input.row(
        COLUMNS,
        List.of(
            id,
            article.title(),
            article.text(),
            file.folder(),
            article.url(),
            article.outlet(),
            article.date()),
        line);
  }

  private static Row badRow(TableInput input, String id, int line, @Nullable String cause) {
    return input.badRow(COLUMNS, List.of(id), line, Texts.quote(id) + " " + cause);
  }

  private static RowSource source(List<Row> rows) {
    Iterator<Row> left = rows.iterator();
    return new RowSource() {
      @Override
      public List<String> columns() {
        return COLUMNS;
      }

      @Override
      public @Nullable Row next() {
        return left.hasNext() ? left.next() : null;
      }
    };
  }

  private byte[] bytes(int limit) throws IOException {
    byte[] bytes = file.head(limit + 1);
    if (bytes.length > limit) {
      throw new BadInputException("is longer than the limit of " + limit + " bytes; split it");
    }
    return bytes;
  }

  private static String decode(byte[] bytes, Charset usual) throws IOException {
    BOMInputStream marked =
        BOMInputStream.builder()
            .setInputStream(new ByteArrayInputStream(bytes))
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    int start = marked.hasBOM() ? marked.getBOM().length() : 0;
    Charset charset = start > 0 ? Charset.forName(marked.getBOMCharsetName()) : usual;
    return charset
        .newDecoder()
        .decode(ByteBuffer.wrap(bytes, start, bytes.length - start))
        .toString();
  }
}
