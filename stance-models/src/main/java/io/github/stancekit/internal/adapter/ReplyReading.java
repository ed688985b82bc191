package io.github.stancekit.internal.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.stancekit.Distribution;
import io.github.stancekit.Document;
import io.github.stancekit.Polarity;
import io.github.stancekit.Prediction;
import io.github.stancekit.Query;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * How a model reads replies and answers. The names are stored in model files, and saved models read
 * the numbers and signs here, so a change to them needs a new value.
 */
public enum ReplyReading {
  /** Once, as they are, with the post that they answer. */
  WITH_PARENT,

  /**
   * A short reply, such as "Exactly.", is read with its parent. A longer one is also read alone,
   * and keeps any side that it then has; only a part of its lack of one follows the first reading.
   * A thumb or a "+1" is read as the words that it stands for.
   */
  BY_LENGTH;

  /** In UTF-8, so that it is about eight words in any script. */
  private static final int SHORT_BYTES = 45;

  private static final double FOLLOWING_SHARE = 0.5;

  private static final Pattern YES = onlySigns("[👍👏🙌👌💯✅✔☑❤♥]|\\+1(?!\\d)");
  private static final Pattern NO = onlySigns("[👎❌✖🚫⛔🙅]|[-−]1(?!\\d)");

  /** Matches one or more of the signs, among handles, skin tones, joiners and stops. */
  private static Pattern onlySigns(String signs) {
    String filler = "(?:@\\w++|[\\s.!\\x{1F3FB}-\\x{1F3FF}\\x{FE0F}\\x{200D}♀♂])*+";
    return Pattern.compile(filler + "(?:(?:" + signs + ")" + filler + ")++");
  }

  /** Answers the queries with one call of {@code read}. */
  List<Prediction> answer(List<Query> queries, Function<List<Query>, List<Prediction>> read) {
    if (this == WITH_PARENT) {
      return read.apply(queries);
    }
    List<Query> asked = new ArrayList<>();
    for (Query query : queries) {
      asked.add(inWords(query));
      if (isLongReply(query)) {
        asked.add(Query.of(query.document().withContext(""), query.target()));
      }
    }
    Iterator<Prediction> answers = read.apply(asked).iterator();
    List<Prediction> joined = new ArrayList<>();
    for (Query query : queries) {
      Prediction withParent = answers.next();
      joined.add(isLongReply(query) ? mixed(withParent, answers.next()) : withParent);
    }
    return joined;
  }

  private static Query inWords(Query query) {
    String text = query.document().fullText();
    boolean yes = YES.matcher(text).matches();
    if (!yes && !NO.matcher(text).matches()) {
      return query;
    }
    Document words =
        query
            .document()
            .context()
            .map(post -> Document.of(yes ? "Yes, I agree." : "No, I disagree.").withContext(post))
            .orElseGet(() -> Document.of(yes ? "Yes, I am for it." : "No, I am against it."));
    return Query.of(words, query.target());
  }

  private static boolean isLongReply(Query query) {
    return query.document().context().isPresent()
        && inWords(query).document().fullText().getBytes(UTF_8).length > SHORT_BYTES;
  }

  private static Prediction mixed(Prediction withParent, Prediction alone) {
    Distribution own = alone.distribution();
    double following = FOLLOWING_SHARE * own.probability(Polarity.NONE);
    double[] weights = own.toArray();
    for (int i = 0; i < weights.length; i++) {
      if (own.scheme().get(i).polarity() == Polarity.NONE) {
        weights[i] *= 1 - FOLLOWING_SHARE;
      }
      weights[i] += following * withParent.distribution().probability(i);
    }
    return alone.withDistribution(Distribution.of(own.scheme(), weights));
  }
}
