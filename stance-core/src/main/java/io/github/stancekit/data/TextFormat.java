package io.github.stancekit.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The formats that need no other module. */
record TextFormat(TableWriter.Format format) implements TableFormat {
  @Override
  public String name() {
    return format.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public boolean recognizes(TableInput input) throws IOException {
    return format != TableWriter.Format.JSONL
        || (input.options().delimiter == null && JsonRecords.isJson(input.sample()));
  }

  @Override
  public RowSource read(TableInput input) throws IOException {
    return switch (format) {
      case JSONL -> NestedReplies.of(JsonRecords.open(input), input);
      case TSV -> new DelimitedRecords(input, Dialect.sniff(input, '\t'));
      case CSV -> new DelimitedRecords(input, Dialect.sniff(input, input.options().delimiter));
    };
  }

  @Override
  public List<String> outputExtensions() {
    return format == TableWriter.Format.JSONL
        ? List.of("jsonl", "ndjson", "json")
        : List.of(name());
  }

  @Override
  public RowSink write(OutputStream out, List<String> columns) {
    Writer text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    TableWriter table = TableWriter.to(text, format, columns);
    return new RowSink() {
      @Override
      public void write(List<? extends @Nullable Object> values) {
        table.row(values);
      }

      @Override
      public void finish() throws IOException {
        text.flush();
      }
    };
  }
}
