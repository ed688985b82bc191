package io.github.stancekit.framing;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.stancekit.data.Row;
import io.github.stancekit.data.Table;
import io.github.stancekit.framing.Attribution.Source;
import io.github.stancekit.framing.CueChoices.Choice;
import io.github.stancekit.framing.Guesses.Guess;
import io.github.stancekit.internal.files.Json;
import io.github.stancekit.syntax.TextAnalyzer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Makes the bundled weights: {@code TrainFrames POLNEAR-TRAIN.jsonl.gz OUT.bin.gz}. It learns from
 * five articles in six, chooses the threshold on the sixth, and then learns from all.
 */
final class TrainFrames {
  private static final int HOLD_OUT_EVERY = 6;
  private static final int EPOCHS = 5;
  private static final double RATE = 0.05;
  private static final double DAMPING = 0.3;
  private static final double DROPOUT = 0.3;
  private static final long SEED = 1;
  private static final double[] THRESHOLDS = {0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5};

  /** A span counts as a right answer if its overlap is this close to the best one's. */
  private static final double TOLERANCE = 0.1;

  /** An attribution as PolNeAR marks it, in tokens. */
  private record Gold(BitSet source, BitSet cue, BitSet content) {
    boolean matches(Attribution frame) {
      return frame.predicate().stream().anyMatch(cue::get)
          && 2 * inside(frame.opinion()) >= frame.opinion().size();
    }

    int inside(Range span) {
      return content.get(span.from(), span.to()).cardinality();
    }
  }

  /** One choice, and the options that are right. */
  private record Lesson(List<int[]> options, BitSet right) {}

  private static final class Story {
    final Tree tree;
    final Quotations quotations;
    final List<Attribution> ruled;
    final CueChoices candidates;
    final List<Gold> gold = new ArrayList<>();
    final List<Lesson> lessons = new ArrayList<>();

    Story(Tree tree, JsonNode attributions) {
      this.tree = tree;
      quotations = new Quotations(tree);
      ruled = Attributions.in(tree, quotations);
      candidates = new CueChoices(tree, quotations, ruled);
      for (JsonNode a : attributions) {
        gold.add(new Gold(tokens(a, "source"), tokens(a, "cue"), tokens(a, "content")));
      }
      IntStream.range(0, tree.size()).filter(candidates::mayBeCue).forEach(this::teach);
      ruled.forEach(this::teachEnding);
    }

    private void teachEnding(Attribution frame) {
      Choice<Range> spans = new Endings(tree, quotations).of(frame);
      for (Gold truth : gold) {
        int[] right = truth.cue.get(frame.cue()) ? closest(spans, truth, 0) : new int[0];
        if (right.length > 0 && spans.options().size() > 1) {
          learn(spans.traits(), right);
        }
      }
    }

    private static int[] closest(Choice<Range> spans, Gold truth, double tolerance) {
      double[] fit = spans.options().stream().mapToDouble(span -> fit(span, truth)).toArray();
      double least = Arrays.stream(fit).max().orElse(0) * (1 - tolerance);
      return IntStream.range(0, fit.length).filter(i -> fit[i] > 0 && fit[i] >= least).toArray();
    }

    private BitSet tokens(JsonNode attribution, String part) {
      BitSet tokens = new BitSet();
      for (JsonNode span : attribution.path(part)) {
        int from = span.get(0).asInt();
        int to = span.get(1).asInt();
        for (int i = 0; i < tree.size() && tree.token(i).start() < to; i++) {
          if (tree.token(i).end() > from) {
            tokens.set(i);
          }
        }
      }
      return tokens;
    }

    private void teach(int word) {
      Gold truth = gold.stream().filter(g -> g.cue.get(word)).findFirst().orElse(null);
      learn(candidates.cue(word), truth == null ? new int[0] : new int[] {0});
      if (truth == null) {
        return;
      }
      Choice<Range> spans = candidates.opinions(word);
      int[] right = closest(spans, truth, TOLERANCE);
      learn(spans.traits(), right);
      if (right.length > 0) {
        Choice<Source> sources = candidates.sources(word, spans.options().get(right[0]));
        int[] named =
            IntStream.range(0, sources.options().size())
                .filter(i -> truth.source.get(sources.options().get(i).head()))
                .toArray();
        if (named.length > 0 || truth.source.isEmpty()) {
          learn(sources.traits(), named);
        }
      }
    }

    /** The F1 of a span's tokens, or 0 if most of them lie outside the content. */
    private static double fit(Range span, Gold truth) {
      double twice = 2.0 * truth.inside(span);
      return twice < span.size() ? 0 : twice / (span.size() + truth.content.cardinality());
    }

    /** With no right option, the last one is, which stands for "none". */
    private void learn(List<int[]> options, int[] right) {
      BitSet set = new BitSet();
      IntStream.of(right.length > 0 ? right : new int[] {options.size() - 1}).forEach(set::set);
      lessons.add(new Lesson(options, set));
    }
  }

  private TrainFrames() {}

  public static void main(String[] args) throws IOException {
    if (args.length != 2) {
      throw new IllegalArgumentException("usage: TrainFrames POLNEAR-TRAIN.jsonl.gz OUT.bin.gz");
    }
    List<Story> stories = read(Path.of(args[0]));
    double threshold = threshold(stories);
    new AttributionModel(fit(stories), threshold).write(Files.newOutputStream(Path.of(args[1])));
  }

  private static List<Story> read(Path file) {
    List<Story> stories = new ArrayList<>();
    try (Table table = Table.open(file)) {
      for (Row row : table) {
        String text = row.text("text");
        JsonNode attributions = Json.parse(row.text("attributions"), "attributions");
        stories.add(new Story(new Tree(text, TextAnalyzer.english().analyze(text)), attributions));
      }
    }
    return stories;
  }

  /** AdaGrad on the log of the probability of the right options. */
  private static float[] fit(List<Story> stories) {
    List<Lesson> lessons = new ArrayList<>();
    stories.forEach(story -> lessons.addAll(story.lessons));
    AttributionModel model = new AttributionModel(new float[1 << Traits.BITS], 0);
    float[] weights = model.weights();
    float[] squares = new float[weights.length];
    Random random = new Random(SEED);
    for (int epoch = 0; epoch < EPOCHS; epoch++) {
      Collections.shuffle(lessons, random);
      for (Lesson lesson : lessons) {
        List<int[]> options = new ArrayList<>();
        int salt = random.nextInt();
        lesson.options.forEach(slots -> options.add(thinned(slots, salt)));
        double[] p = model.probabilities(options);
        double right = lesson.right.stream().mapToDouble(i -> p[i]).sum();
        for (int i = 0; i < p.length; i++) {
          double gradient = (lesson.right.get(i) ? p[i] / right : 0) - p[i];
          for (int slot : options.get(i)) {
            squares[slot] += (float) (gradient * gradient);
            weights[slot] += (float) (RATE * gradient / Math.sqrt(DAMPING + squares[slot]));
          }
        }
      }
    }
    for (int i = 0; i < weights.length; i++) {
      weights[i] *= (float) (1 - DROPOUT);
    }
    return weights;
  }

  /** Hides a share of the features, so that the model cannot lean on one rare word. */
  private static int[] thinned(int[] slots, int salt) {
    int[] kept = new int[slots.length];
    int size = 0;
    for (int slot : slots) {
      if (((slot + 1) * (salt | 1)) >>> 24 >= DROPOUT * 256) {
        kept[size++] = slot;
      }
    }
    return Arrays.copyOf(kept, size);
  }

  /** A frame on the held-out articles, and whether it is the first to find a gold attribution. */
  private record Outcome(double probability, boolean right) {}

  /** The threshold that gives the best F1 on the held-out articles. */
  private static double threshold(List<Story> stories) {
    List<Story> held = new ArrayList<>();
    List<Story> rest = new ArrayList<>();
    for (int i = 0; i < stories.size(); i++) {
      (i % HOLD_OUT_EVERY == 0 ? held : rest).add(stories.get(i));
    }
    AttributionModel model = new AttributionModel(fit(rest), THRESHOLDS[0]);
    List<Outcome> outcomes = new ArrayList<>();
    held.forEach(story -> outcomes.addAll(outcomes(story, model)));
    int total = held.stream().mapToInt(story -> story.gold.size()).sum();
    double best = 0;
    double chosen = 1;
    for (double threshold : THRESHOLDS) {
      List<Outcome> kept = outcomes.stream().filter(o -> o.probability >= threshold).toList();
      double f1 = 2.0 * kept.stream().filter(Outcome::right).count() / (kept.size() + total);
      System.out.printf(Locale.ROOT, "threshold %.2f: held-out F1 %.4f%n", threshold, f1);
      chosen = f1 > best ? threshold : chosen;
      best = Math.max(best, f1);
    }
    return chosen;
  }

  private static List<Outcome> outcomes(Story story, AttributionModel model) {
    List<Guess> frames = new ArrayList<>();
    List<Attribution> ruled =
        Guesses.shorten(new Endings(story.tree, story.quotations), story.ruled, model);
    CueChoices candidates = new CueChoices(story.tree, story.quotations, ruled);
    ruled.stream().filter(candidates::isSure).forEach(a -> frames.add(new Guess(a, 1)));
    frames.addAll(new Guesses(story.tree, story.quotations, candidates, model).all());
    Filters filters = new Filters(story.tree, story.quotations, ruled);
    frames.removeIf(guess -> !filters.of(guess.attribution()).isEmpty());
    Set<Gold> found = new HashSet<>();
    List<Outcome> outcomes = new ArrayList<>();
    for (Guess guess : frames) {
      Gold match =
          story.gold.stream().filter(g -> g.matches(guess.attribution())).findFirst().orElse(null);
      if (match == null || found.add(match)) {
        outcomes.add(new Outcome(guess.probability(), match != null));
      }
    }
    return outcomes;
  }
}
