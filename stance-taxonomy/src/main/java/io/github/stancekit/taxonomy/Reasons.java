package io.github.stancekit.taxonomy;

import io.github.stancekit.Polarity;
import io.github.stancekit.Topic;
import io.github.stancekit.internal.english.Terms;
import io.github.stancekit.internal.frames.Boilerplate;
import io.github.stancekit.internal.frames.Sameness;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Picks the statements that stand for a debate's recurring reasons, and sorts the rest to them. */
final class Reasons {
  /** Two statements more likely than this to give one reason are near copies. */
  private static final double NEAR_COPY = 0.75;

  /** A statement belongs to the nearest frame if it is at least this likely to give its reason. */
  private static final double MEMBER = 0.6;

  /** How typical a statement is, is judged on this share of its side: those nearest to it. */
  private static final double NEAREST_SHARE = 0.1;

  /** Each word past the first few lowers a statement's merit by this share. */
  private static final double WORD_COST = 0.015;

  private static final int FREE_WORDS = 8;

  /** A passage that takes a side. */
  @SuppressWarnings("ArrayRecordComponent") // No two statements have the same text.
  record Statement(String text, Polarity side, float[] vector) {}

  /** A reason, with every statement that gives it: its own first, and then the nearest. */
  record Reason(List<Statement> members) {
    Statement statement() {
      return members.get(0);
    }
  }

  private final List<Statement> statements = new ArrayList<>();
  private final float[][] same;

  private Reasons(List<Statement> given, Set<String> topic) {
    same = new float[given.size()][given.size()];
    for (Polarity side : List.of(Polarity.FAVOR, Polarity.AGAINST)) {
      List<Statement> own = given.stream().filter(each -> each.side == side).toList();
      Sameness sameness =
          new Sameness(
              own.stream().map(Statement::text).toList(),
              own.stream().map(Statement::vector).toList(),
              topic);
      int first = statements.size();
      for (int i = 0; i < own.size(); i++) {
        for (int j = 0; j <= i; j++) {
          same[first + i][first + j] = (float) sameness.of(i, j);
          same[first + j][first + i] = same[first + i][first + j];
        }
      }
      statements.addAll(own);
    }
  }

  /** Returns the stems of the topic, and of the phrases in which both sides put it. */
  static Set<String> topicStems(Topic topic, List<Statement> statements) {
    Function<Polarity, List<String>> texts =
        side -> statements.stream().filter(s -> s.side == side).map(Statement::text).toList();
    Set<String> stems = Terms.stems(topic.text());
    stems.addAll(Boilerplate.stems(texts.apply(Polarity.FAVOR), texts.apply(Polarity.AGAINST)));
    return stems;
  }

  /** Finds at most {@code most} reasons, each of which two statements or more give. */
  static List<Reason> among(List<Statement> statements, Set<String> topic, int most) {
    return new Reasons(statements, topic).pick(most);
  }

  /** Takes, again and again, the most typical statement that is least like those already taken. */
  private List<Reason> pick(int most) {
    double[] merit = new double[statements.size()];
    Arrays.setAll(merit, i -> merit(i));
    List<Integer> chosen = new ArrayList<>();
    while (chosen.size() < most) {
      int next =
          IntStream.range(0, merit.length)
              .filter(i -> merit[i] > 0)
              .boxed()
              .max(Comparator.comparingDouble(i -> merit[i]))
              .orElse(-1);
      if (next < 0) {
        break;
      }
      chosen.add(next);
      if (members(chosen).stream().anyMatch(group -> group.size() < 2)) {
        chosen.remove(chosen.size() - 1);
        merit[next] = 0;
      } else {
        Arrays.setAll(merit, i -> same[next][i] > NEAR_COPY ? 0 : merit[i] * (1 - same[next][i]));
      }
    }
    return members(chosen).stream()
        .map(group -> new Reason(group.stream().map(statements::get).toList()))
        .toList();
  }

  private double merit(int i) {
    List<String> words = Terms.words(statements.get(i).text);
    double[] others =
        IntStream.range(0, same.length)
            .filter(j -> j != i && same[i][j] > 0)
            .mapToDouble(j -> -same[i][j])
            .sorted()
            .toArray();
    double typical =
        Arrays.stream(others)
            .limit(Math.max(2, Math.round(NEAREST_SHARE * others.length)))
            .average()
            .orElse(0);
    return typical * typical * Math.exp(-WORD_COST * Math.max(0, words.size() - FREE_WORDS));
  }

  private List<List<Integer>> members(List<Integer> chosen) {
    List<List<Integer>> groups = new ArrayList<>();
    chosen.forEach(frame -> groups.add(new ArrayList<>()));
    for (int i = 0; i < same.length && !chosen.isEmpty(); i++) {
      int nearest = 0;
      for (int k = 1; k < chosen.size(); k++) {
        nearest = same[chosen.get(k)][i] > same[chosen.get(nearest)][i] ? k : nearest;
      }
      if (same[chosen.get(nearest)][i] >= MEMBER) {
        groups.get(nearest).add(i);
      }
    }
    for (int k = 0; k < groups.size(); k++) {
      float[] toFrame = same[chosen.get(k)];
      groups.get(k).sort(Comparator.comparingDouble(i -> -toFrame[i]));
    }
    return groups;
  }
}
