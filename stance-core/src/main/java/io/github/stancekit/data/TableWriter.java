package io.github.stancekit.data;

import io.github.stancekit.StanceException;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.internal.text.Texts;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as CSV, TSV or JSON Lines, or to a file in any {@link TableFormat}. In the first two,
 * a text that a spreadsheet would run as a formula gets a leading apostrophe, which {@link Table}
 * removes again.
 */
public final class TableWriter {
  /** The formats of a table. */
  public enum Format {
    CSV,
    TSV,
    JSONL;

    /** Picks the format that a file's name ends with, before any {@code .gz}. */
    public static Optional<Format> of(Path file) {
      return Arrays.stream(values())
          .filter(format -> TableFormats.endsIn(file, new TextFormat(format).outputExtensions()))
          .findFirst();
    }
  }

  private final List<String> columns;
  private final Consumer<List<? extends @Nullable Object>> sink;

  private TableWriter(List<String> columns, Consumer<List<? extends @Nullable Object>> sink) {
    this.columns = List.copyOf(columns);
    this.sink = sink;
  }

  /** Starts a table with its header. The caller flushes and closes {@code out}. */
  public static TableWriter to(Writer out, Format format, List<String> columns) {
    TableWriter table = continuing(out, format, columns);
    if (format != Format.JSONL) {
      table.row(columns);
    }
    return table;
  }

  /** Continues a table whose header is already written. */
  public static TableWriter continuing(Writer out, Format format, List<String> columns) {
    List<String> names = List.copyOf(columns);
    CSVFormat delimited =
        format == Format.JSONL
            ? null
            : CSVFormat.RFC4180
                .builder()
                .setDelimiter(format == Format.TSV ? '\t' : ',')
                .setRecordSeparator('\n')
                .get();
    return new TableWriter(names, values -> print(out, delimited, names, values));
  }

  /**
   * Writes a whole file atomically, in the format that its name ends with, gzipped if in {@code
   * .gz}.
   */
  public static void write(Path file, List<String> columns, Consumer<TableWriter> rows) {
    try (TableFile table = new TableFile(file, columns)) {
      rows.accept(new TableWriter(columns, table::row));
      table.commit();
    }
  }

  /**
   * Writes a value for each column. Lists and maps become JSON. A null is an empty cell, and in
   * JSON Lines an absent field.
   */
  public void row(List<? extends @Nullable Object> values) {
    if (values.size() != columns.size()) {
      throw new IllegalArgumentException(values.size() + " values for the columns " + columns);
    }
    sink.accept(values);
  }

  private static void print(
      Writer out,
      @Nullable CSVFormat delimited,
      List<String> columns,
      List<? extends @Nullable Object> values) {
    try {
      if (delimited != null) {
        delimited.printRecord(out, values.stream().map(TableWriter::cell).toArray());
        return;
      }
      Map<String, Object> fields = new LinkedHashMap<>();
      for (int i = 0; i < values.size(); i++) {
        Object value = values.get(i);
        if (value != null) {
          fields.put(columns.get(i), value);
        }
      }
      out.write(Json.write(fields) + "\n");
    } catch (IOException e) {
      throw new StanceException("cannot write a row: " + e.getMessage(), e);
    }
  }

  private static String cell(@Nullable Object value) {
    if (value instanceof Map || value instanceof Collection) {
      return Json.write(value);
    }
    if (value == null || value instanceof Number) {
      return Objects.toString(value, "");
    }
    return Formulas.escape(Texts.wellFormed(value.toString()));
  }
}
