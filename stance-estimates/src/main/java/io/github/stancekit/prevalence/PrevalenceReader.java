package io.github.stancekit.prevalence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableOptions;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.dates.DateColumn;
import io.github.stancekit.internal.estimation.Draw;
import io.github.stancekit.internal.estimation.LabelSheet;
import io.github.stancekit.internal.options.Settings;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.timeline.TimeStep;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Estimates a {@link Prevalence} or fits a {@link Regression} from a file of predictions, as {@code
 * stance predict} writes it: a {@code label} in each row and, if there are any, its probabilities.
 * The file is streamed.
 */
public final class PrevalenceReader {
  private static final Logger LOG = LoggerFactory.getLogger(PrevalenceReader.class);
  private static final double DAYS_A_YEAR = 365.2425;

  private final @Nullable String groupColumn;
  private final @Nullable String clusterColumn;
  private final @Nullable String idColumn;
  private final @Nullable String labelColumn;
  private final @Nullable String goldColumn;
  private final @Nullable String dateColumn;
  private final @Nullable String dateFormat;
  private final @Nullable TimeStep period;
  private final double confidence;
  private final TableOptions options;

  private PrevalenceReader(Builder builder) {
    groupColumn = builder.groupColumn;
    clusterColumn = builder.clusterColumn;
    idColumn = builder.idColumn;
    labelColumn = builder.labelColumn;
    goldColumn = builder.goldColumn;
    dateColumn = builder.dateColumn;
    dateFormat = builder.dateFormat;
    period = builder.period;
    confidence = builder.confidence;
    options = builder.options;
  }

  /** Starts a reader of the usual columns, with no groups and 95% intervals. */
  public static Builder builder() {
    return new Builder();
  }

  /** Reads predictions of which a random sample has the true label in a {@code gold} column. */
  public Prevalence read(Path predictions) {
    return new Reading(List.of()).of(predictions, null).prevalence();
  }

  /**
   * Reads predictions and a labelled random sample. The sample is a {@link SamplePlan}'s sheet, or
   * has an {@code id} and the true {@code label}. Or it is a file of predictions itself with a
   * {@code gold} column, and needs no ids.
   */
  public Prevalence read(Path predictions, Path labelled) {
    return new Reading(List.of()).of(predictions, labelled).prevalence();
  }

  /** Like {@link #read(Path, Path)}, with predictions from a stream that this closes. */
  public Prevalence read(InputStream predictions, String name, Path labelled) {
    Reading reading = new Reading(List.of());
    try (Table corpus = Table.open(predictions, name, options, reading.expected)) {
      return reading.of(corpus, labelled).prevalence();
    }
  }

  /**
   * Fits a regression to predictions with a {@code gold} column. Its covariates are columns.
   * Numbers and yes/no are numeric, the column of dates counts in years, and the rest are
   * categories.
   */
  public RegressionFit regress(Regression regression, Path predictions) {
    return new Reading(regression.columns()).of(predictions, null).fit(regression);
  }

  /** Like {@link #regress(Regression, Path)}, with a sample as for {@link #read(Path, Path)}. */
  public RegressionFit regress(Regression regression, Path predictions, Path labelled) {
    return new Reading(regression.columns()).of(predictions, labelled).fit(regression);
  }

  /** One pass over the files. True labels wait until all of the model's labels are known. */
  private final class Reading {
    private final Observations texts = new Observations();
    private final List<LabelSheet.Entry> sample = new ArrayList<>();
    private final DateColumn dates = new DateColumn(dateFormat);
    private final List<CovariateColumn> covariates;
    private final String predicted = Objects.requireNonNullElse(labelColumn, "label");
    private final String[] expected;
    private @Nullable CovariateColumn trend;

    Reading(List<CovariateColumn> covariates) {
      Settings.level(confidence);
      this.covariates = covariates;
      expected =
          Cells.expected(
              Stream.concat(
                  Stream.of(groupColumn, clusterColumn, idColumn, labelColumn, goldColumn, "gold"),
                  covariates.stream().map(column -> column.name)));
    }

    Reading of(Path predictions, @Nullable Path labelled) {
      try (Table corpus = Table.open(predictions, options, expected)) {
        return of(corpus, labelled);
      }
    }

    Reading of(Table corpus, @Nullable Path labelled) {
      if (labelled == null) {
        String gold = Cells.find(corpus, goldColumn, List.of("gold")).orElse("gold");
        if (List.of(Cells.key(predicted), "polarity").contains(Cells.key(gold))) {
          throw new BadInputException(
              "the column "
                  + Texts.quote(gold)
                  + " holds the model's own labels; name the column of true labels (option goldColumn)");
        }
        observe(corpus, true, (row, seen) -> keepGold(corpus, row, gold));
      } else {
        try (Table sheet = Table.open(labelled, options.encoding(), expected)) {
          readSample(corpus, sheet);
        }
      }
      for (LabelSheet.Entry next : sample) {
        String label = GoldLabels.match(next.source(), next.word(), texts.labels);
        texts.label(next.number(), label, next.draw());
      }
      return this;
    }

    private void readSample(Table corpus, Table sheet) {
      Optional<String> gold = Cells.find(sheet, goldColumn, List.of("gold"));
      boolean drawn =
          sheet.has(LabelSheet.INCLUSION) && LabelSheet.ID.stream().anyMatch(sheet::has);
      if (gold.isEmpty()
          || drawn
          || Cells.key(gold.get()).equals(Cells.key(predicted))
          || !(sheet.has(predicted) || sheet.has("probabilities"))) {
        join(corpus, sheet, drawn);
        return;
      }
      observe(corpus, true, (row, seen) -> {});
      int before = texts.size();
      observe(sheet, false, (row, seen) -> keepGold(sheet, row, gold.get()));
      int blanks = texts.size() - before - sample.size();
      if (blanks > 0) {
        LOG.warn("{}: {} rows have no label and are left out", sheet.source(), blanks);
      }
    }

    private void keepGold(Table table, Row row, String column) {
      Optional<String> word = LabelSheet.word(row, column);
      if (word.isPresent()) {
        Draw draw =
            table.has(LabelSheet.INCLUSION)
                ? new Draw(LabelSheet.inclusion(row), null, null)
                : Draw.SIMPLE;
        sample.add(new LabelSheet.Entry(texts.size() - 1, row, word.get(), draw));
      }
    }

    private void join(Table corpus, Table table, boolean drawn) {
      LabelSheet sheet = new LabelSheet(table, idColumn, goldColumn, corpus.has(LabelSheet.TARGET));
      // A sample drawn from rows without ids goes by their numbers.
      String id =
          drawn
              ? Cells.find(corpus, idColumn, LabelSheet.ID).orElse("id")
              : Cells.column(corpus, idColumn, LabelSheet.ID);
      observe(
          corpus,
          true,
          (row, seen) ->
              sheet.offer(
                  drawn ? row.find(id).orElseGet(() -> "" + row.index()) : row.get(id),
                  row.text(LabelSheet.TARGET),
                  row.find(predicted).orElseGet(seen::topLabel)));
      sample.addAll(sheet.finish(corpus.source(), corpus.columns()));
      if (clusterColumn == null && sample.get(0).draw().unit() != null) {
        LOG.warn(
            "{} was drawn in whole clusters; name their column (option clusterColumn), so that the unlabelled"
                + " rows count as clustered too",
            table.source());
      }
    }

    private void observe(Table table, boolean inCorpus, BiConsumer<Row, Observation> action) {
      Stream.of(groupColumn, clusterColumn).flatMap(Stream::ofNullable).forEach(table::require);
      covariates.forEach(column -> table.require(column.name));
      String date = DateColumn.name(table, dateColumn);
      trend =
          covariates.stream()
              .filter(c -> c.baseline == null && Cells.key(c.name).equals(Cells.key(date)))
              .filter(c -> dateColumn != null || !List.of("day", "time").contains(date))
              .findFirst()
              .orElse(null);
      PredictionCells cells =
          new PredictionCells(table, predicted, !Cells.key(predicted).equals("label"));
      long unanswered = 0;
      int before = texts.size();
      for (Row row : table) {
        Observation answer = cells.read(row).orElse(null);
        if (answer == null) {
          unanswered++;
          continue;
        }
        if (period != null || trend != null) {
          dates.add(row, date);
        }
        row.explain(
            () -> {
              Observation seen = place(answer, row);
              texts.add(seen, inCorpus);
              covariates.stream().filter(c -> !c.equals(trend)).forEach(c -> c.add(row));
              action.accept(row, seen);
              return seen;
            });
      }
      if (texts.size() == before) {
        throw new BadInputException(table.source() + " has no predictions; give rows with a label");
      } else if (unanswered > 0) {
        LOG.warn("{}: {} rows have no prediction and are left out", table.source(), unanswered);
      }
    }

    private Observation place(Observation answer, Row row) {
      Observation seen =
          groupColumn == null ? answer : answer.inGroup(row.find(groupColumn).orElse("(none)"));
      return clusterColumn == null ? seen : seen.inCluster(row.get(clusterColumn));
    }

    Prevalence prevalence() {
      IntFunction<LocalDate> days = dates.finish();
      TimeStep step = period;
      return new Prevalence(
          texts, row -> step == null ? "" : step.start(days.apply(row)).toString(), confidence);
    }

    RegressionFit fit(Regression regression) {
      if (trend != null) {
        IntFunction<LocalDate> days = dates.finish();
        LocalDate first =
            IntStream.range(0, texts.size()).mapToObj(days).min(LocalDate::compareTo).orElseThrow();
        trend.unit = "one year later, from " + first;
        for (int row = 0; row < texts.size(); row++) {
          trend.add(ChronoUnit.DAYS.between(first, days.apply(row)) / DAYS_A_YEAR);
        }
      }
      return regression.fit(texts, covariates);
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
    private @Nullable String dateColumn;
    private @Nullable String dateFormat;
    private @Nullable TimeStep period;
    private TableOptions options = TableOptions.defaults();

    private Builder() {}

    /** Gives shares for each value of a column, such as the outlet. */
    public Builder groupColumn(String name) {
      groupColumn = name;
      return this;
    }

    /** Gives shares for each day, week or month, each corrected by its own labelled rows. */
    public Builder period(TimeStep period) {
      this.period = period;
      return this;
    }

    /** Names the column of dates, by default {@code date}. */
    public Builder dateColumn(String name) {
      dateColumn = name;
      return this;
    }

    /** Gives the dates' pattern, such as {@code dd/MM/yyyy}. */
    public Builder dateFormat(String pattern) {
      dateFormat = pattern;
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
      options = options.withEncoding(encoding);
      return this;
    }

    /** Says how to read the predictions. Only the encoding holds for the labelled sample too. */
    public Builder tableOptions(TableOptions options) {
      this.options = options;
      return this;
    }

    /** Makes the reader, which can read any number of files. */
    public PrevalenceReader build() {
      return new PrevalenceReader(this);
    }
  }
}
