package io.github.stancekit.formats.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.RowSource;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableFormat;
import io.github.stancekit.data.TableInput;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A folder, a zip or several files, as one table: of their documents, or of their tables' rows. */
public final class FolderFormat implements TableFormat {
  /** For {@code ServiceLoader}. */
  public FolderFormat() {}

  @Override
  public String name() {
    return "folder";
  }

  @Override
  public boolean recognizes(TableInput input) throws IOException {
    // Parts are named as tables, so a zip is never opened inside a zip.
    return input.isFolder()
        || (Zip.starts(input.head())
            && !FolderFiles.TABLE.matcher(input.name()).matches()
            && Zip.kind(input.path(), input.name()) == Zip.Kind.FILES);
  }

  @Override
  public RowSource read(TableInput input) throws IOException {
    FolderFiles folders = new FolderFiles(input);
    try {
      List<StoredFile> files = list(input, folders);
      NameColumns names = new NameColumns(input.options().nameColumns(), files);
      List<PartRows.Part> parts = new ArrayList<>();
      for (StoredFile file : files) {
        parts.add(new PartRows.Part(file.name(), names.of(file), () -> open(file, input)));
      }
      return new PartRows(input, parts, folders);
    } catch (IOException | RuntimeException e) {
      folders.close();
      throw e;
    }
  }

  private static List<StoredFile> list(TableInput input, FolderFiles folders) throws IOException {
    if (!input.isFolder()) {
      return folders.inZip(input.path(), input.name());
    }
    List<StoredFile> files = new ArrayList<>();
    Set<Path> seen = new HashSet<>();
    boolean several = input.files().size() > 1;
    for (Path path : input.files()) {
      String name = path.toString().replace(File.separatorChar, '/');
      if (!seen.add(path.toAbsolutePath().normalize())) {
        throw new BadInputException(path + " is given twice; give each file once");
      }
      if (Files.isDirectory(path) || (name.matches("(?is).*\\.zip") && Files.exists(path))) {
        List<StoredFile> inside =
            Files.isDirectory(path) ? folders.inFolder(path) : folders.inZip(path, name);
        inside.forEach(file -> files.add(several ? file.under(name + "/") : file));
      } else if (Files.exists(path) || name.equals("-") || name.contains("#")) {
        files.add(StoredFile.onDisk(several ? name : name.replaceFirst(".*/", ""), path));
      } else {
        throw new BadInputException("there is no file " + path + "; check the path");
      }
    }
    return files;
  }

  private static RowSource open(StoredFile file, TableInput input) throws IOException {
    Path path = file.path();
    boolean given = path != null && input.files().contains(path);
    if (Documents.hasEnding(file.name()) && !(given && isTableInText(file, input))) {
      return Documents.read(file, input);
    }
    // Spark writes a file of no bytes for a part with no rows.
    if (!given && file.head(1).length == 0) {
      return () -> null;
    }
    Table table = file.table(input);
    Iterator<Row> rows = table.iterator();
    return new RowSource() {
      @Override
      public List<String> columns() {
        return table.columns();
      }

      @Override
      public @Nullable Row next() {
        return rows.hasNext() ? rows.next() : null;
      }

      @Override
      public void close() {
        table.close();
      }
    };
  }

  /** Spreadsheets save their tab-separated files as .txt. */
  private static boolean isTableInText(StoredFile file, TableInput input) throws IOException {
    if (!file.name().matches("(?is).*\\.txt")) {
      return false;
    }
    String first = new String(file.head(4096), ISO_8859_1).lines().findFirst().orElse("");
    return !input.options().hasHeader()
        || input.options().format().filter(name -> name.matches("(?i)[ct]sv|jsonl?")).isPresent()
        || Stream.of(first.replaceAll("[^\\t -~]|\"", "").split("[\\t,;|]", -1))
            .anyMatch(input::expects);
  }
}
