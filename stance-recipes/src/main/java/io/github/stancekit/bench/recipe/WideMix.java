package io.github.stancekit.bench.recipe;

import static java.util.stream.Collectors.groupingBy;

import io.github.stancekit.Claim;
import io.github.stancekit.Document;
import io.github.stancekit.StanceObject;
import io.github.stancekit.internal.english.LabelWord;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A mix that is mostly real rows, of many kinds. A share of 1 is about 10,000 of them. */
final class WideMix {
  /** The sets whose stated terms allow commercial use. */
  static final Set<String> OPEN =
      Set.of(
          "argkp",
          "check_covid",
          "circa",
          "counterfactual_nli",
          "explagraphs",
          "fever_symmetric",
          "fm2",
          "mams",
          "perspectrum",
          "scifact",
          "semeval_topics",
          "tsa_md",
          "twitter_yn",
          "ukp_convarg",
          "valueeval");

  /** Of text, target and parent together. Longer rows cost more than they teach. */
  private static final int MOST_CHARACTERS = 340;

  private final Mix mix;
  private final Rewording reword;
  private final boolean openOnly;

  WideMix(Mix mix, boolean openOnly) {
    this.mix = mix;
    this.openOnly = openOnly;
    reword = mix.reword;
  }

  /** Adds the English sets, and the rows written or composed for what they lack. */
  Mix english() {
    // An open mix has fewer sets of posts and arguments, so it takes more of each.
    int more = openOnly ? 2 : 1;
    List<MixRow> perspectrum = PublicSets.perspectrum("train");
    List<MixRow> valueEval = PublicSets.valueEval();
    List<MixRow> argKp = PublicSets.argKp("train");
    add("perspectrum", perspectrum, 600 * more, 0, reword::claim);
    add("valueeval", valueEval, 350 * more, 0, reword::claim);
    add("argkp", argKp, 300 * more, 0, reword::claim);
    add("tweeteval", PublicSets.tweets("train"), 1100, 0.22, reword::tweet);
    add("vast", PublicSets.vast("train"), 450, 0.2, reword::topic);
    add("climate_fever", PublicSets.climateFever(), 150, 0.33, reword::claim);
    add("scifact", PublicSets.sciFactSentences(), 150, 0.4, row -> row);
    addCommon("semeval_topics", 750 * more, 0.28);
    addCommon("newsmtsc", 400, 0.5);
    addCommon("mams", 300, 0.4);
    addCommon("tsa_md", 80, 0);
    addCommon("multi_target", 350, 0.22);
    addCommon("srq", 400, 0.3);
    addCommon("circa", 300, 0.06);
    addCommon("twitter_yn", 220, 0.12);
    addCommon("fever_symmetric", 120, 0);
    addCommon("sufficient_facts", 250, 0.33);
    addCommon("counterfactual_nli", 120, 0.4);
    addCommon("check_covid", 100, 0.33);
    addCommon("fm2", 60, 0);
    addCommon("explagraphs", 120, 0);
    addCommon("ukp_convarg", 150, 0);
    addCommon("mpchi", 300, 0.36);
    addWritten("posts", 350 * more);
    addWritten("sentences", 200 * more);
    addWritten("indirect", 450 * more);
    addWritten("news", 300 * more);
    addWritten("web", 450 * more);
    addWritten("replies", 120);
    compose(
        shorter(Stream.of(perspectrum, valueEval, argKp).flatMap(List::stream).toList(), 170),
        shorter(PublicSets.common("semeval_topics", "train"), 130));
    return mix;
  }

  /** Adds minimal pairs: bystanders, irony, a speaker's own action, and changed details. */
  WideMix pairs(int full) {
    addWritten("pairs", full);
    List<MixRow> made = new ArrayList<>();
    List<String> measures = WrittenRows.phrases("measures");
    for (int i = 0; i < mix.scaled(full / 6.0); i++) {
      List<String> parts = List.of(reword.pick(measures).split("\\|", -1));
      List<String> units = new ArrayList<>(parts.subList(1, parts.size()));
      Collections.shuffle(units, mix.random);
      int amount = (1 + mix.random.nextInt(30)) * reword.pick(List.of(1, 1, 5, 10));
      String said = parts.get(0).replace("{}", amount + " " + units.get(0));
      String changed =
          mix.random.nextInt(4) == 0
              ? amount * 10 + " " + units.get(0)
              : amount + " " + units.get(1);
      MixRow same = new MixRow(Document.of(said), Claim.of(said), LabelWord.FAVOR);
      made.add(same);
      made.add(same.about(Claim.of(parts.get(0).replace("{}", changed))).flipped());
    }
    mix.put("measures", made);
    return this;
  }

  /** Adds a further file of minimal pairs, so many times over whatever the mix's share. */
  WideMix twins(String name, double repeats) {
    List<MixRow> rows = WrittenRows.read(name, false);
    mix.put(name, mix.exactly(rows, (int) (repeats * rows.size())));
    return this;
  }

  /** Adds a replay of all that minimal pairs wear away, newspaper comments of any length too. */
  Mix withEveryReplay() {
    return pairs(700).wholeComments(1600).articles().replay().boundary().shortAnswers();
  }

  WideMix wholeComments(int full) {
    mix.add("whole_vast", PublicSets.vast("train"), full, 0.25, reword::topic);
    return this;
  }

  /** Adds bare answers to claims and questions. */
  WideMix answers() {
    List<MixRow> made = new ArrayList<>();
    addAnswers(shorter(PublicSets.valueEval(), 170), 80, made);
    addAnswers(PublicSets.common("circa", "train"), 30, made);
    mix.put("bare_answers", made);
    return this;
  }

  /** Adds real texts with model-labelled targets. No row is drawn twice. */
  WideMix relabelled(String name, int most) {
    List<MixRow> rows = Relabelled.read(name, set -> !openOnly || OPEN.contains(set));
    Collections.shuffle(rows, mix.random);
    mix.put("relabelled_" + name, rows.subList(0, Math.min(most, rows.size())));
    return this;
  }

  /** Adds the real sets in other languages, and a replay of the rows written in them. */
  Mix otherLanguages() {
    addCommon("nlpcc", 800, 0.22);
    addCommon("xling_fewshot", 850, 0.25);
    addCommon("poliinfo", 180, 0.25);
    addCommon("mawqif", 180, 0.15);
    addCommon("rusentne", 200, 0.33);
    addWritten("answers", 450);
    addWritten("languages", 400);
    add("tweeteval", PublicSets.tweets("train"), 200, 0.2, reword::tweet);
    add("perspectrum", PublicSets.perspectrum("train"), 250, 0, reword::claim);
    addCommon("semeval_topics", 150, 0.25);
    addCommon("circa", 100, 0.06);
    addWritten("web", 100);
    return mix;
  }

  /** Adds many bare answers, and a replay of the sets that hold the neutral boundary. */
  Mix shortAnswers() {
    List<MixRow> arguments = shorter(PublicSets.valueEval(), 170);
    List<MixRow> tweets = shorter(PublicSets.common("semeval_topics", "train"), 130);
    List<MixRow> made = new ArrayList<>();
    addAnswers(arguments, 110, made);
    addAnswers(PublicSets.vast("train"), 60, made);
    addAnswers(PublicSets.common("circa", "train"), 30, made);
    addReplies(tweets, made);
    mix.put("composed", made);
    add("tweeteval", PublicSets.tweets("train"), 300, 0.22, reword::tweet);
    add("perspectrum", PublicSets.perspectrum("train"), 150, 0, reword::claim);
    add("argkp", PublicSets.argKp("train"), 80, 0, reword::claim);
    add("climate_fever", PublicSets.climateFever(), 70, 0.33, reword::claim);
    add("vast", PublicSets.vast("train"), 50, 0.2, reword::topic);
    addWritten("web", 180);
    addWritten("news", 180);
    addWritten("indirect", 160);
    addWritten("sentences", 80);
    return mix;
  }

  /**
   * Adds small talk, and replies whose post is missing, which take no side on any topic. Bare
   * answers to the same topics do.
   */
  WideMix chatter(int full) {
    List<MixRow> topics =
        Stream.of("web", "posts", "twins")
            .flatMap(name -> WrittenRows.read(name, false).stream())
            .filter(row -> row.target().type() == StanceObject.Type.TOPIC)
            .toList();
    List<String> texts = WrittenRows.phrases("chatter");
    List<MixRow> made = new ArrayList<>();
    for (MixRow row : mix.draw(topics, full)) {
      made.add(new MixRow(Document.of(reword.pick(texts)), row.target(), LabelWord.NEUTRAL));
    }
    addAnswers(topics, full / 4, made);
    mix.put("chatter", made);
    return this;
  }

  /** Adds real texts under turned topics, and short ones under targets that they don't touch. */
  WideMix retargeted(int turned, int strays) {
    Retargeted make = new Retargeted(mix);
    List<MixRow> arguments = shorter(PublicSets.valueEval(), 220);
    List<MixRow> tweets = PublicSets.common("semeval_topics", "train");
    List<MixRow> rows = new ArrayList<>(make.turned(tweets, turned / 8));
    rows.addAll(make.turned(arguments.stream().map(reword::claim).toList(), turned / 8));
    for (String name : List.of("posts", "indirect")) {
      rows.addAll(make.turned(WrittenRows.read(name, false), turned / 8));
    }
    for (String name : List.of("english", "open")) {
      List<MixRow> real = Relabelled.read(name, set -> !openOnly || OPEN.contains(set));
      rows.addAll(make.turned(real.stream().filter(MixRow::hasSide).toList(), turned / 4));
    }
    if (!openOnly) {
      List<MixRow> political = new ArrayList<>(PublicSets.common("multi_target", "train"));
      PublicSets.tweets("train").forEach(row -> political.add(reword.tweet(row)));
      rows.addAll(make.turned(political, turned / 3));
      tweets = new ArrayList<>(PublicSets.common("srq", "train"));
      tweets.addAll(PublicSets.common("rumoureval", "train"));
    }
    mix.put("turned", rows);
    mix.put("strays", make.strays(tweets, arguments, strays));
    return this;
  }

  /** Adds single sentences of comments and editorials, for a teacher to label. */
  WideMix loneSentences(int full) {
    Retargeted make = new Retargeted(mix);
    List<MixRow> rows = new ArrayList<>(make.sentences(PublicSets.vast("train"), full));
    rows.addAll(make.sentences(PublicSets.arc("train"), full / 4));
    mix.put("lone_sentences", rows);
    return this;
  }

  /** Replays a few leads of articles, which are the only long rows. */
  WideMix articles() {
    mix.add("fnc1", PublicSets.fnc(false), 130, 0.46, row -> row);
    return this;
  }

  /** Replays the kinds of row that hold the neutral boundary on sentences and comments. */
  WideMix boundary() {
    mix.put("more_web", mix.draw(WrittenRows.read("web", false), 700));
    mix.put("more_news", mix.draw(WrittenRows.read("news", false), 700));
    mix.put("more_indirect", mix.draw(WrittenRows.read("indirect", false), 300));
    add("more_vast", PublicSets.vast("train"), 250, 0.2, reword::topic);
    add("valueeval", PublicSets.valueEval(), 250, 0, reword::claim);
    return this;
  }

  /** Replays what a model must keep beside the relabelled rows: debunks, science and tweets. */
  WideMix replay() {
    mix.put("articles", mix.draw(WrittenRows.read("articles", false), 220));
    add("scifact", PublicSets.sciFactSentences(), 200, 0.35, row -> row);
    add("more_tweets", PublicSets.tweets("train"), 800, 0.2, reword::tweet);
    addWritten("posts", 250);
    addWritten("replies", 100);
    return this;
  }

  /** Pairs real texts with other targets that share a word with them, for a teacher to label. */
  WideMix crossed(int full) {
    List<MixRow> made = new ArrayList<>();
    for (List<MixRow> set :
        List.of(PublicSets.valueEval(), PublicSets.common("semeval_topics", "train"))) {
      List<MixRow> rows = shorter(set, 220);
      List<StanceObject> targets = rows.stream().map(MixRow::target).distinct().toList();
      for (MixRow row : mix.draw(rows, full / 2.0)) {
        String text = row.document().text().replace("should", "");
        List<StanceObject> others =
            targets.stream()
                .filter(other -> !other.equals(row.target()))
                .filter(other -> PublicSets.sharedWords(other.text(), text) > 0)
                .toList();
        if (!others.isEmpty()) {
          made.add(row.about(reword.pick(others)).labelled(LabelWord.NEUTRAL));
        }
      }
    }
    mix.put("crossed", made);
    return this;
  }

  private static List<MixRow> shorter(List<MixRow> rows, int characters) {
    return rows.stream()
        .filter(
            row ->
                row.document().fullText().length()
                        + row.document().context().orElse("").length()
                        + row.target().text().length()
                    <= characters)
        .toList();
  }

  private void add(
      String set, List<MixRow> rows, int full, double sideless, UnaryOperator<MixRow> change) {
    if (!openOnly || OPEN.contains(set)) {
      // Few of VAST's comments are as short as the rest.
      int limit = set.equals("vast") ? MOST_CHARACTERS + 120 : MOST_CHARACTERS;
      mix.add(set, shorter(rows, limit), full, sideless, change);
    }
  }

  private void addCommon(String set, int full, double sideless) {
    add(set, PublicSets.common(set, "train"), full, sideless, row -> row);
  }

  private void addWritten(String name, int full) {
    mix.put(name, mix.draw(shorter(WrittenRows.read(name, false), MOST_CHARACTERS), full));
  }

  /** Makes rows of the kinds that no set has, out of arguments and tweets. */
  private void compose(List<MixRow> arguments, List<MixRow> tweets) {
    List<MixRow> made = new ArrayList<>();
    for (List<MixRow> rows : List.of(arguments, tweets)) {
      for (MixRow row : mix.draw(rows, 130)) {
        StanceObject other = reword.pick(rows).target();
        String said = row.target().text() + " " + row.document().text();
        if (!other.equals(row.target())
            && PublicSets.sharedWords(other.text().replace("should", ""), said) == 0) {
          made.add(row.about(other).labelled(LabelWord.UNRELATED));
        }
      }
      addReplies(rows, made);
    }
    addAnswers(arguments, 70, made);
    mix.put("composed", made);
  }

  /** Adds bare answers to the targets of these rows: so many each of yes, no and unsure. */
  private void addAnswers(List<MixRow> rows, int each, List<MixRow> made) {
    new TreeMap<>(
            Map.of("yes", LabelWord.FAVOR, "no", LabelWord.AGAINST, "unsure", LabelWord.NEUTRAL))
        .forEach(
            (kind, label) -> {
              List<String> answers = WrittenRows.phrases(kind);
              for (MixRow row : mix.draw(rows, each)) {
                made.add(
                    new MixRow(
                        Document.of(reword.pick(answers)), reword.claim(row).target(), label));
              }
            });
  }

  /**
   * A real text keeps its own label under any post on its target. A bare reply follows the post.
   */
  private void addReplies(List<MixRow> rows, List<MixRow> made) {
    Map<StanceObject, List<MixRow>> byTarget = rows.stream().collect(groupingBy(MixRow::target));
    List<String> agree = WrittenRows.phrases("agree");
    List<String> disagree = WrittenRows.phrases("disagree");
    List<String> ask = WrittenRows.phrases("ask");
    for (MixRow post : mix.draw(rows.stream().filter(MixRow::hasSide).toList(), 170)) {
      String parent = post.document().text();
      MixRow own = reword.pick(byTarget.getOrDefault(post.target(), List.of()));
      MixRow aside = reword.pick(onOtherTargets(rows, post));
      made.add(
          reword.claim(
              switch (mix.random.nextInt(8)) {
                case 0, 1 -> Mix.reply(post, reword.pick(agree), parent);
                case 2, 3 -> Mix.reply(post, reword.pick(disagree), parent).flipped();
                case 4 -> Mix.reply(post, reword.pick(ask), parent).labelled(LabelWord.COMMENT);
                case 5 ->
                    Mix.reply(post, aside.document().text(), parent).labelled(LabelWord.NEUTRAL);
                default -> Mix.reply(own, own.document().text(), parent);
              }));
    }
  }

  private static List<MixRow> onOtherTargets(List<MixRow> rows, MixRow post) {
    return rows.stream().filter(row -> !row.target().equals(post.target())).toList();
  }
}
