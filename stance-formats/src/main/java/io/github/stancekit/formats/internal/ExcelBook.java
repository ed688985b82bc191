package io.github.stancekit.formats.internal;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.files.SpooledTexts;
import io.github.stancekit.internal.limits.Limits;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * What the sheets of a workbook share, as ECMA-376 lays it out. The strings go to disk, since they
 * are most of the text and the usual readers keep them all on the heap.
 */
final class ExcelBook implements Closeable {
  /** Small parts may pack better than {@link Limits#WORKBOOK_RATIO} and do no harm. */
  private static final long HARMLESS_BYTES = 128 << 20;

  record Sheet(String name, String part, boolean hidden) {}

  private record Link(String type, String part) {}

  final List<Sheet> sheets = new ArrayList<>();
  final SpooledTexts strings = new SpooledTexts();

  /** By a cell's style number. */
  final List<NumberStyle> styles = new ArrayList<>();

  boolean from1904;

  /** Whether the program that wrote it left the formulas for Excel to work out. */
  boolean uncalculated;

  private final String source;
  private final ZipFile zip;

  ExcelBook(Path file, String source) throws IOException {
    this.source = source;
    zip = new ZipFile(file.toFile());
  }

  void load() throws IOException {
    String main = zip.getEntry("_rels/.rels") == null ? "" : partOf(links(""), "/officeDocument");
    if (!main.endsWith("workbook.xml")) {
      throw new BadInputException(
          source
              + " is a zip archive but no .xlsx workbook; unpack it, or save it from its program as .xlsx");
    }
    checkSize();
    Map<String, Link> links = links(main);
    try (XmlPart book = open(main)) {
      while (book.nextBefore("workbook")) {
        Link link = book.is("sheet") ? links.get(book.attribute("id")) : null;
        if (link != null && link.type.endsWith("/worksheet")) {
          String state = book.attribute("state");
          sheets.add(new Sheet(book.attribute("name"), link.part, state.endsWith("idden")));
        }
        from1904 |= book.is("workbookPr") && book.isSet("date1904");
        uncalculated |= book.is("calcPr") && book.isSet("fullCalcOnLoad");
      }
    }
    readStyles(partOf(links, "/styles"));
    readStrings(partOf(links, "/sharedStrings"));
  }

  private void checkSize() {
    List<? extends ZipEntry> parts =
        zip.stream().filter(e -> e.getName().endsWith(".xml")).toList();
    double unpacked = parts.stream().mapToDouble(ZipEntry::getSize).sum();
    double packed = parts.stream().mapToDouble(ZipEntry::getCompressedSize).sum();
    if (unpacked > Limits.WORKBOOK_BYTES
        || (unpacked > HARMLESS_BYTES && unpacked > Limits.WORKBOOK_RATIO * packed)) {
      throw new BadInputException(
          source
              + " unpacks to "
              + ((long) unpacked >> 20)
              + " MiB, past the limit of "
              + (Limits.WORKBOOK_BYTES >> 30)
              + " GiB or "
              + Limits.WORKBOOK_RATIO
              + " times its size; save the sheet as CSV");
    }
  }

  /** A part gives no more than the size that was checked. */
  XmlPart open(String part) throws IOException {
    ZipEntry entry = zip.getEntry(part);
    if (entry == null) {
      entry =
          zip.stream()
              .filter(other -> other.getName().equalsIgnoreCase(part))
              .findFirst()
              .orElseThrow(() -> new IOException("it lacks " + part));
    }
    return new XmlPart(
        BoundedInputStream.builder()
            .setInputStream(zip.getInputStream(entry))
            .setMaxCount(Math.min(entry.getSize(), Limits.WORKBOOK_BYTES))
            .get());
  }

  private Map<String, Link> links(String part) throws IOException {
    String folder = FilenameUtils.getPath(part);
    Map<String, Link> links = new HashMap<>();
    try (XmlPart xml = open(folder + "_rels/" + FilenameUtils.getName(part) + ".rels")) {
      while (xml.nextBefore("Relationships")) {
        String target = xml.attribute("Target");
        String path = target.startsWith("/") ? target.substring(1) : folder + target;
        links.put(
            xml.attribute("Id"),
            new Link(xml.attribute("Type"), String.valueOf(FilenameUtils.normalize(path, true))));
      }
    }
    return links;
  }

  private static String partOf(Map<String, Link> links, String type) {
    return links.values().stream()
        .filter(link -> link.type.endsWith(type))
        .map(Link::part)
        .findFirst()
        .orElse("");
  }

  private void readStyles(String part) throws IOException {
    if (zip.getEntry(part) == null) {
      return;
    }
    Map<String, NumberStyle> custom = new HashMap<>();
    try (XmlPart xml = open(part)) {
      for (boolean ofCells = false; xml.nextBefore("cellXfs"); ofCells |= xml.is("cellXfs")) {
        String id = xml.attribute("numFmtId");
        if (xml.is("numFmt")) {
          custom.put(id, NumberStyle.of(xml.attribute("formatCode")));
        } else if (ofCells && xml.is("xf")) {
          styles.add(custom.getOrDefault(id, NumberStyle.builtIn(id)));
        }
        if (styles.size() < Limits.COLUMNS && custom.size() < Limits.COLUMNS) {
          xml.startRow();
        }
      }
    }
  }

  private void readStrings(String part) throws IOException {
    if (zip.getEntry(part) == null) {
      return;
    }
    try (XmlPart xml = open(part)) {
      while (xml.nextBefore("sst")) {
        if (xml.is("si")) {
          xml.startRow();
          strings.add(xml.runs("si"));
        }
      }
    }
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(strings, zip);
  }
}
