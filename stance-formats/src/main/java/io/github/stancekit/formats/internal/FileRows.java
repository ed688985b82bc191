package io.github.stancekit.formats.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.RowSource;
import io.github.stancekit.data.TableInput;
import io.github.stancekit.internal.limits.Limits;
import io.github.stancekit.internal.text.Texts;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Rows that are each a whole file. A file that cannot be read spoils only its own row. */
final class FileRows implements RowSource {
  private static final List<String> COLUMNS =
      List.of("id", "title", "text", "folder", "url", "outlet", "date");

  private final TableInput input;
  private final Iterator<String> names;
  private long line;

  /** Takes the names of a folder's files, or the one name of an input that is itself a page. */
  FileRows(TableInput input, List<String> names) {
    this.input = input;
    this.names = names.iterator();
  }

  static boolean isPage(String name) {
    return name.matches("(?is).*\\.x?html?");
  }

  private static boolean isText(String name) {
    return isPage(name) || name.matches("(?is).*\\.(txt|md|markdown)");
  }

  static RowSource ofFolder(TableInput input) throws IOException {
    Path root = input.path().toRealPath();
    List<String> names = new ArrayList<>();
    List<String> others = new ArrayList<>();
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return !folder.equals(root) && (isHidden(folder) || holdsAssets(folder))
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            String name = root.relativize(file).toString().replace(File.separatorChar, '/');
            if (!isHidden(file)) {
              (isText(name) && Files.isRegularFile(file) ? names : others).add(name);
            }
            return FileVisitResult.CONTINUE;
          }
        });
    if (names.isEmpty()) {
      throw new BadInputException(
          input.name()
              + " is a folder with no .txt, .md or .html file; give the file that holds the rows");
    }
    names.sort(null);
    others.sort(null);
    if (!others.isEmpty()) {
      input.warn(
          "left out "
              + others.size()
              + " of its files, such as "
              + Texts.quote(others.get(0))
              + "; only .txt, .md and .html are read");
    }
    return new FileRows(input, names);
  }

  private static boolean isHidden(Path path) {
    return String.valueOf(path.getFileName()).matches("(?s)\\..*|__MACOSX");
  }

  /** A browser saves a page's pictures and frames beside it, in NAME_files. */
  private static boolean holdsAssets(Path folder) {
    String page = String.valueOf(folder.getFileName()).replaceFirst("_files$", ".htm");
    return page.endsWith(".htm")
        && (Files.isRegularFile(folder.resolveSibling(page))
            || Files.isRegularFile(folder.resolveSibling(page + "l")));
  }

  @Override
  public List<String> columns() {
    return COLUMNS;
  }

  @Override
  public @Nullable Row next() throws IOException {
    if (!names.hasNext()) {
      return null;
    }
    String name = names.next();
    line++;
    if (!input.isFolder()) {
      return read(input.bytes(), name, true);
    }
    try (InputStream bytes = Files.newInputStream(input.path().resolve(name))) {
      return read(bytes, name, isPage(name));
    }
  }

  private Row read(InputStream in, String name, boolean page) throws IOException {
    int limit = page ? Limits.PAGE_BYTES : Limits.ROW_CHARS;
    byte[] bytes = in.readNBytes(limit + 1);
    String cause;
    try {
      if (bytes.length > limit) {
        throw new BadInputException("is longer than the limit of " + limit + " bytes; split it");
      }
      Charset encoding = input.options().encoding();
      WebPage content =
          page
              ? WebPage.of(
                  decode(bytes, encoding.equals(UTF_8) ? WebPage.declared(bytes) : encoding))
              : WebPage.plain(decode(bytes, encoding));
      if (Texts.isBlank(content.text())) {
        input.warn(
            Texts.quote(name)
                + " (row "
                + line
                + ") has no text"
                + (page ? "; if a script draws the page, save it from a browser" : ""));
      }
      String folder = name.substring(0, Math.max(0, name.lastIndexOf('/')));
      return input.row(
          COLUMNS,
          List.of(
              name,
              content.title(),
              content.text(),
              folder,
              content.url(),
              content.outlet(),
              content.date()),
          line);
    } catch (CharacterCodingException e) {
      cause = "is not valid UTF-8; save it as UTF-8, or name its encoding (such as windows-1252)";
    } catch (BadInputException e) {
      cause = e.getMessage();
    }
    return input.badRow(COLUMNS, List.of(name), line, Texts.quote(name) + " " + cause);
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
