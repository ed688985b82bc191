package io.github.stancekit.llm;

import com.google.common.primitives.Ints;
import dev.langchain4j.model.openai.LogProb;
import io.github.stancekit.Label;
import io.github.stancekit.LabelScheme;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Reads a probability for each label from the likeliest tokens at the place where a reply's label
 * starts. Each token counts for the label that it begins to spell. Where labels begin alike, the
 * token that the model took is shared out by the tokens after it, and any other evenly.
 */
final class LabelProbabilities {
  /** The most alternatives that OpenAI's specification lets a request ask for. */
  static final int ALTERNATIVES = 20;

  private static final Pattern CLOSED = Pattern.compile("[\\p{L}\\p{N}][^\\p{L}\\p{N}]*[\"\\n}]");

  private final List<String> keys;
  private final int answer;
  private final List<LogProb> tokens;

  private LabelProbabilities(LabelScheme scheme, Label answer, List<LogProb> tokens) {
    keys = scheme.labels().stream().map(label -> LabelSpelling.key(label.name())).toList();
    this.answer = scheme.indexOf(answer);
    this.tokens = tokens;
  }

  /** Returns weights in the scheme's order, or nothing if the tokens say no more than the label. */
  static Optional<double[]> of(
      LabelScheme scheme, Label answer, FinalAnswer place, List<LogProb> tokens) {
    StringBuilder reply = new StringBuilder();
    tokens.forEach(token -> reply.append(text(token)));
    int start = place.startIn(reply.toString());
    int first = 0;
    int offset = 0;
    while (first < tokens.size() && offset + text(tokens.get(first)).length() <= start) {
      offset += text(tokens.get(first++)).length();
    }
    if (start < 0 || first == tokens.size() || !hasTop(tokens.get(first))) {
      return Optional.empty();
    }
    // The token may begin before the label does, as in `:"fav`, and so must its alternatives.
    String lead = LabelSpelling.key(reply.substring(offset, start));
    LabelProbabilities reader = new LabelProbabilities(scheme, answer, tokens);
    double[] weights = reader.weigh(first, "", lead);
    // Tokens that spell another label are a draft's, from a server that sent only the thinking's.
    if (!(weights[reader.answer] > 0)
        || !Ints.contains(reader.begunBy(text(tokens.get(first)), lead), reader.answer)) {
      return Optional.empty();
    }
    // A label that missed a full list is unlikely but not impossible, which matters to calibration.
    List<LogProb> listed = alternatives(tokens.get(first));
    if (listed.size() >= ALTERNATIVES) {
      double least = listed.stream().mapToDouble(LabelProbabilities::chance).min().orElse(0);
      Arrays.setAll(weights, i -> weights[i] > 0 ? weights[i] : least / 2);
    }
    return Optional.of(weights);
  }

  private double[] weigh(int position, String before, String lead) {
    double[] weights = new double[keys.size()];
    LogProb taken = tokens.get(position);
    for (LogProb token : alternatives(taken)) {
      String spelt = before + text(token);
      int[] labels = begunBy(spelt, lead);
      double[] shares = new double[keys.size()];
      if (labels.length > 1 && text(token).equals(text(taken))) {
        if (position + 1 < tokens.size()) {
          shares = weigh(position + 1, spelt, lead);
        }
        if (!(shares[answer] > 0)) {
          shares[answer] = 1;
        }
      } else if (LabelSpelling.key(spelt).length() > lead.length()) {
        for (int label : labels) {
          shares[label] = 1;
        }
      }
      double sum = Arrays.stream(shares).sum();
      for (int i = 0; sum > 0 && i < weights.length; i++) {
        weights[i] += chance(token) * shares[i] / sum;
      }
    }
    return weights;
  }

  private int[] begunBy(String spelt, String lead) {
    Matcher end = CLOSED.matcher(spelt);
    boolean whole = lead.isEmpty() && end.find();
    String key = LabelSpelling.key(whole ? spelt.substring(0, end.end()) : spelt);
    return IntStream.range(0, keys.size())
        .filter(i -> whole ? keys.get(i).equals(key) : (lead + keys.get(i)).startsWith(key))
        .toArray();
  }

  private static boolean hasTop(LogProb token) {
    return token.topLogprobs() != null && !token.topLogprobs().isEmpty();
  }

  /** A schema can force a token that is not among the likeliest. */
  private static List<LogProb> alternatives(LogProb taken) {
    List<LogProb> all = new ArrayList<>(hasTop(taken) ? taken.topLogprobs() : List.of());
    if (all.stream().noneMatch(token -> text(token).equals(text(taken)))) {
      all.add(taken);
    }
    return all;
  }

  private static String text(LogProb token) {
    return Objects.requireNonNullElse(token.token(), "");
  }

  private static double chance(LogProb token) {
    return token.logprob() == null ? 0 : Math.exp(Math.min(0, token.logprob()));
  }
}
