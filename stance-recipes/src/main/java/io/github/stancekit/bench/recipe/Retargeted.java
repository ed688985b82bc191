package io.github.stancekit.bench.recipe;

import io.github.stancekit.Document;
import io.github.stancekit.Span;
import io.github.stancekit.StanceObject;
import io.github.stancekit.Topic;
import io.github.stancekit.internal.english.LabelWord;
import io.github.stancekit.internal.passages.Sentences;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Makes rows of real texts and targets that no set pairs them with. */
final class Retargeted {
  /** A topic that is already an action or a negation, which a further one would garble. */
  private static final Pattern ACTION =
      Pattern.compile("(?i)^\\w+ing\\b|\\b(ban|bans|no|not|anti|against|is|are)\\b");

  private static final Pattern ANSWER =
      Pattern.compile(
          "(?i)\\b(yes|yeah|yep|no|nope|agree|disagree|true|false|right|wrong|fake|lies?|lying)\\b");

  private final Mix mix;

  Retargeted(Mix mix) {
    this.mix = mix;
  }

  /**
   * Turns topics into measures against them, such as "a ban on it", and a third into measures for
   * them. A model that has only seen angry texts oppose their target answers by the tone.
   */
  List<MixRow> turned(List<MixRow> rows, int full) {
    List<String> against = WrittenRows.phrases("against_thing");
    List<String> againstName = WrittenRows.phrases("against_name");
    List<String> favor = WrittenRows.phrases("for_thing");
    List<String> favorName = WrittenRows.phrases("for_name");
    List<MixRow> made = new ArrayList<>();
    for (MixRow row : mix.draw(rows.stream().filter(Retargeted::hasPlainTopic).toList(), full)) {
      String topic = row.target().text();
      boolean name = topic.matches("(the )?(\\p{Lu}\\S* ?)+");
      boolean opposite = mix.random.nextInt(3) > 0;
      List<String> forms = opposite ? (name ? againstName : against) : (name ? favorName : favor);
      MixRow turned = row.about(Topic.of(mix.reword.pick(forms).replace("{}", topic)));
      made.add(opposite ? turned.flipped() : turned);
    }
    return made;
  }

  private static boolean hasPlainTopic(MixRow row) {
    return row.target().type() == StanceObject.Type.TOPIC
        && !ACTION.matcher(row.target().text()).find();
  }

  /** Pairs one sentence of each text with the whole text's target, for a teacher to label. */
  List<MixRow> sentences(List<MixRow> rows, int full) {
    List<MixRow> made = new ArrayList<>();
    for (MixRow row : mix.draw(rows.stream().filter(MixRow::hasSide).toList(), full)) {
      List<String> sentences =
          Sentences.of(row.document().text()).stream()
              .map(Span::text)
              .filter(sentence -> sentence.length() > 40 && sentence.length() < 240)
              .toList();
      List<String> naming =
          sentences.stream()
              .filter(sentence -> PublicSets.sharedWords(sentence, row.target().text()) > 0)
              .toList();
      List<String> choices = naming.isEmpty() || mix.random.nextInt(4) == 0 ? sentences : naming;
      if (!choices.isEmpty()) {
        made.add(row.saying(Document.of(mix.reword.pick(choices))).labelled(LabelWord.NEUTRAL));
      }
    }
    return made;
  }

  /** Pairs short posts that are no bare answer with the targets of other rows, as unrelated. */
  List<MixRow> strays(List<MixRow> posts, List<MixRow> others, int full) {
    List<String> texts =
        posts.stream()
            .map(row -> row.document().text())
            .filter(text -> text.length() > 20 && text.length() < 110)
            .filter(text -> !ANSWER.matcher(text).find())
            .toList();
    List<MixRow> made = new ArrayList<>();
    for (MixRow row : mix.draw(others, full)) {
      String text = mix.reword.pick(texts);
      StanceObject target = mix.reword.claim(row).target();
      if (PublicSets.sharedWords(text, target.text()) == 0) {
        made.add(new MixRow(Document.of(text), target, LabelWord.UNRELATED));
      }
    }
    return made;
  }
}
