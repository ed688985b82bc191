package io.github.stancekit.annotation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.BadInputException;
import io.github.stancekit.internal.Texts;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What is known about the workers, such as age or party. A number enters the {@link BiasModel} as
 * one effect. A category enters as one effect for each level other than its baseline, which is the
 * most common level unless another is chosen. Workers without votes are ignored.
 */
public final class Covariates {
  /** Where one or more covariates' values come from; gives their effects for a list of workers. */
  private final List<Function<List<String>, List<Design.Column>>> sources;

  private Covariates(Builder builder) {
    Map<String, String> baselines = Map.copyOf(builder.baselines);
    sources =
        builder.sources.stream()
            .map(Supplier::get)
            .<Function<List<String>, List<Design.Column>>>map(
                source -> workers -> source.columns(workers, baselines))
            .toList();
  }

  /** Reads these columns of a file that has a row for each {@code worker}. */
  public static Covariates read(Path file, String... names) {
    return builder().file(file, List.of(names)).build();
  }

  public static Builder builder() {
    return new Builder();
  }

  Design design(List<String> workers) {
    return new Design(
        workers.size(), sources.stream().flatMap(s -> s.apply(workers).stream()).toList());
  }

  /** Gathers covariates from maps by worker id, or from files. */
  public static final class Builder {
    private interface Source {
      List<Design.Column> columns(List<String> workers, Map<String, String> baselines);
    }

    /** Files are read by {@link #build}, once all their options are known. */
    private final List<Supplier<Source>> sources = new ArrayList<>();

    private final Map<String, String> baselines = new HashMap<>();
    private final List<String> names = new ArrayList<>();
    private @Nullable String workerColumn;
    private Charset encoding = UTF_8;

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
      sources.add(() -> new WorkerTable(file, encoding, workerColumn, stripped)::columns);
      return this;
    }

    /** Names the column of the files that holds the workers' ids. */
    public Builder workerColumn(String name) {
      workerColumn = name;
      return this;
    }

    /** Gives the encoding of files that are not UTF-8. */
    public Builder encoding(Charset encoding) {
      this.encoding = encoding;
      return this;
    }

    /** Compares a covariate's other levels with this one. It makes numbers in a file categories. */
    public Builder baseline(String name, String level) {
      baselines.put(name, level);
      return this;
    }

    public Covariates build() {
      for (String name : baselines.keySet()) {
        if (!names.contains(name)) {
          throw new BadInputException(
              "a baseline is given for " + Texts.quote(name) + ", which is not one of " + names);
        }
      }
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
