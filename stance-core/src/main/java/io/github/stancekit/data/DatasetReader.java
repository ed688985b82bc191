package io.github.stancekit.data;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Example;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Query;
import io.github.stancekit.StanceObject;
import io.github.stancekit.internal.english.LabelWord;
import io.github.stancekit.internal.tables.SheetPath;
import io.github.stancekit.internal.text.Texts;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads texts, targets and labels from a {@link Table}. The usual columns are {@code id}, {@code
 * text}, {@code title}, {@code target}, {@code label}, {@code weight} and {@code evidence}. A
 * probability column named after each label gives soft labels. GWSD and FNC-1 read as published.
 */
public final class DatasetReader {
  private final ReadingOptions options;
  private final long maxRows;
  private final String pastLimit;

  private DatasetReader(ReadingOptions options, long maxRows, String pastLimit) {
    this.options = options;
    this.maxRows = maxRows;
    this.pastLimit = pastLimit;
  }

  /** Starts a reader that finds the format and the usual columns by itself. */
  public static Builder builder() {
    return new Builder();
  }

  /** Opens a file, or standard input for {@code -}, with this reader's options and columns. */
  public Table open(Path file) {
    return Table.open(file, options.table(), expected());
  }

  /** Opens a stream, which the table closes. Messages call it {@code source}. */
  public Table open(InputStream bytes, String source) {
    return Table.open(bytes, source, options.table(), expected());
  }

  private String[] expected() {
    return Stream.concat(
            Stream.of(
                options.column("text", "text"),
                "id",
                "title",
                "target",
                "label",
                "text",
                "sentence",
                "guid"),
            options.columns().values().stream())
        .toArray(String[]::new);
  }

  /** Checks a table's columns and returns the way to read its rows one at a time. */
  public RowMapping mapping(Table table) {
    return new RowMapping(table, options);
  }

  /**
   * Reads a labelled file into memory. Unless a scheme was given, the labels are the file's own.
   */
  public Dataset read(Path file) {
    // Long rows may fill the heap before the limit, so a file that can be read twice is counted.
    if (maxRows < Long.MAX_VALUE && Files.isRegularFile(SheetPath.of(file).file())) {
      try (Table table = Table.open(file, options.table().quiet(), expected())) {
        withinLimit(table).forEach(row -> {});
      }
    }
    return read(open(file));
  }

  private Stream<Labelled> withinLimit(Table table) {
    AtomicLong count = new AtomicLong();
    return labelled(table, options.scheme())
        .peek(
            row -> {
              if (count.incrementAndGet() > maxRows) {
                throw new BadInputException(
                    table.source() + " has more than " + maxRows + " labelled rows; " + pastLimit);
              }
            });
  }

  /** Like {@link #read(Path)}, for a table that is open. Closes it. */
  public Dataset read(Table table) {
    try (table) {
      List<Labelled> rows = withinLimit(table).toList();
      if (rows.isEmpty()) {
        throw new BadInputException(
            table.source()
                + " has no labelled rows"
                + (options.split() == null ? "" : " in the split " + Texts.quote(options.split()))
                + "; give some");
      }
      LabelScheme scheme =
          options.scheme() != null
              ? options.scheme()
              : LabelCells.schemeOf(
                  rows.stream()
                      .flatMap(row -> row.weights.keySet().stream())
                      .collect(Collectors.toSet()),
                  table.source());
      return Dataset.of(scheme, rows.stream().map(row -> row.example(scheme)).toList());
    }
  }

  /**
   * Reads a labelled file through without keeping it, and returns the labels to score it in: its
   * own words, or {@code known} if that names them all or they make no scheme by themselves.
   */
  public LabelScheme findScheme(Path file, LabelScheme known) {
    Set<String> words = new HashSet<>();
    try (Stream<Labelled> rows =
        stream(
            Table.open(file, options.table().quiet(), expected()),
            table -> labelled(table, known))) {
      rows.forEach(
          row -> {
            row.example(known);
            words.addAll(row.weights.keySet());
          });
    }
    boolean named =
        words.stream()
            .allMatch(
                word ->
                    known.labels().stream()
                        .anyMatch(label -> Header.key(label.name()).equals(Header.key(word))));
    Set<Optional<LabelWord>> meanings =
        words.stream().map(LabelWord::of).collect(Collectors.toSet());
    return named || meanings.size() < 2 || meanings.contains(Optional.empty())
        ? known
        : LabelCells.schemeOf(words, file.toString());
  }

  /** Streams a labelled file, with its labels mapped to a scheme by polarity. Close the stream. */
  public Stream<Example> examples(Path file, LabelScheme scheme) {
    return examples(open(file), scheme);
  }

  /** Like {@link #examples(Path, LabelScheme)}, for a table that is open. */
  public Stream<Example> examples(Table table, LabelScheme scheme) {
    return stream(table, rows -> labelled(rows, scheme).map(row -> row.example(scheme)));
  }

  /**
   * Streams a query for each of a file's rows and targets, ignoring any labels. Close the stream.
   */
  public Stream<Query> queries(Path file) {
    return queries(open(file));
  }

  /** Like {@link #queries(Path)}, for a table that is open. */
  public Stream<Query> queries(Table table) {
    return stream(
        table,
        rows -> {
          RowMapping mapping = mapping(rows);
          mapping.requireTarget();
          return rows.rows().filter(mapping::selects).flatMap(row -> mapping.queries(row).stream());
        });
  }

  /**
   * Reads a file of targets for {@link Builder#targets}, in this reader's encoding and target type.
   * It has one on each line, or a column {@code target}, {@code topic}, {@code claim} or {@code
   * frame}.
   */
  public List<StanceObject> readTargets(Path file) {
    return TargetCells.readAll(
        file,
        TableOptions.defaults().withEncoding(options.table().encoding()),
        options.targetType());
  }

  private <T> Stream<T> stream(Table table, Function<Table, Stream<T>> reading) {
    try {
      return reading.apply(table);
    } catch (RuntimeException e) {
      table.close();
      throw e;
    }
  }

  private Stream<Labelled> labelled(Table table, @Nullable LabelScheme scheme) {
    RowMapping mapping = mapping(table);
    mapping.requireTarget();
    if (options.targets().size() > 1) {
      throw new BadInputException(
          "a row's label is for one target; give only one topic, claim or frame");
    }
    String column = mapping.labelColumn();
    LabelCells cells =
        new LabelCells(
            table, column, !Header.key(column).equals("label"), options.labelWords(), scheme);
    return table
        .rows()
        .filter(mapping::selects)
        .map(row -> new Labelled(row, mapping, column, row.explain(() -> cells.read(row))))
        .filter(row -> !row.weights.isEmpty() || !mapping.skipsUnlabelled(row.row));
  }

  private record Labelled(
      Row row, RowMapping mapping, String labelColumn, Map<String, Double> weights) {
    Example example(LabelScheme scheme) {
      if (weights.isEmpty()) {
        throw row.error("the " + labelColumn + " is empty; fill it in or remove the row");
      }
      Query query = mapping.query(row);
      return row.explain(
          () ->
              Example.of(mapping.id(row), query, LabelCells.distribution(weights, scheme))
                  .withWeight(
                      mapping.holdsOut(row)
                          ? 0
                          : row.find("weight").isPresent() ? row.number("weight") : 1)
                  .withEvidence(GoldEvidence.of(row, query.document())));
    }
  }

  /** Options of a {@link DatasetReader}. */
  public static final class Builder {
    private final Map<String, String> columns = new LinkedHashMap<>();
    private final Map<String, String> labelWords = new HashMap<>();
    private TableOptions table = TableOptions.defaults();
    private List<StanceObject> targets = List.of();
    private @Nullable StanceObject defaultTarget;
    private StanceObject.@Nullable Type targetType;
    private @Nullable LabelScheme scheme;
    private @Nullable String split;
    private @Nullable String defaultSplit;
    private long maxRows = Long.MAX_VALUE;
    private String pastLimit = "";

    private Builder() {}

    private Builder rename(String role, String column) {
      columns.put(role, column);
      return this;
    }

    /** Names the column of ids. In a file without one, a row's id is its number. */
    public Builder idColumn(String name) {
      return rename("id", name);
    }

    /** Names the column of texts. */
    public Builder textColumn(String name) {
      return rename("text", name);
    }

    /** Names the column of titles, which a model reads before the text. */
    public Builder titleColumn(String name) {
      return rename("title", name);
    }

    /** Names the column that holds each row's topic, claim or frame. */
    public Builder targetColumn(String name) {
      return rename("target", name);
    }

    /**
     * Reads the post that each row replies to from this column, which holds its text or the id of
     * its row. An empty cell, or an id that is not in the table, means none.
     */
    public Builder contextColumn(String name) {
      return rename("context", name);
    }

    /** Takes labels from this column alone, ignoring any probability columns. */
    public Builder labelColumn(String name) {
      return rename("label", name);
    }

    /** Gives one target for all rows, whether or not the file has a target column. */
    public Builder target(StanceObject target) {
      return targets(List.of(target));
    }

    /** Gives several targets for all rows, so that each row makes a query for each. */
    public Builder targets(List<? extends StanceObject> targets) {
      this.targets = List.copyOf(targets);
      return this;
    }

    /** Gives the target for a file that has no target column. */
    public Builder defaultTarget(StanceObject target) {
      this.defaultTarget = target;
      return this;
    }

    /** Says what the target column holds. Otherwise a sentence is a claim and a phrase a topic. */
    public Builder targetType(StanceObject.Type type) {
      this.targetType = type;
      return this;
    }

    /** Maps the file's labels to this scheme, by name or else by polarity. */
    public Builder scheme(LabelScheme scheme) {
      this.scheme = scheme;
      return this;
    }

    /**
     * Reads {@code word} as {@code label}, which is a common label word or a label of the scheme.
     */
    public Builder mapLabel(String word, String label) {
      labelWords.put(Texts.key(word), label);
      return this;
    }

    /** Keeps the rows with this value in the {@code split} column; for GWSD, "train" or "test". */
    public Builder split(String name) {
      this.split = name;
      return this;
    }

    /**
     * Says what the rows are for, where no split is chosen: "train" leaves out the test and dev
     * rows, "test" the training rows, and "dev" the test rows. With neither, every row is read, and
     * a test row has the weight 0, so that no trainer learns from it.
     */
    public Builder defaultSplit(String name) {
      this.defaultSplit = name;
      return this;
    }

    /**
     * Makes {@link DatasetReader#read(Path)} refuse a file with more labelled rows than this,
     * before they fill the heap.
     *
     * @param cure the end of the refusal, which says why and what to do
     */
    public Builder maxRows(long rows, String cure) {
      this.maxRows = rows;
      this.pastLimit = cure;
      return this;
    }

    /** Says how the file is encoded and laid out. */
    public Builder tableOptions(TableOptions options) {
      this.table = options;
      return this;
    }

    /** Makes the reader, which can read any number of files. */
    public DatasetReader build() {
      return new DatasetReader(
          new ReadingOptions(
              new LinkedHashMap<>(columns),
              Map.copyOf(labelWords),
              columns.containsKey("context") ? table.readTwice() : table,
              targets,
              defaultTarget,
              targetType,
              scheme,
              split,
              defaultSplit,
              new AtomicBoolean()),
          maxRows,
          pastLimit);
    }
  }
}
