package io.github.stancekit.selection;

import io.github.stancekit.BadInputException;
import io.github.stancekit.Dataset;
import io.github.stancekit.Progress;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Trainer;
import io.github.stancekit.evaluation.Evaluation;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;

/**
 * Trains and scores every combination of settings, with every seed, on every split (Luo et al.,
 * 2020, appendix H). One model is open at a time.
 */
public final class GridSearch {
  private final BiFunction<Choice, Long, Trainer> trainers;
  private final List<Setting<?>> settings;
  private final long[] seeds;
  private final ToDoubleFunction<Evaluation> score;
  private final Progress progress;

  private GridSearch(Builder builder) {
    trainers = builder.trainers;
    settings = List.copyOf(builder.settings);
    seeds = builder.seeds;
    score = builder.score;
    progress = builder.progress;
  }

  /** Starts a search, given the way to make a trainer for each choice of settings and seed. */
  public static Builder builder(BiFunction<Choice, Long, Trainer> trainers) {
    return new Builder(trainers);
  }

  /** Searches over five stratified folds. */
  public SearchResult run(Dataset data) {
    return run(Split.folds(data, 5, 0));
  }

  /** Searches over the given splits. */
  public SearchResult run(List<Split> splits) {
    if (splits.isEmpty()) {
      throw new BadInputException("a search needs at least one split");
    }
    List<Choice> grid = Choice.grid(settings);
    Map<Choice, double[][]> scores = new LinkedHashMap<>();
    long done = 0;
    for (Choice choice : grid) {
      double[][] table = new double[seeds.length][splits.size()];
      for (int s = 0; s < seeds.length; s++) {
        for (int fold = 0; fold < splits.size(); fold++) {
          Split split = splits.get(fold);
          try (StanceModel model = trainers.apply(choice, seeds[s]).train(split.train())) {
            table[s][fold] = score.applyAsDouble(Evaluation.of(model, split.test()));
          }
          progress.update("searching", ++done, (long) grid.size() * seeds.length * splits.size());
        }
      }
      scores.put(choice, table);
    }
    return new SearchResult(scores);
  }

  /** Options of a {@link GridSearch}. */
  public static final class Builder {
    private final BiFunction<Choice, Long, Trainer> trainers;
    private final Set<Setting<?>> settings = new LinkedHashSet<>();
    private long[] seeds = {0};
    private ToDoubleFunction<Evaluation> score = Evaluation::accuracy;
    private Progress progress = Progress.NONE;

    private Builder(BiFunction<Choice, Long, Trainer> trainers) {
      this.trainers = trainers;
    }

    /** Adds an axis to the grid. With none, the search is plain cross-validation. */
    public Builder vary(Setting<?> setting) {
      settings.add(setting);
      return this;
    }

    /** Default: the one seed 0. Give more only to a trainer that uses them. */
    public Builder seeds(long... seeds) {
      if (seeds.length == 0) {
        throw new BadInputException("a search needs at least one seed");
      }
      this.seeds = seeds.clone();
      return this;
    }

    /** Sets the score, of which more is better. Default: accuracy. */
    public Builder score(ToDoubleFunction<Evaluation> score) {
      this.score = score;
      return this;
    }

    /** Reports how many of the models have been trained and scored. */
    public Builder progress(Progress progress) {
      this.progress = progress;
      return this;
    }

    /** Makes the search. Nothing is trained until it is run. */
    public GridSearch build() {
      return new GridSearch(this);
    }
  }
}
