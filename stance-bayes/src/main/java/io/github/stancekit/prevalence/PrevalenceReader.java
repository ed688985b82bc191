package io.github.stancekit.prevalence;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.BadInputException;
import io.github.stancekit.annotation.internal.Cells;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.Texts;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Estimates a {@link Prevalence} from a file of predictions, as {@code stance predict} writes it: a
 * {@code label} in each row and, if there are any, its probabilities. The file is streamed.
 */
public final class PrevalenceReader {
  private static final Logger LOG = LoggerFactory.getLogger(PrevalenceReader.class);
  private static final List<String> ID = List.of("id", "item", "item_id", "guid");

  /** A prediction whose true label is a word in a row, not yet matched with the model's labels. */
  private record Labelled(Observation observation, Row row, String word) {}

  private final @Nullable String groupColumn;
  private final @Nullable String clusterColumn;
  private final @Nullable String idColumn;
  private final @Nullable String labelColumn;
  private final @Nullable String goldColumn;
  private final double confidence;
  private final Charset encoding;

  private PrevalenceReader(Builder builder) {
    groupColumn = builder.groupColumn;
    clusterColumn = builder.clusterColumn;
    idColumn = builder.idColumn;
    labelColumn = builder.labelColumn;
    goldColumn = builder.goldColumn;
    confidence = builder.confidence;
    encoding = builder.encoding;
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Reads predictions of which a random sample has the true label in a {@code gold} column. */
  public Prevalence read(Path predictions) {
    Estimation estimation = new Estimation();
    try (Table corpus = open(predictions)) {
      String gold = Cells.find(corpus, goldColumn, List.of("gold")).orElse("gold");
      observe(corpus, (row, seen) -> estimation.add(seen, row, GoldLabels.word(row, gold)));
    }
    return estimation.finish();
  }

  /**
   * Reads predictions and a labelled random sample. The sample has an {@code id} and the true
   * {@code label}. Or it is a file of predictions itself with a {@code gold} column, and needs no
   * ids.
   */
  public Prevalence read(Path predictions, Path labelled) {
    Estimation estimation = new Estimation();
    try (Table sample = open(labelled);
        Table corpus = open(predictions)) {
      Optional<String> gold = Cells.find(sample, goldColumn, List.of("gold"));
      String predicted = Objects.requireNonNullElse(labelColumn, "label");
      if (gold.isPresent()
          && !Cells.key(gold.get()).equals(Cells.key(predicted))
          && (sample.has(predicted) || sample.has("probabilities"))) {
        observe(corpus, (row, seen) -> estimation.add(seen, row, Optional.empty()));
        observe(
            sample,
            (row, seen) ->
                estimation.add(seen.outsideCorpus(), row, GoldLabels.word(row, gold.get())));
      } else {
        join(corpus, sample, gold.orElse("label"), estimation);
      }
    }
    return estimation.finish();
  }

  private void join(Table corpus, Table sample, String gold, Estimation estimation) {
    sample.require(gold);
    String sampleId = Cells.column(sample, idColumn, ID);
    String corpusId = Cells.column(corpus, idColumn, ID);
    Map<String, Row> waiting = new LinkedHashMap<>();
    for (Row row : sample) {
      if (GoldLabels.word(row, gold).isPresent() && waiting.put(row.get(sampleId), row) != null) {
        throw row.error(
            "the id " + Texts.quote(row.get(sampleId)) + " is labelled twice; keep one label");
      }
    }
    Map<String, Long> joined = new HashMap<>();
    observe(
        corpus,
        (row, seen) -> {
          String id = row.get(corpusId);
          if (joined.containsKey(id)) {
            throw row.error(
                "row "
                    + joined.get(id)
                    + " has the id "
                    + Texts.quote(id)
                    + " too, so its true label fits both; name a column of unique ids"
                    + " (--id-column), or put the true labels in a gold column");
          }
          Row labelled = waiting.remove(id);
          if (labelled == null) {
            estimation.add(seen, row, Optional.empty());
          } else {
            joined.put(id, row.index());
            estimation.add(seen, labelled, GoldLabels.word(labelled, gold));
          }
        });
    if (!waiting.isEmpty()) {
      Row row = waiting.values().iterator().next();
      throw row.error(
          corpus.source()
              + " has no prediction with the id "
              + Texts.quote(row.get(sampleId))
              + "; predict the labelled rows too, under the same ids");
    }
  }

  private Table open(Path file) {
    return Table.open(
        file,
        encoding,
        Cells.expected(
            Stream.of(groupColumn, clusterColumn, idColumn, labelColumn, goldColumn, "gold")));
  }

  private void observe(Table table, BiConsumer<Row, Observation> action) {
    Stream.of(groupColumn, clusterColumn).flatMap(Stream::ofNullable).forEach(table::require);
    String label = Objects.requireNonNullElse(labelColumn, "label");
    PredictionCells cells = new PredictionCells(table, label, !Cells.key(label).equals("label"));
    long unanswered = 0;
    long answered = 0;
    for (Row row : table) {
      Observation seen = cells.read(row).orElse(null);
      if (seen == null) {
        unanswered++;
        continue;
      }
      answered++;
      seen = groupColumn == null ? seen : seen.inGroup(row.find(groupColumn).orElse("(none)"));
      action.accept(row, clusterColumn == null ? seen : seen.inCluster(row.get(clusterColumn)));
    }
    if (answered == 0) {
      throw new BadInputException(table.source() + " has no predictions; give rows with a label");
    } else if (unanswered > 0) {
      LOG.warn("{}: {} rows have no prediction and are left out", table.source(), unanswered);
    }
  }

  /** Holds the labelled rows back until all of the model's labels are known. */
  private final class Estimation {
    private final Prevalence.Builder builder = Prevalence.builder().confidence(confidence);
    private final List<Labelled> sample = new ArrayList<>();
    private List<String> labels = List.of();

    void add(Observation observation, Row row, Optional<String> gold) {
      labels = row.explain(() -> builder.learnLabels(observation));
      if (gold.isPresent()) {
        sample.add(new Labelled(observation, row, gold.get()));
      } else if (observation.inCorpus) {
        builder.add(observation);
      }
    }

    Prevalence finish() {
      for (Labelled next : sample) {
        builder.add(next.observation.withGold(GoldLabels.match(next.row, next.word, labels)));
      }
      return builder.build();
    }
  }

  /** Options of a {@link PrevalenceReader}. */
  public static final class Builder {
    private @Nullable String groupColumn;
    private @Nullable String clusterColumn;
    private @Nullable String idColumn;
    private @Nullable String labelColumn;
    private @Nullable String goldColumn;
    private double confidence = 0.95;
    private Charset encoding = UTF_8;

    private Builder() {}

    /** Gives shares for each value of a column, such as the outlet. */
    public Builder groupColumn(String name) {
      groupColumn = name;
      return this;
    }

    /** Widens the intervals for rows that share a value of a column, such as the article. */
    public Builder clusterColumn(String name) {
      clusterColumn = name;
      return this;
    }

    /** Names the column that joins the labelled sample to the predictions. */
    public Builder idColumn(String name) {
      idColumn = name;
      return this;
    }

    /** Takes predicted labels from this column alone, ignoring any probabilities. */
    public Builder labelColumn(String name) {
      labelColumn = name;
      return this;
    }

    /** Names the column of true labels. */
    public Builder goldColumn(String name) {
      goldColumn = name;
      return this;
    }

    /** Sets the intervals' level. The default is 0.95. */
    public Builder confidence(double confidence) {
      this.confidence = confidence;
      return this;
    }

    /** Gives the encoding of files that are not UTF-8. */
    public Builder encoding(Charset encoding) {
      this.encoding = encoding;
      return this;
    }

    public PrevalenceReader build() {
      return new PrevalenceReader(this);
    }
  }
}
