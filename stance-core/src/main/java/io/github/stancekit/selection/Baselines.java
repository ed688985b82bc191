package io.github.stancekit.selection;

import io.github.stancekit.Distribution;
import io.github.stancekit.LabelScheme;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import io.github.stancekit.StanceModel;
import io.github.stancekit.Trainer;
import io.github.stancekit.internal.training.Training;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;

/** Trainers that ignore what a text says: the scores that a real model must beat. */
public final class Baselines {
  private Baselines() {}

  /** Always answers with the training labels' frequencies, and so with the most common label. */
  public static Trainer majority() {
    return data -> {
      Training.requireTrainable(data);
      double[] counts = new double[data.scheme().size()];
      data.examples()
          .forEach(example -> counts[data.scheme().indexOf(example.label())] += example.weight());
      Distribution frequencies = Distribution.of(data.scheme(), counts);
      return new Answering(data.scheme(), query -> frequencies);
    };
  }

  /** Picks each label with equal chance. One query always gets the same answer from one seed. */
  public static Trainer random(long seed) {
    return data -> {
      Training.requireTrainable(data);
      LabelScheme scheme = data.scheme();
      long stream = new SplittableRandom(seed).nextLong();
      return new Answering(
          scheme,
          query -> {
            int drawn = new SplittableRandom(stream + query.hashCode()).nextInt(scheme.size());
            return Distribution.certain(scheme, scheme.get(drawn));
          });
    };
  }

  private record Answering(LabelScheme scheme, Function<Query, Distribution> answer)
      implements StanceModel {
    @Override
    public List<Prediction> predict(List<Query> queries) {
      return queries.stream().map(answer).map(Prediction::of).toList();
    }
  }
}
