package io.github.stancekit.formats.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.limits.Limits;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.ChecksumInputStream;

/** A zip archive, which workbooks and Word files are too. Nothing is unpacked by its own name. */
final class Zip implements Closeable {
  /** What an archive holds, by the names in it. */
  enum Kind {
    FILES,
    WORD,
    OTHER
  }

  private static final int ENTRIES = 1_000_000;

  /** Small archives may pack better than {@link Limits#WORKBOOK_RATIO} and do no harm. */
  private static final long HARMLESS_BYTES = 128 << 20;

  private final ZipFile zip;
  private final long packed;

  Zip(Path file) throws IOException {
    packed = Files.size(file);
    zip = open(file.toFile());
  }

  private static ZipFile open(File file) throws IOException {
    try {
      return new ZipFile(file);
    } catch (ZipException e) {
      // The format's own encoding for names, which Windows still writes.
      return new ZipFile(file, Charset.forName("IBM437"));
    }
  }

  static boolean starts(byte[] head) {
    return new String(head, ISO_8859_1).startsWith("PK\3\4");
  }

  /** One that cannot be opened is taken for what its name says. */
  static Kind kind(Path file, String name) {
    try (Zip zip = new Zip(file)) {
      boolean office = zip.zip.getEntry("[Content_Types].xml") != null;
      if (office && zip.find("word/document\\d*\\.xml").isPresent()) {
        return Kind.WORD;
      }
      return office || zip.zip.getEntry("mimetype") != null ? Kind.OTHER : Kind.FILES;
    } catch (IOException e) {
      return name.matches("(?is).*\\.zip")
          ? Kind.FILES
          : name.matches("(?is).*\\.docx") ? Kind.WORD : Kind.OTHER;
    }
  }

  /** Refuses an archive past the limits, in words that follow its name. */
  void checkSize(long limit, Function<String, BadInputException> refusal) {
    double unpacked = zip.stream().mapToDouble(ZipEntry::getSize).sum();
    if (zip.size() > ENTRIES) {
      throw refusal.apply("has more than the limit of " + ENTRIES + " entries");
    }
    if (unpacked > limit
        || (unpacked > HARMLESS_BYTES && unpacked > (double) Limits.WORKBOOK_RATIO * packed)) {
      throw refusal.apply(
          String.format(
              Locale.ROOT,
              "unpacks to %d MiB, past the limit of %d GiB or %d times its size",
              (long) unpacked >> 20,
              limit >> 30,
              Limits.WORKBOOK_RATIO));
    }
  }

  Stream<ZipEntry> entries() {
    return zip.stream().map(ZipEntry.class::cast).filter(entry -> !entry.isDirectory());
  }

  Optional<ZipEntry> find(String regex) {
    Pattern name = Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    return entries().filter(entry -> name.matcher(entry.getName()).matches()).findFirst();
  }

  /** Fails on content that is altered, or longer than the size that was checked. */
  InputStream read(ZipEntry entry) throws IOException {
    return ChecksumInputStream.builder()
        .setInputStream(zip.getInputStream(entry))
        .setChecksum(new CRC32())
        .setExpectedChecksumValue(entry.getCrc())
        .setCountThreshold(Math.max(1, entry.getSize()))
        .get();
  }

  /** Reads an entry as XML, with no DTD and so with no entity from outside. */
  XMLStreamReader xml(ZipEntry entry) throws IOException, XMLStreamException {
    XMLInputFactory factory = new InputFactoryImpl();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    return factory.createXMLStreamReader(read(entry));
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
