package io.github.stancekit.annotation;

import io.github.stancekit.BadInputException;
import io.github.stancekit.annotation.internal.fitting.Design;
import io.github.stancekit.data.TableOptions;
import io.github.stancekit.internal.cells.Cells;
import io.github.stancekit.internal.text.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What is known about the workers, such as age or party. A number enters the {@link BiasModel} as
 * one effect. A category enters as one effect for each level other than its baseline, which is the
 * most common level unless another is chosen. Workers without votes are ignored.
 */
public final class Covariates {
  /** Where one or more covariates' values come from. */
  interface Source {
    /** Gives their effects for a list of workers. */
    List<Design.Column> columns(List<String> workers, Map<String, String> baselines);

    default boolean isComplete(String worker) {
      return true;
    }
  }

  private static final Logger LOG = LoggerFactory.getLogger(Covariates.class);

  private final List<Source> sources;
  private final Map<String, String> baselines;
  private final boolean skipMissing;

  private Covariates(Builder builder) {
    baselines = Map.copyOf(builder.baselines);
    sources = builder.sources.stream().map(Supplier::get).toList();
    skipMissing = builder.skipMissing;
  }

  /** Reads these columns of a file that has a row for each {@code worker}. */
  public static Covariates read(Path file, String... names) {
    return builder().file(file, List.of(names)).build();
  }

  /** Starts with no covariates. */
  public static Builder builder() {
    return new Builder();
  }

  Design design(List<String> workers) {
    return new Design(
        workers.size(),
        sources.stream().flatMap(s -> s.columns(workers, baselines).stream()).toList());
  }

  /** Returns the votes to fit. */
  Votes usable(Votes votes) {
    Set<String> skipped =
        votes.workers().stream()
            .filter(worker -> skipMissing && !sources.stream().allMatch(s -> s.isComplete(worker)))
            .collect(Collectors.toSet());
    if (skipped.isEmpty()) {
      return votes;
    } else if (skipped.size() == votes.workers().size()) {
      throw new BadInputException(
          "no worker with votes has every covariate; check that both files use the same ids");
    }
    LOG.warn(
        "left out {} of {} workers, who have a missing covariate",
        skipped.size(),
        votes.workers().size());
    return votes.filter(vote -> !skipped.contains(vote.worker()));
  }

  /** Gathers covariates from maps by worker id, or from files. */
  public static final class Builder {
    /** Files are read by {@link #build}, once all their options are known. */
    private final List<Supplier<Source>> sources = new ArrayList<>();

    private final Map<String, String> baselines = new HashMap<>();
    private final List<String> names = new ArrayList<>();
    private @Nullable String workerColumn;
    private TableOptions options = TableOptions.defaults();
    private boolean skipMissing;

    private Builder() {}

    /** Adds a number, given for each worker's id. */
    public Builder numeric(String name, Map<String, ? extends Number> values) {
      Map<String, Number> copy = Map.copyOf(values);
      names.add(name);
      sources.add(
          () ->
              (workers, unused) ->
                  List.of(
                      Design.numeric(
                          name,
                          workers.stream()
                              .mapToDouble(w -> valueOf(copy, w, name).doubleValue())
                              .toArray())));
      return this;
    }

    /** Adds a category, given for each worker's id. */
    public Builder categorical(String name, Map<String, String> values) {
      Map<String, String> copy = Map.copyOf(values);
      names.add(name);
      sources.add(
          () ->
              (workers, chosen) ->
                  Design.categorical(
                      name,
                      workers.stream().map(w -> valueOf(copy, w, name)).toList(),
                      chosen.get(name)));
      return this;
    }

    /**
     * Reads columns of a file that has a row for each {@code worker}. Numbers, yes/no and
     * true/false are numeric, and anything else is categorical.
     */
    public Builder file(Path file, List<String> columns) {
      List<String> stripped = columns.stream().map(Texts::strip).toList();
      names.addAll(stripped);
      sources.add(() -> new WorkerTable(file, options, workerColumn, stripped));
      return this;
    }

    /** Names the column of the files that holds the workers' ids. */
    public Builder workerColumn(String name) {
      workerColumn = name;
      return this;
    }

    /** Says how the files are encoded and laid out. */
    public Builder tableOptions(TableOptions options) {
      this.options = options;
      return this;
    }

    /** Leaves out the votes of workers for whom a file lacks a value, instead of refusing them. */
    public Builder skipMissing(boolean skipMissing) {
      this.skipMissing = skipMissing;
      return this;
    }

    /** Compares a covariate's other levels with this one. It makes numbers in a file categories. */
    public Builder baseline(String name, String level) {
      baselines.put(name, level);
      return this;
    }

    /** Reads any files, and refuses a baseline for a covariate that was never added. */
    public Covariates build() {
      baselines.keySet().forEach(name -> Cells.checkBaseline(name, names));
      return new Covariates(this);
    }

    private static <T> T valueOf(Map<String, T> values, String worker, String name) {
      T value = values.get(worker);
      if (value == null) {
        throw new BadInputException(
            "worker "
                + Texts.quote(worker)
                + " has votes but no "
                + name
                + "; add it, or leave out the worker's votes");
      }
      return value;
    }
  }
}
