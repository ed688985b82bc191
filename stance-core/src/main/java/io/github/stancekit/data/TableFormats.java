package io.github.stancekit.data;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.text.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Collectors;

/** Finds the format for an input, a name or an output, and says what to do if there is none. */
final class TableFormats {
  private static final String ADD_MODULE = "add the dependency io.github.stancekit:stance-formats";
  private static final List<String> IN_MODULE = List.of("xlsx", "parquet", "document", "folder");
  private static final Map<String, String> ALIASES =
      Map.of(
          "json",
          "jsonl",
          "ndjson",
          "jsonl",
          "excel",
          "xlsx",
          "html",
          "document",
          "htm",
          "document",
          "pdf",
          "document",
          "docx",
          "document",
          "rtf",
          "document");

  /** What a file that no format took is, by its first bytes. */
  private static final Map<String, String> UNREAD =
      Map.of(
          "504b0304",
          "a workbook, a Word file or a zip archive; " + ADD_MODULE,
          "50415231",
          "a Parquet file; " + ADD_MODULE,
          "d0cf11e0",
          "an old .xls or .doc file, or an encrypted one; save it as .xlsx or .docx with no password",
          "4152524f5731",
          "an Arrow or Feather file; save it as Parquet",
          "255044462d",
          "a PDF file; " + ADD_MODULE,
          "7b5c727466",
          "an RTF file; " + ADD_MODULE,
          "28b52ffd",
          "packed with zstd; pipe it through zstdcat",
          "fd377a585a",
          "packed with xz; pipe it through xzcat",
          "425a6839314159",
          "packed with bzip2; pipe it through bzcat");

  private static final List<TableFormat> ALL = all();

  private TableFormats() {}

  private static List<TableFormat> all() {
    List<TableFormat> formats = new ArrayList<>();
    ServiceLoader.load(TableFormat.class, TableFormat.class.getClassLoader()).forEach(formats::add);
    // Not services, so that they survive a shaded jar that drops the service files.
    formats.add(new TextFormat(TableWriter.Format.JSONL));
    formats.add(new TextFormat(TableWriter.Format.CSV));
    formats.add(new TextFormat(TableWriter.Format.TSV));
    return List.copyOf(formats);
  }

  static TableFormat of(TableInput input) throws IOException {
    Optional<String> name = input.options().format();
    for (TableFormat format : ALL) {
      if (format instanceof TextFormat) {
        if (name.isPresent() && !input.isFolder()) {
          return named(name.get());
        }
        requireText(input);
      }
      // The format that is named for a folder or a zip is that of its files.
      if ((name.isEmpty() || format.name().equals("folder")) && format.recognizes(input)) {
        return format;
      }
    }
    throw new AssertionError("CSV takes any text");
  }

  private static void requireText(TableInput input) throws IOException {
    if (input.isFolder()) {
      throw new BadInputException(
          input.name() + " is a folder or has several files; to read them, " + ADD_MODULE);
    }
    String start = HexFormat.of().formatHex(input.head());
    for (Map.Entry<String, String> kind : UNREAD.entrySet()) {
      if (start.startsWith(kind.getKey())) {
        throw new BadInputException(input.name() + " is " + kind.getValue());
      }
    }
    if (input.sample().stripLeading().regionMatches(true, 0, "<!doctype html", 0, 14)
        || input.sample().regionMatches(true, 0, "<html", 0, 5)) {
      throw new BadInputException(input.name() + " is a web page; " + ADD_MODULE);
    }
  }

  static TableFormat named(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    String usual = ALIASES.getOrDefault(lower, lower);
    for (TableFormat format : ALL) {
      if (format.name().equals(usual)) {
        return format;
      }
    }
    String known = ALL.stream().map(TableFormat::name).collect(Collectors.joining(", "));
    throw new BadInputException(
        IN_MODULE.contains(usual)
            ? "to read " + lower + ", " + ADD_MODULE
            : "there is no format " + Texts.quote(name) + "; use one of " + known);
  }

  /** Tells whether a file's name has one of these endings, before any {@code .gz}. */
  static boolean endsIn(Path file, List<String> endings) {
    String name = file.toString().toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    return endings.stream().anyMatch(ending -> name.endsWith("." + ending));
  }

  static TableFormat forOutput(Path file) {
    List<String> known = new ArrayList<>();
    for (TableFormat format : ALL) {
      if (endsIn(file, format.outputExtensions())) {
        return format;
      }
      format.outputExtensions().stream().limit(1).forEach(ending -> known.add("." + ending));
    }
    throw new BadInputException(
        endsIn(file, List.of("xlsx", "parquet"))
            ? "to write " + file + ", " + ADD_MODULE
            : "cannot tell the format of "
                + file
                + "; end its name with one of "
                + String.join(", ", known));
  }
}
