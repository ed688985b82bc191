package io.github.stancekit.formats.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.text.Texts;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.apache.pdfbox.pdmodel.encryption.InvalidPasswordException;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;

/** Takes a PDF's lines from PDFBox, in the order in which they are drawn, within limits. */
final class PdfText extends PDFTextStripper {
  private static final int PAGE_GLYPHS = 200_000;
  private static final int PAGE_BYTES = 64 << 20;
  private static final int OPERATIONS = 20_000_000;

  private final List<PdfLine> lines = new ArrayList<>();
  private final StringBuilder words = new StringBuilder();
  private final List<TextPosition> glyphs = new ArrayList<>();
  private long glyphsOnPage;
  private long allGlyphs;
  private long operations;

  private PdfText() {}

  static String of(Path file, Consumer<String> warn) throws IOException {
    requireEnd(file);
    try (PDDocument document = Loader.loadPDF(file.toFile())) {
      PdfText reader = new PdfText();
      reader.writeText(document, Writer.nullWriter());
      String text = PdfParagraphs.of(PdfMargins.removed(reader.lines));
      long blank =
          document.getNumberOfPages() - reader.lines.stream().map(PdfLine::page).distinct().count();
      if (text.codePoints().filter(Character::isISOControl).count()
          > text.lines().count() + text.length() / 10) {
        throw new BadInputException(
            "has fonts that do not say which letters they draw; run it through OCR first");
      }
      if (blank > 0 && !text.isEmpty()) {
        warn.accept(
            "has no text on "
                + blank
                + " of its pages; if they are scans, run it through OCR first");
      }
      return text;
    } catch (InvalidPasswordException e) {
      throw new BadInputException("is encrypted; save it with no password", e);
    }
  }

  /** PDFBox reads what is left of a file that was cut short, and says nothing. */
  private static void requireEnd(Path file) throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      byte[] tail = new byte[(int) Math.min(in.length(), 1 << 16)];
      in.seek(in.length() - tail.length);
      in.readFully(tail);
      if (!new String(tail, ISO_8859_1).contains("%%EOF")) {
        throw new EOFException();
      }
    }
  }

  /** Nor does it say when a page stops unpacking halfway. */
  @Override
  protected void startPage(PDPage page) throws IOException {
    glyphsOnPage = 0;
    for (Iterator<PDStream> parts = page.getContentStreams(); parts.hasNext(); ) {
      PDStream part = parts.next();
      if (part.getFilters().equals(List.of(COSName.FLATE_DECODE)) && part.getLength() > 0) {
        try (InputStream in = new InflaterInputStream(part.getCOSObject().createRawInputStream())) {
          long size = IOUtils.skip(in, PAGE_BYTES + 1L);
          within(size, PAGE_BYTES, "bytes on a page");
          operations += size / 100;
        }
      }
    }
  }

  private static void within(long count, int limit, String what) {
    if (count > limit) {
      throw new BadInputException(
          "has more than the limit of " + limit + " " + what + "; split it, or save it as text");
    }
  }

  @Override
  protected void processOperator(Operator operator, List<COSBase> operands) throws IOException {
    within(++operations, OPERATIONS, "drawing operations");
    super.processOperator(operator, operands);
  }

  @Override
  protected void processTextPosition(TextPosition glyph) {
    within(++glyphsOnPage, PAGE_GLYPHS, "characters on a page");
    DocumentText.checkLength(++allGlyphs);
    super.processTextPosition(glyph);
  }

  @Override
  protected void writeString(String word, List<TextPosition> positions) {
    words.append(word);
    glyphs.addAll(positions);
  }

  @Override
  protected void writeWordSeparator() {
    words.append(' ');
  }

  @Override
  protected void writeParagraphStart() {
    writeLineSeparator();
  }

  @Override
  protected void endPage(PDPage page) {
    writeLineSeparator();
  }

  @Override
  protected void writeLineSeparator() {
    String text = Texts.strip(words.toString());
    if (!text.isEmpty() && !glyphs.isEmpty()) {
      // A line may start with a large initial, and hold smaller marks or code.
      TextPosition usual =
          Collections.max(
              glyphs.subList(glyphs.size() > 1 ? 1 : 0, glyphs.size()),
              Comparator.comparingDouble(glyph -> Math.abs(glyph.getYScale())));
      TextPosition last = glyphs.get(glyphs.size() - 1);
      int turn = (int) usual.getDir();
      double height = turn % 180 == 0 ? usual.getPageHeight() : usual.getPageWidth();
      lines.add(
          new PdfLine(
              text,
              getCurrentPageNo(),
              glyphs.get(0).getXDirAdj(),
              last.getXDirAdj() + last.getWidthDirAdj(),
              usual.getYDirAdj(),
              height,
              Math.abs(usual.getYScale()),
              turn));
    }
    words.setLength(0);
    glyphs.clear();
  }
}
