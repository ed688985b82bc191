package io.github.stancekit.formats.internal;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableInput;
import io.github.stancekit.internal.text.Texts;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.apache.commons.io.IOUtils;

/** Lists the files of folders and zips, and picks those that hold the rows. */
final class FolderFiles implements Closeable {
  static final Pattern TABLE =
      Pattern.compile("(?is).*\\.(csv|tsv|jsonl?|ndjson|xlsx|xlsm|parquet|pq)(\\.gz)?");

  private static final long ZIP_BYTES = 64L << 30;

  /** As Spark and the Hub name them. */
  private static final Pattern SHARD = Pattern.compile("(?s)part-\\d{5}.*|.*-\\d{5}-of-\\d{5}.*");

  /** Hidden files, Office's locks, and what Spark and Nexis put beside their files. */
  private static final Pattern UNSEEN =
      Pattern.compile(
          "(?s)(.*/)?(\\.[^/].*|~\\$.*|(__MACOSX|_temporary)/.*|_SUCCESS|_(common_)?metadata|[^/]*_doclist\\.\\w+)");

  private static final Pattern ABOUT =
      Pattern.compile(
          "(?is)(readme|licen[cs]e|changelog|citation|dataset_infos?|dataset_dict)\\b.*");

  private final TableInput input;
  private final List<Zip> zips = new ArrayList<>();

  FolderFiles(TableInput input) {
    this.input = input;
  }

  List<StoredFile> inFolder(Path folder) throws IOException {
    if (Files.isDirectory(folder.resolve("_delta_log"))) {
      throw new BadInputException(
          folder + " is a Delta table, whose files keep deleted rows; write it as plain Parquet");
    }
    Path root = folder.toRealPath();
    List<StoredFile> files = new ArrayList<>();
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
            boolean hidden =
                !inner.equals(root) && String.valueOf(inner.getFileName()).startsWith(".");
            return hidden ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            Path inner = root.relativize(file);
            if (Files.isRegularFile(file)) {
              files.add(
                  StoredFile.onDisk(
                      inner.toString().replace(File.separatorChar, '/'), folder.resolve(inner)));
            }
            return FileVisitResult.CONTINUE;
          }
        });
    return pick(files, folder.toString());
  }

  List<StoredFile> inZip(Path file, String source) throws IOException {
    Zip zip;
    try {
      zip = new Zip(file);
    } catch (IOException e) {
      throw new BadInputException(
          source
              + " is a zip that is encrypted, cut short or damaged; unpack it, and give the folder",
          e);
    }
    zips.add(zip);
    zip.checkSize(
        ZIP_BYTES,
        cause -> new BadInputException(source + " " + cause + "; unpack it, and give the folder"));
    List<StoredFile> files = new ArrayList<>();
    for (ZipEntry entry : zip.entries().toList()) {
      String name = entry.getName().replace('\\', '/').replaceFirst("^(\\.{0,2}/)+", "");
      files.add(new StoredFile(name, source + "/" + name, null, () -> zip.read(entry)));
    }
    return pick(files, source);
  }

  private List<StoredFile> pick(List<StoredFile> all, String source) throws IOException {
    Set<String> names = all.stream().map(StoredFile::name).collect(Collectors.toSet());
    List<StoredFile> shown =
        all.stream()
            .filter(file -> !UNSEEN.matcher(file.name()).matches() && !isAsset(file.name(), names))
            .sorted(Comparator.comparing(StoredFile::name))
            .toList();
    List<StoredFile> documents =
        shown.stream().filter(file -> Documents.hasEnding(file.name())).toList();
    List<StoredFile> tables =
        shown.stream()
            .filter(file -> TABLE.matcher(file.name()).matches() && !isAbout(file))
            .toList();
    List<StoredFile> shards =
        tables.stream().filter(file -> SHARD.matcher(file.lastName()).matches()).toList();
    List<StoredFile> picked =
        !shards.isEmpty() ? shards : readsTables(documents, tables, source) ? tables : documents;
    if (picked.isEmpty()) {
      throw new BadInputException(
          source
              + " holds no table, and no .txt, .md, .html, .pdf, .docx or .rtf file; give the file that holds the rows");
    }
    Set<StoredFile> taken = new HashSet<>(picked);
    List<StoredFile> others =
        shown.stream().filter(file -> !taken.contains(file) && !isAbout(file)).toList();
    if (!others.isEmpty()) {
      input.warn(
          "left out "
              + others.size()
              + " of its files, such as "
              + Texts.quote(others.get(0).name())
              + "; it is read for files like "
              + Texts.quote(picked.get(0).name()));
    }
    return picked;
  }

  /** Documents often lie beside a table about them, and tables beside a note. */
  private boolean readsTables(List<StoredFile> documents, List<StoredFile> tables, String source) {
    Optional<String> format = input.options().format().filter(name -> !name.equals("folder"));
    if (format.isPresent()) {
      return !tables.isEmpty() && !format.get().matches("(?i)document|html?|pdf|docx|rtf");
    }
    long texts = documents.stream().filter(file -> !isAbout(file)).count();
    if (tables.isEmpty() || texts > tables.size()) {
      return false;
    }
    if (texts > 0 && input.expects("text")) {
      if (tables.stream().limit(20).noneMatch(this::hasTexts)) {
        return false;
      }
      throw new BadInputException(
          source
              + " holds both documents and tables; give the files themselves, or say which to read (option withFormat document) or (option withFormat "
              + tables.get(0).name().replaceFirst("(?i)\\.gz$", "").replaceFirst(".*\\.", "")
              + ")");
    }
    return true;
  }

  private boolean hasTexts(StoredFile file) {
    try (Table table = file.table(input)) {
      return table.columns().stream()
          .anyMatch(name -> input.expects(name) && !name.matches("(?i)id|title|label|target"));
    } catch (IOException | BadInputException e) {
      return false;
    }
  }

  private static boolean isAbout(StoredFile file) {
    return ABOUT.matcher(file.lastName()).matches();
  }

  /** A browser saves a page's pictures and frames beside it, in NAME_files. */
  private static boolean isAsset(String name, Set<String> names) {
    int end = name.indexOf("_files/");
    return end > 0
        && Stream.of(".htm", ".html")
            .anyMatch(ending -> names.contains(name.substring(0, end) + ending));
  }

  @Override
  public void close() {
    zips.forEach(IOUtils::closeQuietly);
  }
}
