package io.github.stancekit.cli;

import io.github.stancekit.data.TableWriter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints one JSON object on a line. */
final class JsonLine {
  private JsonLine() {}

  static void print(Map<String, ? extends @Nullable Object> fields) {
    Console.endProgress();
    // A table leaves out a field that is null, and writes null for a number with no value.
    TableWriter.to(Console.out(), TableWriter.Format.JSONL, List.copyOf(fields.keySet()))
        .row(
            fields.values().stream()
                .<Object>map(value -> value == null ? Double.NaN : value)
                .toList());
  }
}
