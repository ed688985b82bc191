package io.github.stancekit.formats.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.limits.Limits;
import io.github.stancekit.internal.limits.RowBudget;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import org.apache.commons.io.IOUtils;
import org.dhatim.fastexcel.reader.CellRangeAddress;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.parser.Parser;

/** A workbook as fastexcel reads it, with what that leaves out: limits, checksums and merges. */
final class ExcelBook implements Closeable {
  private static final int CHUNK = 1 << 18;
  private static final Pattern MERGE = Pattern.compile("mergeCell\\s+ref=[\"']([A-Z\\d:]+)[\"']");

  final ReadableWorkbook cells;
  final LargeStrings strings = new LargeStrings();

  /** Whether the program that wrote it left the formulas for Excel to work out. */
  final boolean uncalculated;

  private final String source;
  private final Zip zip;

  ExcelBook(Path file, String source) throws IOException {
    this.source = source;
    zip = new Zip(file);
    try {
      zip.checkSize(
          Limits.WORKBOOK_BYTES,
          cause -> new BadInputException(source + " " + cause + "; save the sheet as CSV"));
      uncalculated = small("xl/workbook\\.xml").selectFirst("[fullCalcOnLoad~=1|true]") != null;
      Optional<ZipEntry> shared = zip.find("xl/sharedStrings\\.xml");
      boolean large =
          shared.isPresent() && shared.get().getSize() > Runtime.getRuntime().maxMemory() / 8;
      if (shared.isPresent() && !large) {
        scan(shared.get());
      }
      Path lean = large ? strings.setAside(file, zip, shared.get()) : file;
      cells =
          new ReadableWorkbook(
              lean.toFile(), new ReadingOptions(zip.find("xl/styles\\.xml").isPresent(), false));
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      IOUtils.closeQuietly(strings, zip);
      throw e;
    }
  }

  private Document small(String part) throws IOException {
    ZipEntry entry =
        zip.find(part)
            .orElseThrow(
                () ->
                    new BadInputException(
                        source
                            + " is no .xlsx workbook; save it from its program as .xlsx or .docx"));
    return Jsoup.parse(new String(zip.read(entry).readNBytes(1 << 20), UTF_8), Parser.xmlParser());
  }

  /** Returns a sheet's merged cells, which are listed after its rows, by their first row. */
  Map<Integer, List<CellRangeAddress>> merges(Sheet sheet) throws IOException {
    String part =
        small("xl/_rels/workbook\\.xml\\.rels")
            .getElementsByAttributeValue("Id", sheet.getId())
            .attr("Target");
    return scan(zip.find("(xl/)?" + Pattern.quote(part.replaceFirst("^/", ""))).orElseThrow())
        .stream()
        .collect(Collectors.groupingBy(CellRangeAddress::getFirstRow));
  }

  private List<CellRangeAddress> scan(ZipEntry part) throws IOException {
    List<CellRangeAddress> merges = new ArrayList<>();
    try (InputStream in = zip.read(part)) {
      String tag = "";
      for (byte[] bytes = in.readNBytes(CHUNK); bytes.length > 0; bytes = in.readNBytes(CHUNK)) {
        String xml = tag + new String(bytes, ISO_8859_1);
        if (xml.contains("mergeCell")) {
          MERGE
              .matcher(xml)
              .results()
              .forEach(merge -> merges.add(CellRangeAddress.valueOf(merge.group(1))));
        }
        tag = xml.substring(Math.max(0, xml.lastIndexOf('<')));
        if (tag.length() > Limits.ROW_CHARS) {
          throw new RowBudget.TooLong();
        }
      }
    }
    return merges;
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(cells, strings, zip);
  }
}
