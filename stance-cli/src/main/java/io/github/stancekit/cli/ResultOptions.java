package io.github.stancekit.cli;

import io.github.stancekit.data.OutputGuard;
import io.github.stancekit.data.ResultTable;
import io.github.stancekit.data.TableWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where a command's rows go: to standard output, unless the flags say otherwise. */
final class ResultOptions {
  @Mixin private FormatOptions format;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write the rows to a .csv, .tsv, .jsonl, .xlsx or .parquet file instead.")
  @Nullable Path out;

  /** Refuses {@code --out}, or another table of the command's, that cannot be written. */
  void check(@Nullable Path... tables) {
    OutputGuard.requireTables(out);
    OutputGuard.requireTables(tables);
  }

  /** Writes a whole table, on standard output as TSV by default. */
  void print(ResultTable table) {
    Console.endProgress();
    FormatOptions.Form form = format.or(FormatOptions.Form.TSV);
    if (out != null) {
      table.write(out);
    } else if (form != FormatOptions.Form.TABLE) {
      table.write(Console.out(), TableWriter.Format.valueOf(form.name()));
    } else {
      try (RowPrinter printer = new RowPrinter(form, table.columns())) {
        table
            .rows()
            .map(row -> row.stream().map(c -> c instanceof Double d && d.isNaN() ? "" : c).toList())
            .forEach(printer::row);
      }
    }
  }

  /** Returns the form of streamed rows. A file that is not text takes the rows of CSV. */
  FormatOptions.Form form() {
    return out == null
        ? format.orByTerminal()
        : FormatOptions.Form.valueOf(
            TableWriter.Format.of(out).orElse(TableWriter.Format.CSV).name());
  }

  /**
   * Runs work that prints rows through its printer, or lines of JSON to the {@link Console}. With
   * {@code --out} they go to that file, which appears if the work ends well.
   */
  void stream(List<String> columns, Consumer<RowPrinter> work) {
    if (out == null) {
      printStream(columns, work);
    } else if (TableWriter.Format.of(out).isPresent()) {
      Console.toText(out, () -> printStream(columns, work));
    } else {
      TableWriter.write(out, columns, table -> work.accept(new RowPrinter(table)));
    }
  }

  private void printStream(List<String> columns, Consumer<RowPrinter> work) {
    try (RowPrinter printer = new RowPrinter(form(), columns)) {
      work.accept(printer);
    }
  }
}
