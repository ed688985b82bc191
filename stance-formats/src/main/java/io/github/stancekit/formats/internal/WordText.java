package io.github.stancekit.formats.internal;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.limits.Limits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.zip.ZipEntry;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The text of a Word file's body, with its tracked changes accepted. */
final class WordText {
  /** Deleted and moved text, a second copy of each text box, phonetic guides, and tab stops. */
  private static final Set<String> SKIPPED = Set.of("del", "moveFrom", "Fallback", "rt", "pPr");

  private WordText() {}

  static String of(Path file) throws IOException {
    try (Zip zip = new Zip(file)) {
      zip.checkSize(Limits.WORKBOOK_BYTES, cause -> new BadInputException(cause + "; split it"));
      ZipEntry body =
          zip.find("word/document\\d*\\.xml")
              .orElseThrow(() -> new BadInputException("is no Word file; save it as .docx"));
      return text(zip.xml(body));
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
  }

  private static String text(XMLStreamReader xml) throws XMLStreamException {
    StringBuilder text = new StringBuilder();
    // A text box lies inside a paragraph, often in the middle of a sentence.
    StringBuilder boxes = new StringBuilder();
    int skipped = 0;
    int paragraphs = 0;
    while (xml.hasNext()) {
      xml.next();
      StringBuilder out = paragraphs > 1 ? boxes : text;
      if (xml.isStartElement() && (skipped > 0 || SKIPPED.contains(xml.getLocalName()))) {
        skipped++;
      } else if (xml.isStartElement()) {
        switch (xml.getLocalName()) {
          case "p" -> paragraphs++;
          case "t" -> out.append(xml.getElementText());
          case "tab", "ptab" -> out.append(' ');
          case "br", "cr" -> out.append('\n');
          case "noBreakHyphen" -> out.append('-');
          default -> {}
        }
      } else if (xml.isEndElement() && skipped > 0) {
        skipped--;
      } else if (xml.isEndElement() && xml.getLocalName().equals("p")) {
        out.append('\n');
        if (--paragraphs == 0) {
          text.append(boxes);
          boxes.setLength(0);
        }
      }
      DocumentText.checkLength((long) text.length() + boxes.length());
    }
    return text.toString();
  }
}
