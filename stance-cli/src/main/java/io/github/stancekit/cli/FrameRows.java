package io.github.stancekit.cli;

import io.github.stancekit.FramingDevice;
import io.github.stancekit.OpinionFrame;
import io.github.stancekit.Span;
import io.github.stancekit.internal.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints opinion frames: nested in JSON Lines, flat in CSV, and short in a table. */
final class FrameRows implements AutoCloseable {
  private static final List<String> TABLE =
      List.of("id", "source", "predicate", "devices", "flags", "opinion");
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

  private final FormatOptions.Form form;
  private final RowPrinter printer;

  FrameRows(FormatOptions.Form form) {
    this.form = form;
    printer = new RowPrinter(form, form == FormatOptions.Form.TABLE ? TABLE : FLAT);
  }

  void print(String id, List<OpinionFrame> frames) {
    for (OpinionFrame frame : frames) {
      switch (form) {
        case JSONL -> Console.println(Json.write(nested(id, frame)));
        case TABLE ->
            printer.row(flat(id, frame, frame.sourceName().orElse("")).subList(0, TABLE.size()));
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
    line.put("source", frame.source().map(FrameRows::span).orElse(null));
    line.put("predicate", frame.predicate().stream().map(FrameRows::span).toList());
    line.put("opinion", span(frame.opinion()));
    line.put("source_name", frame.sourceName().orElse(null));
    line.put("lemma", frame.lemma());
    line.put("kind", frame.kind().toString());
    line.put("statement", frame.statement());
    line.put("flags", frame.flags().stream().map(Object::toString).toList());
    line.put("devices", frame.devices().stream().map(FrameRows::device).toList());
    return line;
  }

  private static Map<String, Object> span(Span span) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("start", span.start());
    fields.put("end", span.end());
    fields.put("text", span.text());
    return fields;
  }

  private static Map<String, Object> device(FramingDevice device) {
    Map<String, Object> fields = span(device.span());
    fields.put("term", device.term());
    fields.put("effect", device.effect().toString());
    fields.put("slot", device.slot().toString());
    fields.put("category", device.category());
    return fields;
  }

  @Override
  public void close() {
    printer.close();
  }
}
