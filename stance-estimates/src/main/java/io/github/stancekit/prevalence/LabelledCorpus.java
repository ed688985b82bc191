package io.github.stancekit.prevalence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.internal.answers.TrainedTexts;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.estimation.CorpusRow;
import io.github.stancekit.internal.estimation.LabelSheet;
import io.github.stancekit.internal.estimation.SheetSample;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.timeline.TimeStep;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One pass over predictions and their sheets. True labels wait until the model's are all known. */
final class LabelledCorpus {
  private static final Logger LOG = LoggerFactory.getLogger(PrevalenceReader.class);
  private static final double DAYS_A_YEAR = 365.2425;

  private final ReadSettings settings;
  private final List<String> groupColumns;
  private final List<String> goldColumns;
  private final List<CovariateColumn> covariates;
  private final String predicted;
  private final Observations texts = new Observations();
  private final RowDates dates;
  private final SampleBalance balance;
  private final LabelSheet sheets;
  private final SheetSample sample;
  private @Nullable CovariateColumn trend;
  private boolean inline;

  /** Reads the corpus, which the caller closes. With no sheets, it holds its own true labels. */
  LabelledCorpus(
      ReadSettings settings,
      List<String> groupColumns,
      List<String> goldColumns,
      List<CovariateColumn> covariates,
      Table corpus,
      List<Path> labelled,
      String[] expected) {
    this.settings = settings;
    this.groupColumns = groupColumns;
    this.goldColumns = goldColumns;
    this.covariates = covariates;
    predicted = Objects.requireNonNullElse(settings.named("label"), "label");
    dates = new RowDates(settings);
    balance =
        new SampleBalance(
            Stream.of(
                    goldColumns.stream(),
                    groupColumns.stream(),
                    covariates.stream().map(column -> column.name),
                    Stream.of(LabelSheet.GOLD, LabelSheet.INCLUSION, TrainedTexts.COLUMN))
                .flatMap(names -> names.map(Texts::key))
                .collect(Collectors.toSet()));
    sheets = new LabelSheet(corpus.source(), corpus.columns(), settings.named("id"), goldColumns);
    if (labelled.isEmpty()) {
      inline = true;
      observe(corpus, true, ownGold(corpus));
    } else {
      readSheets(corpus, labelled, expected);
    }
    sample = texts.label(sheets);
    if (sample.isClustered() && settings.clusterColumn(corpus).isEmpty()) {
      LOG.warn(
          "{} was drawn in whole clusters; name their column (option clusterColumn), so that the"
              + " unlabelled rows count as clustered too",
          sample.source());
    }
    if (ReadSettings.holdsPassages(corpus) && settings.named("cluster") == null) {
      LOG.info(
          "the estimates are of {} passages, clustered by the {} documents that have one",
          texts.size(),
          texts.clusters());
    }
  }

  private List<String> ownGold(Table table) {
    List<String> gold =
        goldColumns.isEmpty()
            ? List.of(LabelSheet.GOLD)
            : LabelSheet.goldColumns(table, goldColumns);
    for (String column : gold) {
      if (List.of(Cells.key(predicted), "polarity").contains(Cells.key(column))) {
        throw new BadInputException(
            "the column "
                + Texts.quote(column)
                + " holds the model's own labels; name the column of true labels (option goldColumn)");
      }
    }
    return gold;
  }

  private void readSheets(Table corpus, List<Path> labelled, String[] expected) {
    if (labelled.stream().map(file -> file.toAbsolutePath().normalize()).distinct().count()
        < labelled.size()) {
      throw new BadInputException(
          "a sheet is given twice, and would count as two coders; give each once");
    }
    for (Path file : labelled) {
      try (Table sheet = Table.open(file, settings.table().encoding(), expected)) {
        if (labelled.size() == 1 && wasPredictedApart(sheet)) {
          observe(corpus, true, List.of());
          observe(sheet, false, ownGold(sheet));
          return;
        }
        sheets.read(sheet);
      }
    }
    sheets.requireLabels();
    if (!sheets.isDrawn()) {
      Cells.column(corpus, settings.named("id"), LabelSheet.ID);
    }
    observe(corpus, true, List.of());
  }

  private boolean wasPredictedApart(Table sheet) {
    List<String> gold = goldColumns.isEmpty() ? List.of(LabelSheet.GOLD) : goldColumns;
    return gold.stream()
            .allMatch(name -> sheet.has(name) && !Cells.key(name).equals(Cells.key(predicted)))
        && !(sheet.has(LabelSheet.INCLUSION) && LabelSheet.ID.stream().anyMatch(sheet::has))
        && !sheet.has(LabelSheet.DRAW)
        && (sheet.has(predicted) || sheet.has("probabilities"));
  }

  /** Adds a table's predictions, and takes the true labels in its columns {@code gold}. */
  private void observe(Table table, boolean inCorpus, List<String> gold) {
    Optional<String> cluster = settings.clusterColumn(table);
    Stream.of(groupColumns.stream(), cluster.stream(), covariates.stream().map(c -> c.name))
        .flatMap(names -> names)
        .forEach(table::require);
    String date = settings.dateColumn(table);
    trend =
        covariates.stream()
            .filter(c -> c.baseline == null && Cells.key(c.name).equals(Cells.key(date)))
            .filter(c -> settings.named("date") != null || !List.of("day", "time").contains(date))
            .findFirst()
            .orElse(null);
    PredictionCells cells =
        new PredictionCells(table, predicted, !Cells.key(predicted).equals("label"));
    Function<Row, CorpusRow> identify = settings.corpusRows(table);
    Map<Integer, Row> own = new LinkedHashMap<>();
    long unanswered = 0;
    int before = texts.size();
    for (Row row : table) {
      Observation answer = cells.read(row).orElse(null);
      CorpusRow known = identify.apply(row);
      if (answer == null || (known.trained() && !inCorpus)) {
        unanswered += answer == null ? 1 : 0;
        continue;
      }
      if (settings.period() != null || trend != null) {
        dates.add(row, date);
      }
      int number =
          row.explain(
              () -> {
                covariates.stream().filter(c -> !c.equals(trend)).forEach(c -> c.add(row));
                List<String> group =
                    groupColumns.stream().map(c -> row.find(c).orElse("(none)")).toList();
                Observation seen = cluster.map(c -> answer.inCluster(row.get(c))).orElse(answer);
                if (inCorpus) {
                  sheets.offer(
                      known.predicted().isEmpty() ? known.answered(answer.topLabel()) : known);
                  balance.add(texts.size(), row);
                }
                return texts.add(seen, group, known.target(), inCorpus);
              });
      if (!gold.isEmpty()
          && (!inCorpus
              || LabelSheet.wasDrawn(row)
              || gold.stream().anyMatch(c -> LabelSheet.word(row, c).isPresent()))) {
        own.put(number, row);
      }
    }
    if (texts.size() == before) {
      throw new BadInputException(table.source() + " has no predictions; give rows with a label");
    } else if (unanswered > 0) {
      LOG.warn("{}: {} rows have no prediction and are left out", table.source(), unanswered);
    }
    if (!gold.isEmpty()) {
      if (own.isEmpty()) {
        throw Observations.unlabelled();
      }
      sheets.adopt(table, own, gold);
      sheets.requireLabels();
    }
  }

  private static boolean isNamed(String column, Stream<String> names) {
    return names.map(Texts::key).anyMatch(column::equals);
  }

  Prevalence prevalence(double confidence) {
    TimeStep step = settings.period();
    IntFunction<String> period = dates.periods();
    requireSimple(row -> List.of(texts.target(row), texts.group(row), period.apply(row)));
    Grouping grouping =
        new Grouping(
            groupColumns,
            texts.hasTargets() && !isNamed(LabelSheet.TARGET, groupColumns.stream()),
            step);
    return new Prevalence(texts, grouping, period, confidence, sample.agreement()).warnOfGaps();
  }

  RegressionFit fit(Regression regression) {
    if (trend != null) {
      IntFunction<Optional<LocalDate>> days = dates.finish();
      LocalDate first =
          IntStream.range(0, texts.size())
              .mapToObj(days)
              .flatMap(Optional::stream)
              .min(LocalDate::compareTo)
              .orElseThrow();
      trend.unit = "one year later, from " + first;
      for (int row = 0; row < texts.size(); row++) {
        trend.add(
            days.apply(row)
                .map(day -> ChronoUnit.DAYS.between(first, day) / DAYS_A_YEAR)
                .orElse(null));
      }
    }
    List<CovariateColumn> categories =
        covariates.stream().filter(c -> !c.levels.isEmpty()).toList();
    requireSimple(
        row -> List.of(texts.target(row), categories.stream().map(c -> c.value(row)).toList()));
    return regression.fit(
        texts,
        covariates,
        texts.hasTargets() && !isNamed(LabelSheet.TARGET, regression.covariates.stream()));
  }

  private void requireSimple(IntFunction<Object> group) {
    if (sample.isTakenForSimple()) {
      balance.check(texts, group, sample.source(), inline);
    }
  }
}
