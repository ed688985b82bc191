package io.github.stancekit.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that picks the form of rows on standard output. */
final class FormatOptions {
  enum Form {
    JSONL,
    CSV,
    TSV,
    TABLE
  }

  @Option(
      names = "--format",
      paramLabel = "jsonl|csv|tsv|table",
      description = "The form of the output.")
  private @Nullable Form form;

  boolean isGiven() {
    return form != null;
  }

  Form or(Form usual) {
    return form == null ? usual : form;
  }

  /** Defaults to a readable table on a terminal, and to JSON Lines elsewhere. */
  Form orByTerminal() {
    return or(Console.isTerminal() ? Form.TABLE : Form.JSONL);
  }

  /** Prints findings whose last column has their examples, which a table has no room for. */
  RowPrinter findings(List<String> columns) {
    Form chosen = orByTerminal();
    return new RowPrinter(
        chosen, chosen == Form.TABLE ? columns.subList(0, columns.size() - 1) : columns);
  }
}
