package io.github.stancekit.bench.recipe;

import io.github.stancekit.Claim;
import io.github.stancekit.Document;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import io.github.stancekit.internal.english.LabelWord;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Puts a row's target in another of the forms that users give: a question, a topic, or the opposite
 * claim. A model that sees only one form learns a target's usual side in place of reading it.
 */
final class Rewording {
  private static final Pattern MOTION =
      Pattern.compile(
          "We should (?:(ban|abolish|end|prohibit|cancel|oppose|abandon|stop|limit)"
              + "|legalize|adopt|subsidize|introduce|encourage) (.{3,50}?)\\.?");
  private static final Pattern STATEMENT =
      Pattern.compile("((?:\\S+ ){0,5}?\\S+) (should|is|are|must|can|will) (?!not |no )(.+?)\\.?");
  private static final Pattern CLAUSES =
      Pattern.compile("[,;:?]|\\b(that|who|which|if|and|but|not|no|only)\\b");

  /** Other ways to name TweetEval's targets, and their opposites after a minus sign. */
  private static final Map<String, List<String>> TWEET_TARGETS =
      Map.of(
          "Hillary Clinton",
          List.of(
              "Clinton",
              "Hillary Clinton should be president.",
              "-Hillary Clinton is unfit for office."),
          "Legalization of Abortion",
          List.of(
              "abortion rights",
              "-banning abortion",
              "-the pro-life movement",
              "Should abortion be legal?"),
          "Atheism",
          List.of("-religion", "-faith in God", "-God exists.", "atheism"),
          "Climate Change is a Real Concern",
          List.of(
              "climate action",
              "-Climate change is a hoax.",
              "-Worry about the climate is overblown."));

  private final Random random;

  Rewording(Random random) {
    this.random = random;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Leaves about half of the claims as they are. */
  MixRow claim(MixRow row) {
    String claim = row.target().text();
    double draw = random.nextDouble();
    Matcher motion = MOTION.matcher(claim);
    if (draw < 0.3 && motion.matches()) {
      MixRow topic = row.about(Topic.of(motion.group(2)));
      return motion.group(1) == null ? topic : topic.flipped();
    }
    Matcher statement = STATEMENT.matcher(claim);
    if (draw > 0.7 && statement.matches() && !CLAUSES.matcher(claim).find()) {
      String subject = statement.group(1);
      String verb = statement.group(2);
      String rest = statement.group(3);
      return draw > 0.88
          ? row.about(Claim.of(subject + " " + verb + " not " + rest + ".")).flipped()
          : row.about(Claim.of(capital(verb) + " " + small(subject) + " " + rest + "?"));
    }
    if (draw > 0.66 && draw <= 0.7 && row.target() instanceof Claim && !claim.contains("?")) {
      String opening =
          pick(List.of("Is it true that ", "Do you agree that ", "Do you think that "));
      return row.about(Claim.of(opening + small(claim).replaceFirst("\\.$", "") + "?"));
    }
    return row;
  }

  /** Asks of some topics as a question. */
  MixRow topic(MixRow row) {
    if (random.nextDouble() > 0.08) {
      return row;
    }
    String topic = row.target().text();
    return random.nextInt(3) == 0
        ? row.about(Claim.of("Are you against " + topic + "?")).flipped()
        : row.about(
            Claim.of(pick(List.of("Do you support ", "Are you in favor of ")) + topic + "?"));
  }

  MixRow tweet(MixRow row) {
    if (random.nextInt(3) > 0) {
      return row;
    }
    String other = pick(TWEET_TARGETS.getOrDefault(row.target().text(), List.of()));
    MixRow reworded =
        row.saying(Document.of(row.document().text().replace(" #SemST", "")))
            .about(StanceObject.guess(other.replaceFirst("^-", "")));
    return other.startsWith("-") ? reworded.flipped() : reworded;
  }

  /** Turns a motion into a question of "this or that", to which no text says yes or no. */
  List<MixRow> alternatives(MixRow row, List<String> templates) {
    Matcher motion = MOTION.matcher(row.target().text());
    return motion.matches()
        ? List.of(
            row.about(Claim.of(pick(templates).replace("{}", motion.group(2))))
                .labelled(LabelWord.COMMENT))
        : List.of();
  }

  private static String capital(String text) {
    return Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  /** Leaves an abbreviation alone. */
  static String small(String text) {
    return text.length() > 1 && Character.isUpperCase(text.charAt(1))
        ? text
        : Character.toLowerCase(text.charAt(0)) + text.substring(1);
  }
}
