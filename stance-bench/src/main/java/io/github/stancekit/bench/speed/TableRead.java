package io.github.stancekit.bench.speed;

import io.github.stancekit.Query;
import io.github.stancekit.Topic;
import io.github.stancekit.bench.BenchData;
import io.github.stancekit.data.DatasetReader;
import java.nio.file.Path;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;

/** Reads the files that are its arguments into queries, with no model, and prints the CPU time. */
public final class TableRead {
  private TableRead() {}

  public static void main(String[] files) {
    DatasetReader reader = DatasetReader.builder().target(Topic.of("bike lanes")).build();
    for (String file : files) {
      double start = BenchData.cpuSeconds();
      try (Stream<Query> queries = reader.queries(Path.of(file))) {
        LongSummaryStatistics texts =
            queries.mapToLong(query -> query.document().text().length()).summaryStatistics();
        System.out.printf(
            Locale.ROOT,
            "%s: %d rows, %d characters, %.1f CPU s%n",
            file,
            texts.getCount(),
            texts.getSum(),
            BenchData.cpuSeconds() - start);
      }
    }
  }
}
