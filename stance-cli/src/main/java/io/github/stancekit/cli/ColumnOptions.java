package io.github.stancekit.cli;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Document;
import io.github.stancekit.corpus.ArticleReader;
import io.github.stancekit.data.DatasetReader;
import io.github.stancekit.data.RowMapping;
import io.github.stancekit.data.Table;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say where a file keeps its ids and texts. */
final class ColumnOptions {
  @Option(names = "--id-column", paramLabel = "NAME", description = "Default: id.")
  private @Nullable String id;

  @Option(names = "--text-column", paramLabel = "NAME", description = "Default: text.")
  private @Nullable String text;

  @Option(names = "--title-column", paramLabel = "NAME", description = "Default: title.")
  private @Nullable String title;

  @Option(
      names = "--split",
      paramLabel = "NAME",
      description =
          "Keep the rows with this value in the split column. For GWSD: train, test or all.")
  private @Nullable String split;

  @Option(
      names = "--context-column",
      paramLabel = "NAME",
      description = "The post that each row replies to.")
  private @Nullable String context;

  @Mixin InputOptions input;

  DatasetReader.Builder reader() {
    DatasetReader.Builder reader = DatasetReader.builder().tableOptions(input.table());
    Optional.ofNullable(context).ifPresent(reader::contextColumn);
    Optional.ofNullable(id).ifPresent(reader::idColumn);
    Optional.ofNullable(text).ifPresent(reader::textColumn);
    Optional.ofNullable(title).ifPresent(reader::titleColumn);
    Optional.ofNullable(split).ifPresent(reader::split);
    return reader;
  }

  /** Streams a file's texts, without the rows that have none. The stream ends with the call. */
  <T> T withDocuments(Path file, Function<Stream<Document>, T> use) {
    DatasetReader reader = reader().build();
    try (Table table = reader.open(file)) {
      RowMapping mapping = reader.mapping(table);
      return use.apply(
          table.rows().filter(mapping::selects).flatMap(row -> mapping.findDocument(row).stream()));
    }
  }

  ArticleReader.Builder articles() {
    if (context != null) {
      throw new BadInputException("this command reads each text alone; leave out --context-column");
    }
    ArticleReader.Builder reader = ArticleReader.builder().tableOptions(input.table());
    Optional.ofNullable(id).ifPresent(reader::idColumn);
    Optional.ofNullable(text).ifPresent(reader::textColumn);
    Optional.ofNullable(title).ifPresent(reader::titleColumn);
    Optional.ofNullable(split).ifPresent(reader::split);
    return reader;
  }
}
