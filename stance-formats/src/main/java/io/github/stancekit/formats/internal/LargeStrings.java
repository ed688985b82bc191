package io.github.stancekit.formats.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.internal.files.Spool;
import io.github.stancekit.internal.limits.Limits;
import io.github.stancekit.internal.limits.RowBudget;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * fastexcel keeps a workbook's shared strings on the heap, which a sheet of articles overflows. It
 * is then given a copy with each string's place in its stead, and the strings wait on disk.
 */
final class LargeStrings implements Closeable {
  private static final String MARK = "\u0085#";
  private static final int LENGTH_BITS = 25;

  private final Spool texts = new Spool();

  /** Sheets mostly use their strings in order. */
  private final InputStream inOrder = new BufferedInputStream(texts.from(0), 1 << 16);

  private long next;
  private @Nullable Path copy;

  /** Returns the copy. */
  Path setAside(Path book, Zip zip, ZipEntry part) throws IOException {
    copy = Files.createTempFile("stancekit-", ".tmp");
    try (OutputStream out = Files.newOutputStream(copy)) {
      Files.copy(book, out);
    }
    try (FileSystem parts =
            FileSystems.newFileSystem(copy, Map.of("noCompression", true, "useTempFile", true));
        Writer numbers = Files.newBufferedWriter(parts.getPath(part.getName()))) {
      numbers.write("<sst>");
      StringBuilder text = new StringBuilder();
      boolean phonetic = false;
      for (XMLStreamReader xml = zip.xml(part); xml.next() != XMLStreamReader.END_DOCUMENT; ) {
        String tag = xml.hasName() ? xml.getLocalName() : "";
        phonetic = tag.equals("rPh") ? xml.isStartElement() : phonetic;
        if (tag.equals("t") && !phonetic) {
          text.append(xml.getElementText());
        } else if (tag.equals("si") && xml.isEndElement()) {
          if (text.length() > Limits.ROW_CHARS) {
            throw new RowBudget.TooLong();
          }
          byte[] bytes = text.toString().getBytes(UTF_8);
          numbers.write(
              "<si><t>" + MARK + ((texts.size() << LENGTH_BITS) + bytes.length) + "</t></si>");
          texts.write(bytes);
          text.setLength(0);
        }
      }
      numbers.write("</sst>");
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
    return copy;
  }

  String restore(String cell) throws IOException {
    if (copy == null || !cell.startsWith(MARK)) {
      return cell;
    }
    long place = Long.parseLong(cell.substring(MARK.length()));
    long start = place >> LENGTH_BITS;
    int length = (int) (place - (start << LENGTH_BITS));
    if (start < next) {
      return new String(texts.from(start).readNBytes(length), UTF_8);
    }
    inOrder.skipNBytes(start - next);
    next = start + length;
    return new String(inOrder.readNBytes(length), UTF_8);
  }

  @Override
  public void close() throws IOException {
    texts.close();
    if (copy != null) {
      Files.deleteIfExists(copy);
    }
  }
}
