package io.github.stancekit.prevalence;

import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableOptions;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.cells.Lists;
import io.github.stancekit.internal.estimation.LabelSheet;
import io.github.stancekit.internal.options.Settings;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.timeline.TimeStep;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Estimates a {@link Prevalence} or fits a {@link Regression} from a file of predictions, as {@code
 * stance predict} writes it: a {@code label} in each row and, if there are any, its probabilities.
 * The file is streamed. Each {@code target} is estimated apart, and the passages of a {@code
 * document} are a cluster.
 */
public final class PrevalenceReader {
  private final ReadSettings settings;
  private final List<String> groupColumns;
  private final List<String> goldColumns;
  private final double confidence;

  private PrevalenceReader(Builder builder) {
    settings =
        new ReadSettings(builder.options, builder.columns, builder.period, builder.dateFormat);
    groupColumns = builder.groupColumns;
    goldColumns = builder.goldColumns;
    confidence = builder.confidence;
  }

  /** Starts a reader of the usual columns, with no groups and 95% intervals. */
  public static Builder builder() {
    return new Builder();
  }

  /** Reads predictions of which a random sample has the true label in a {@code gold} column. */
  public Prevalence read(Path predictions) {
    return read(predictions, List.of());
  }

  /**
   * Reads predictions and a labelled random sample. The sample is a {@link SamplePlan}'s sheet, or
   * has an {@code id} and the true {@code label} and is simple within each group. Or it is a file
   * of predictions itself with a {@code gold} column, and needs no ids.
   */
  public Prevalence read(Path predictions, Path labelled) {
    return read(predictions, List.of(labelled));
  }

  /**
   * Reads predictions and the sheets of each of a sample's coders and rounds. Beside a sheet, a
   * file of ids and labels adds to the labels of its rows, and any other row of it stands for
   * itself.
   */
  public Prevalence read(Path predictions, List<Path> labelled) {
    Table corpus = Table.open(predictions, settings.table(), expected(List.of()));
    return join(corpus, List.of(), labelled).prevalence(confidence);
  }

  /** Like {@link #read(Path, Path)}, with predictions from a stream that this closes. */
  public Prevalence read(InputStream predictions, String name, Path labelled) {
    Table corpus = Table.open(predictions, name, settings.table(), expected(List.of()));
    return join(corpus, List.of(), List.of(labelled)).prevalence(confidence);
  }

  /**
   * Fits a regression to predictions with a {@code gold} column. Its covariates are columns.
   * Numbers and yes/no are numeric, the column of dates counts in years, and the rest are
   * categories.
   */
  public RegressionFit regress(Regression regression, Path predictions) {
    return regress(regression, predictions, List.of());
  }

  /** Like {@link #regress(Regression, Path)}, with a sample as for {@link #read(Path, Path)}. */
  public RegressionFit regress(Regression regression, Path predictions, Path labelled) {
    return regress(regression, predictions, List.of(labelled));
  }

  /** Like {@link #regress(Regression, Path)}, with sheets as for {@link #read(Path, List)}. */
  public RegressionFit regress(Regression regression, Path predictions, List<Path> labelled) {
    List<CovariateColumn> covariates = regression.columns();
    Table corpus = Table.open(predictions, settings.table(), expected(covariates));
    return join(corpus, covariates, labelled).fit(regression);
  }

  private LabelledCorpus join(Table corpus, List<CovariateColumn> covariates, List<Path> labelled) {
    try (corpus) {
      return new LabelledCorpus(
          settings, groupColumns, goldColumns, covariates, corpus, labelled, expected(covariates));
    }
  }

  private String[] expected(List<CovariateColumn> covariates) {
    List<String> names =
        Lists.concat(
            groupColumns,
            settings.columns().values().stream().sorted().toList(),
            goldColumns,
            List.of(LabelSheet.GOLD, LabelSheet.INCLUSION, LabelSheet.DRAW),
            covariates.stream().map(column -> column.name).toList());
    return Cells.expected(names.stream().<@Nullable String>map(name -> name));
  }

  /** Options of a {@link PrevalenceReader}. */
  public static final class Builder {
    private final Map<String, String> columns = new HashMap<>();
    private List<String> groupColumns = List.of();
    private List<String> goldColumns = List.of();
    private double confidence = 0.95;
    private @Nullable String dateFormat;
    private @Nullable TimeStep period;
    private TableOptions options = TableOptions.defaults();

    private Builder() {}

    /** Gives shares for each value of a column, such as the outlet. */
    public Builder groupColumn(String name) {
      return groupColumns(List.of(name));
    }

    /** Gives shares for each combination of these columns' values. */
    public Builder groupColumns(List<String> names) {
      groupColumns = names.stream().map(Texts::strip).distinct().toList();
      return this;
    }

    /** Gives shares for each period, each corrected by its own labelled rows. */
    public Builder period(TimeStep period) {
      this.period = period;
      return this;
    }

    /** Names the column of dates, by default {@code date}. */
    public Builder dateColumn(String name) {
      columns.put("date", name);
      return this;
    }

    /** Gives the dates' pattern, such as {@code dd/MM/yyyy}. */
    public Builder dateFormat(String pattern) {
      dateFormat = pattern;
      return this;
    }

    /** Widens the intervals for rows that share a value of a column, such as the article. */
    public Builder clusterColumn(String name) {
      columns.put("cluster", name);
      return this;
    }

    /** Names the column that joins the labelled sample to the predictions. */
    public Builder idColumn(String name) {
      columns.put("id", name);
      return this;
    }

    /** Takes predicted labels from this column alone, ignoring any probabilities. */
    public Builder labelColumn(String name) {
      columns.put("label", name);
      return this;
    }

    /** Names the column of true labels. */
    public Builder goldColumn(String name) {
      return goldColumns(List.of(name));
    }

    /** Names each coder's column. A row's true label is that of the majority. */
    public Builder goldColumns(List<String> names) {
      goldColumns = List.copyOf(names);
      return this;
    }

    /** Sets the intervals' level. The default is 0.95. */
    public Builder confidence(double confidence) {
      Settings.level(confidence);
      this.confidence = confidence;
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
