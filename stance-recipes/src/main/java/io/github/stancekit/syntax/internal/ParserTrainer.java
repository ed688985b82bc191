package io.github.stancekit.syntax.internal;

import static io.github.stancekit.syntax.internal.HashedWords.NONE;
import static io.github.stancekit.syntax.internal.HashedWords.PAD;
import static io.github.stancekit.syntax.internal.ParserState.LEFT;
import static io.github.stancekit.syntax.internal.ParserState.RIGHT;
import static io.github.stancekit.syntax.internal.ParserState.SHIFT;

import io.github.stancekit.syntax.internal.ParserModel.Parse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Trains a {@link ParserModel} on a treebank. The same treebank gives the same weights. */
final class ParserTrainer {
  private static final int FOLDS = 5;
  private static final int TAGGER_EPOCHS = 8;
  private static final int LABELER_EPOCHS = 8;
  private static final int BEAM = 8;
  private static final int RARE_TAG = 15;
  private static final float MARGIN = 25;
  private static final float ARC_MARGIN = 60;

  private final SplittableRandom random = new SplittableRandom(1);
  private final Random order = new Random(1);
  private final List<Example> examples = new ArrayList<>();
  private final List<String> tags;
  private final List<String> relations;

  /** A treebank sentence. */
  record Gold(List<String> forms, Parse parse) {
    String tag(int i) {
      return parse.universalTags().get(i) + "/" + parse.tags().get(i);
    }
  }

  private final class Example {
    final HashedWords words;
    final int[] tag;
    final int[] head;
    final int[] relation;
    final int[] projected;
    final int[] moves;

    Example(Gold gold) {
      words = new HashedWords(gold.forms());
      tag = new int[words.word.length];
      head = new int[tag.length];
      relation = new int[tag.length];
      for (int i = 0; i < words.size; i++) {
        int parent = gold.parse().heads().get(i);
        tag[i + PAD] = tags.indexOf(gold.tag(i));
        head[i + PAD] = parent < 0 ? NONE : parent + PAD;
        relation[i + PAD] = relations.indexOf(gold.parse().relations().get(i));
      }
      projected = projective(head, words);
      moves = oracle(words, projected);
    }
  }

  ParserTrainer(List<Gold> treebank) {
    Map<String, Integer> counts = new TreeMap<>();
    for (Gold gold : treebank) {
      for (int i = 0; i < gold.forms().size(); i++) {
        counts.merge(gold.tag(i), 1, Integer::sum);
      }
    }
    tags = counts.keySet().stream().filter(tag -> counts.getOrDefault(tag, 0) >= RARE_TAG).toList();
    relations =
        treebank.stream()
            .flatMap(gold -> gold.parse().relations().stream())
            .filter(relation -> !relation.equals("root"))
            .distinct()
            .sorted()
            .toList();
    treebank.forEach(gold -> examples.add(new Example(gold)));
  }

  ParserModel train(int epochs) {
    // The parser must learn from tags as wrong as those it will be given, so each part of the
    // treebank is tagged by a model that has not seen it.
    for (int fold = 0; fold < FOLDS; fold++) {
      int from = examples.size() * fold / FOLDS;
      int to = examples.size() * (fold + 1) / FOLDS;
      List<Example> rest = new ArrayList<>(examples);
      rest.subList(from, to).clear();
      Tagger tagger = tagger(rest, TAGGER_EPOCHS / 2);
      examples.subList(from, to).forEach(example -> tagger.tag(example.words));
    }
    return new ParserModel(tagger(examples, TAGGER_EPOCHS), transitions(epochs), relations, arcs());
  }

  private List<Example> shuffled(List<Example> data, int epochs) {
    List<Example> all = new ArrayList<>();
    for (int epoch = 0; epoch < epochs; epoch++) {
      List<Example> copy = new ArrayList<>(data);
      Collections.shuffle(copy, order);
      all.addAll(copy);
    }
    return all;
  }

  private Tagger tagger(List<Example> data, int epochs) {
    return new Tagger(tags, taggerPass(data, epochs, 1), taggerPass(data, epochs, -1));
  }

  private PackedWeights taggerPass(List<Example> data, int epochs, int direction) {
    Perceptron model = new Perceptron(21, 0.2, random);
    HashedFeatures features = new HashedFeatures();
    float[] scores = new float[tags.size()];
    for (Example example : shuffled(data, epochs)) {
      HashedWords words = example.words;
      int[] history = new int[example.tag.length];
      for (int i = direction > 0 ? PAD : words.end() - 1;
          i >= PAD && i < words.end();
          i += direction) {
        if (example.tag[i] >= 0) {
          Tagger.describe(words, i, history[i - direction], history[i - 2 * direction], features);
          history[i] = model.learn(features, example.tag[i], scores, MARGIN) + 1;
        }
      }
    }
    return model.average(0.5f);
  }

  private PackedWeights arcs() {
    Perceptron model = new Perceptron(21, 0.2, random);
    HashedFeatures features = new HashedFeatures();
    float[] scores = new float[relations.size()];
    for (Example example : shuffled(examples, LABELER_EPOCHS)) {
      ArcLabeler labeler = new ArcLabeler(example.words, example.head);
      int[] history = new int[example.head.length];
      for (int i = PAD; i < example.words.end(); i++) {
        if (example.relation[i] >= 0) {
          labeler.describe(i, history, features);
          history[i] = model.learn(features, example.relation[i], scores, MARGIN) + 1;
        }
      }
    }
    return model.average(0.5f);
  }

  private PackedWeights transitions(int epochs) {
    Perceptron model = new Perceptron(23, 0.35, random);
    for (Example example : shuffled(examples, epochs)) {
      model.nextExample();
      learnTransitions(model, example);
    }
    return model.average(1);
  }

  /** Updates at the step where the gold sequence trails most (Huang, Fayong and Guo 2012). */
  private static void learnTransitions(Perceptron model, Example example) {
    HashedWords words = example.words;
    Beam beam = new Beam(words, model, BEAM, Float.POSITIVE_INFINITY);
    HashedFeatures features = new HashedFeatures();
    float[] scores = new float[ParserState.ACTIONS];
    ParserState gold = beam.best();
    ParserState right = gold;
    ParserState wrong = gold;
    float worst = -1;
    for (int move : example.moves) {
      gold.describe(words, features);
      model.score(features, scores);
      gold = gold.apply(move, gold.score + scores[move], words);
      // Wrong arcs get a head start, so the gold tree must win by a margin that grows with them.
      beam.advance(
          (state, rivals) -> {
            rivals[LEFT] += example.projected[state.second()] == state.top() ? 0 : ARC_MARGIN;
            rivals[RIGHT] += example.projected[state.top()] == state.second() ? 0 : ARC_MARGIN;
          });
      if (beam.best().score - gold.score >= worst) {
        worst = beam.best().score - gold.score;
        right = gold;
        wrong = beam.best();
      }
    }
    List<ParserState> rights = history(right);
    List<ParserState> wrongs = history(wrong);
    int step = 0;
    while (step < rights.size() && rights.get(step).action == wrongs.get(step).action) {
      step++;
    }
    for (; step < rights.size(); step++) {
      rights.get(step).before().describe(words, features);
      model.update(features, rights.get(step).action, 1);
      wrongs.get(step).before().describe(words, features);
      model.update(features, wrongs.get(step).action, -1);
    }
  }

  private static List<ParserState> history(ParserState last) {
    List<ParserState> states = new ArrayList<>();
    for (ParserState state = last; state.previous != null; state = state.previous) {
      states.add(state);
    }
    Collections.reverse(states);
    return states;
  }

  private static int[] oracle(HashedWords words, int[] heads) {
    int[] missing = new int[heads.length];
    IntStream.range(PAD, words.end()).forEach(i -> missing[heads[i]]++);
    int[] moves = new int[2 * words.size - 1];
    ParserState state = new ParserState();
    for (int step = 0; step < moves.length; step++) {
      int top = state.top();
      int second = state.second();
      if (second != NONE && heads[second] == top) {
        moves[step] = LEFT;
        missing[top]--;
      } else if (second != NONE && heads[top] == second && missing[top] == 0) {
        moves[step] = RIGHT;
        missing[second]--;
      } else {
        moves[step] = SHIFT;
      }
      state = state.apply(moves[step], 0, words);
    }
    return moves;
  }

  /** Lifts crossing arcs to the grandparent until none is left (Nivre and Nilsson 2005). */
  private static int[] projective(int[] gold, HashedWords words) {
    int[] heads = gold.clone();
    for (boolean lifted = true; lifted; ) {
      lifted = false;
      for (int d = PAD; d < words.end(); d++) {
        int h = heads[d];
        if (h != NONE
            && IntStream.range(Math.min(d, h) + 1, Math.max(d, h))
                .anyMatch(k -> !dominates(heads, h, k))) {
          heads[d] = heads[h];
          lifted = true;
        }
      }
    }
    return heads;
  }

  private static boolean dominates(int[] heads, int ancestor, int word) {
    int at = word;
    while (at != NONE && at != ancestor) {
      at = heads[at];
    }
    return at == ancestor;
  }
}
