package io.github.stancekit.cli;

import io.github.stancekit.OpinionFrame;
import io.github.stancekit.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints opinion frames: nested in JSON Lines, flat in CSV, and short in a table. */
record FrameRows(FormatOptions.Form form, RowPrinter printer) {
  private static final int IN_TABLE = 6;
  private static final List<String> FLAT =
      List.of(
          "id",
          "source",
          "predicate",
          "devices",
          "flags",
          "opinion",
          "source_name",
          "lemma",
          "kind",
          "statement",
          "start",
          "end");

  static List<String> columns(FormatOptions.Form form) {
    return form == FormatOptions.Form.TABLE ? FLAT.subList(0, IN_TABLE) : FLAT;
  }

  void print(String id, List<OpinionFrame> frames) {
    for (OpinionFrame frame : frames) {
      switch (form) {
        case JSONL -> JsonLine.print(nested(id, frame));
        case TABLE -> printer.row(flat(id, frame, frame.sourceName().orElse("")));
        default -> printer.row(flat(id, frame, frame.source().map(Span::text).orElse("")));
      }
    }
  }

  private static List<Object> flat(String id, OpinionFrame frame, String source) {
    return List.of(
        id,
        source,
        joined(frame.predicate(), " … "),
        joined(frame.devices(), "; "),
        joined(List.copyOf(frame.flags()), "; "),
        frame.opinion().text(),
        frame.sourceName().orElse(""),
        frame.lemma(),
        frame.kind(),
        frame.statement(),
        frame.opinion().start(),
        frame.opinion().end());
  }

  private static String joined(List<?> items, String separator) {
    return items.stream().map(Object::toString).collect(Collectors.joining(separator));
  }

  private static Map<String, @Nullable Object> nested(String id, OpinionFrame frame) {
    Map<String, @Nullable Object> line = new LinkedHashMap<>();
    line.put("id", id);
    line.putAll(frame.toMap());
    return line;
  }
}
