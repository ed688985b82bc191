package io.github.stancekit.formats.internal;

import io.github.stancekit.data.RowSource;
import io.github.stancekit.data.TableFormat;
import io.github.stancekit.data.TableInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;

/** A web page, a PDF, Word or RTF file, or a Nexis export, with a row for each article in it. */
public final class DocumentFormat implements TableFormat {
  /** For {@code ServiceLoader}. */
  public DocumentFormat() {}

  @Override
  public String name() {
    return "document";
  }

  @Override
  public boolean recognizes(TableInput input) throws IOException {
    if (Zip.starts(input.head())) {
      return Zip.kind(input.path(), input.name()) == Zip.Kind.WORD;
    }
    String head = Documents.ascii(input.head());
    return head.startsWith("%PDF-")
        || head.startsWith("{\\rtf")
        || Documents.isPage(head, input.name())
        || input.name().matches("(?is).*\\.(pdf|docx?|rtf)")
        || (!FolderFiles.TABLE.matcher(input.name()).matches() && NexisExport.startsIn(head));
  }

  @Override
  public RowSource read(TableInput input) throws IOException {
    String name = input.name().replaceFirst(".*[/\\\\]", "");
    // A cell of HTML has no head, and is not worth a temporary file.
    if (input.head().length == 0 && !input.options().hasHeader()) {
      byte[] cell = input.bytes().readAllBytes();
      return Documents.read(
          new StoredFile("cell.html", name, null, () -> new ByteArrayInputStream(cell)), input);
    }
    return Documents.read(StoredFile.onDisk(name, input.path()), input);
  }
}
