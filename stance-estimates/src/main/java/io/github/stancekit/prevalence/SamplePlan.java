package io.github.stancekit.prevalence;

import io.github.stancekit.BadInputException;
import io.github.stancekit.data.ResultTable;
import io.github.stancekit.data.Table;
import io.github.stancekit.data.TableOptions;
import io.github.stancekit.internal.cells.TableSource;
import io.github.stancekit.internal.estimation.DrawCode;
import io.github.stancekit.internal.estimation.ExcludedRows;
import io.github.stancekit.internal.estimation.LabelSheet;
import io.github.stancekit.internal.estimation.StudentT;
import io.github.stancekit.internal.estimation.Subset;
import io.github.stancekit.internal.options.Settings;
import io.github.stancekit.internal.text.Texts;
import io.github.stancekit.prevalence.Allocation.Stratum;
import io.github.stancekit.prevalence.Allocation.Unit;
import io.github.stancekit.timeline.TimeStep;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Draws the rows of a corpus that people should label, as a sheet for {@link PrevalenceReader}. The
 * sheet has {@code id}, {@code text}, each row's chance of being drawn ({@code inclusion}), an
 * empty {@code gold}, and a code for the design ({@code draw}). It hides the model's answers. The
 * same rows and seed give the same sample, in any order and format. The passages of a {@code
 * document} are drawn together, and rows that the model was {@code trained} on are never drawn.
 * Immutable.
 */
public final class SamplePlan {
  private static final Logger LOG = LoggerFactory.getLogger(SamplePlan.class);

  private final int rows;
  private final double width;
  private final double confidence;
  private final List<String> strataColumns;
  private final boolean proportional;
  private final boolean uncertain;
  private final long seed;
  private final ReadSettings settings;
  private final List<String> kept;
  private final List<Path> excluded;

  private SamplePlan(Builder builder) {
    rows = builder.rows;
    width = builder.width;
    confidence = builder.confidence;
    strataColumns = builder.strataColumns;
    proportional = builder.proportional;
    uncertain = builder.uncertain;
    seed = builder.seed;
    settings =
        new ReadSettings(builder.options, builder.columns, builder.period, builder.dateFormat);
    kept = builder.kept;
    excluded = List.copyOf(builder.excluded);
  }

  /** Starts a plan, which needs either {@link Builder#rows} or {@link Builder#width}. */
  public static Builder builder() {
    return new Builder();
  }

  /** Draws from a file of texts or predictions, or from standard input for {@code -}. */
  public ResultTable draw(Path file) {
    try (TableSource source = TableSource.of(file)) {
      return draw(source);
    }
  }

  /** Draws from a stream, which the caller closes. Messages call it {@code name}. */
  public ResultTable draw(InputStream bytes, String name) {
    try (TableSource source = TableSource.of(bytes, name)) {
      return draw(source);
    }
  }

  /** The first reading keeps a few numbers for each row, and the second the texts drawn. */
  private ResultTable draw(TableSource source) {
    String[] expected =
        Stream.of(
                LabelSheet.TEXT, List.of("id", "label"), strataColumns, settings.columns().values())
            .flatMap(Collection::stream)
            .toArray(String[]::new);
    DrawFrame frame;
    List<String> extra;
    try (Table table = source.open(settings.table(), expected)) {
      settings.columns().values().forEach(table::require);
      strataColumns.forEach(table::require);
      extra = SheetRows.extraColumns(table, kept);
      ExcludedRows earlier =
          new ExcludedRows(table.source(), settings.textColumn(table).isPresent());
      for (Path file : excluded) {
        try (Table sheet = Table.open(file, settings.table().encoding(), expected)) {
          earlier.read(sheet, settings.named("id"));
        }
      }
      frame = new DrawFrame(table, settings, strataColumns, uncertain, seed, earlier);
    }
    SheetRows sheet = new SheetRows(frame, allocate(frame.groups(), frame.isClustered()));
    try (Table table = source.open(settings.table(), expected)) {
      return sheet.fill(table, settings, extra);
    }
  }

  private List<Stratum> allocate(List<List<Unit>> groups, boolean clusters) {
    int units = groups.stream().mapToInt(List::size).sum();
    long corpus = groups.stream().flatMap(List::stream).mapToLong(unit -> unit.rows).sum();
    long least = groups.stream().mapToLong(g -> Math.min(Allocation.LEAST, g.size())).sum();
    long wanted =
        rows > 0
            ? Math.round((double) rows * units / corpus)
            : Math.max(least, neededFor(groups, clusters));
    if (rows > 0 && groups.size() == 1) {
      wanted = Math.max(1, wanted);
    } else if (wanted < least) {
      throw new BadInputException(
          "the "
              + groups.size()
              + " strata need at least "
              + (long) Math.ceil((double) least * corpus / units)
              + " rows, two draws each; draw more, or stratify by fewer values");
    }
    if (Math.min(wanted, units) > DrawCode.MAX_ROWS) {
      throw new BadInputException(
          "that is more than the limit of " + DrawCode.MAX_ROWS + " rows to label; ask for fewer");
    }
    if (clusters && groups.size() == 1 && Math.min(wanted, units) < Subset.MIN_CLUSTERS) {
      LOG.warn(
          "that is only {} clusters, and an estimate needs {}; draw more rows, or draw them singly by"
              + " naming the column of ids (option clusterColumn)",
          Math.min(wanted, units),
          Subset.MIN_CLUSTERS);
    }
    if (wanted > units) {
      LOG.warn("there are only {} rows, so all are drawn", corpus);
    }
    int total = (int) Math.min(wanted, units);
    List<Stratum> strata =
        groups.size() == 1
            ? List.of(new Stratum(groups.get(0), total))
            : Allocation.divide(
                groups,
                groups.stream().mapToDouble(g -> proportional ? g.size() : 1).toArray(),
                total);
    return uncertain
        ? strata.stream().flatMap(group -> Allocation.byUncertainty(group).stream()).toList()
        : strata;
  }

  /** A share of a half has the widest interval, z / √n, and a model can only narrow it. */
  private long neededFor(List<List<Unit>> groups, boolean clusters) {
    double z = StudentT.critical(confidence, StudentT.NORMAL);
    long each = (long) Math.min(Integer.MAX_VALUE, Math.ceil(z * z / (width * width)));
    boolean apart = groups.size() > 1 && !proportional;
    LOG.info(
        "an interval of width {} needs at most {} labelled {}{}; after some are labelled,"
            + " an estimate with a wanted width (option width) says how many this model needs",
        width,
        each,
        clusters ? "clusters" : "rows",
        apart ? " in each of the " + groups.size() + " strata" : "");
    long small = apart ? groups.stream().filter(group -> group.size() < each).count() : 0;
    if (small > 0) {
      LOG.warn("{} of the strata have fewer, so their intervals may be wider", small);
    }
    return apart ? groups.stream().mapToLong(group -> Math.min(each, group.size())).sum() : each;
  }

  static void checkWidth(double width) {
    if (!(width > 0 && width < 1)) {
      throw new BadInputException(
          "the interval's width is " + width + "; give one between 0 and 1, such as 0.1 for ±0.05");
    }
  }

  /** Options of a {@link SamplePlan}. With only a size, the sample is simple. */
  public static final class Builder {
    private final Map<String, String> columns = new HashMap<>();
    private final List<Path> excluded = new ArrayList<>();
    private int rows;
    private double width;
    private double confidence = 0.95;
    private List<String> strataColumns = List.of();
    private boolean proportional;
    private boolean uncertain;
    private long seed = 1;
    private @Nullable TimeStep period;
    private @Nullable String dateFormat;
    private List<String> kept = List.of();
    private TableOptions options = TableOptions.defaults();

    private Builder() {}

    /** Draws this many rows, or whole clusters with about as many. */
    public Builder rows(int rows) {
      if (rows < 1) {
        throw new BadInputException("the sample would have " + rows + " rows; ask for at least 1");
      }
      this.rows = rows;
      return this;
    }

    /**
     * Draws enough for each share's interval to be this wide from end to end, even if the model is
     * of no help. That holds in each stratum, or if they are proportional in the whole corpus.
     */
    public Builder width(double width) {
      checkWidth(width);
      this.width = width;
      return this;
    }

    /** Sets the level of the interval that {@link #width} is for. The default is 0.95. */
    public Builder confidence(double confidence) {
      Settings.level(confidence);
      this.confidence = confidence;
      return this;
    }

    /** Draws equally from each combination of these columns' values, to compare them. */
    public Builder strataColumns(List<String> names) {
      strataColumns = names.stream().map(Texts::strip).toList();
      return this;
    }

    /** Also makes each period a stratum. A cluster goes by its first row's date. */
    public Builder period(TimeStep period) {
      this.period = period;
      return this;
    }

    /** Draws from each stratum in proportion to its size, which suits the whole corpus's shares. */
    public Builder proportional(boolean proportional) {
      this.proportional = proportional;
      return this;
    }

    /** Draws more of the rows that the model is unsure of. The file must have probabilities. */
    public Builder uncertain(boolean uncertain) {
      this.uncertain = uncertain;
      return this;
    }

    /** Draws all rows that share a value of this column together, such as an article's. */
    public Builder clusterColumn(String name) {
      columns.put("cluster", name);
      return this;
    }

    /**
     * Draws a further round, with none of this file's rows. The file is an earlier round's sheet,
     * or has the texts or ids of a model's training rows. Call it for each. The design may differ
     * from round to round, and {@link PrevalenceReader} combines their sheets.
     */
    public Builder exclude(Path sheet) {
      excluded.add(sheet);
      return this;
    }

    /** Picks another sample. The default is 1. */
    public Builder seed(long seed) {
      this.seed = seed;
      return this;
    }

    /** Names the column of ids, by default {@code id}. */
    public Builder idColumn(String name) {
      columns.put("id", name);
      return this;
    }

    /** Names the column of texts, by default {@code text}. */
    public Builder textColumn(String name) {
      columns.put("text", name);
      return this;
    }

    /** Names the column of dates for {@link #period}, by default {@code date}. */
    public Builder dateColumn(String name) {
      columns.put("date", name);
      return this;
    }

    /** Gives the dates' pattern, such as {@code dd/MM/yyyy}. */
    public Builder dateFormat(String pattern) {
      dateFormat = pattern;
      return this;
    }

    /** Copies these columns to the sheet, as is done with any title, target and context. */
    public Builder keep(List<String> names) {
      kept = names.stream().map(Texts::strip).toList();
      return this;
    }

    /** Says how to read the file. */
    public Builder tableOptions(TableOptions options) {
      this.options = options;
      return this;
    }

    /** Refuses a plan with no size, or with both kinds. */
    public SamplePlan build() {
      if ((rows > 0) == (width > 0)) {
        throw new BadInputException(
            "give either the number of rows (option rows) or the width of the interval (option width)");
      }
      return new SamplePlan(this);
    }
  }
}
