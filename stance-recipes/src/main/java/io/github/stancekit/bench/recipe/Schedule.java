package io.github.stancekit.bench.recipe;

import io.github.stancekit.internal.adapter.ShippedAdapter;
import java.util.List;

/** What a shipped model is trained on, round by round. */
record Schedule(ShippedAdapter model) {
  /** The default's last round on long comments and articles, which the later ones wear away. */
  static final int ANCHOR = 2;

  private static final int ALL = Integer.MAX_VALUE;

  Round.Shape shape() {
    String base = model.base().repository();
    return switch (model) {
      case SMALL -> new Round.Shape(base, 32, 0);
      case LARGE -> new Round.Shape(base, 16, 12);
      case DEFAULT, MULTILINGUAL -> new Round.Shape(base, 16, 3);
    };
  }

  List<Round> rounds() {
    return switch (model) {
      case SMALL ->
          List.of(
              new Round(1, 1.1, 1e-3, 24),
              new Round(2, 0.3, 5e-4, 24),
              new Round(3, 0.45, 7e-4, 24),
              new Round(4, 0.35, 6e-4, 24),
              new Round(5, 1, 7e-4, 32));
      case LARGE ->
          List.of(
              new Round(1, 0.32, 3e-4, 16),
              new Round(2, 0.13, 2e-4, 16),
              new Round(3, 0.8, 3e-4, 24));
      case MULTILINGUAL ->
          List.of(
              new Round(1, 0.3, 5e-4, 32),
              new Round(2, 0.12, 4e-4, 32),
              new Round(3, 0.25, 3e-4, 32),
              new Round(4, 0.6, 3e-4, 16));
      case DEFAULT ->
          List.of(
              new Round(1, 0.6, 5e-4, 32),
              new Round(2, 0.15, 3e-4, 32),
              new Round(3, 0.55, 2.5e-4, 24),
              new Round(4, 0.9, 2.5e-4, 24),
              new Round(5, 0.9, 3.5e-4, 24),
              new Round(6, 0.55, 2e-4, 24),
              new Round(7, 0.22, 1.5e-4, 24),
              new Round(8, 0.25, 2e-4, 24),
              new Round(9, 0.12, 1.2e-4, 24),
              new Round(10, 0.8, 3e-4, 32));
    };
  }

  /** The rounds that the large model has had when it teaches this one, or 0 if it doesn't. */
  int teacherRounds(Round round) {
    return isOfDefault(round, 3, 6) ? 1 : isOfDefault(round, 10) ? 2 : 0;
  }

  /** Whether this round starts halfway between the one before and {@link #ANCHOR}. */
  boolean turnsBack(Round round) {
    return isOfDefault(round, 6, 8);
  }

  /** Whether this round ends halfway between where it started and where it got to. */
  boolean keepsHalf(Round round) {
    return model == ShippedAdapter.SMALL
        || isOfDefault(round, 3)
        || (model == ShippedAdapter.LARGE && round.number() == 3);
  }

  private boolean isOfDefault(Round round, Integer... numbers) {
    return model == ShippedAdapter.DEFAULT && List.of(numbers).contains(round.number());
  }

  Mix mix(Round round) {
    int number = round.number();
    Mix mix = new Mix(number, round.share());
    WideMix wide = new WideMix(mix, model == ShippedAdapter.SMALL);
    return switch (model) {
      case SMALL ->
          switch (number) {
            case 1 -> wide.english();
            case 2 -> wide.pairs(2500).english();
            case 3 -> wide.relabelled("open", ALL).relabelled("english", ALL).pairs(1400).english();
            case 4 ->
                wide.twins("twins", 2)
                    .twins("denials", 2)
                    .twins("irony", 2)
                    .chatter(1600)
                    .relabelled("open", 1200)
                    .pairs(1400)
                    .english();
            default ->
                wide.relabelled("open", ALL)
                    .relabelled("english", ALL)
                    .retargeted(5000, 500)
                    .twins("twins", 2)
                    .twins("denials", 2)
                    .twins("irony", 2)
                    .chatter(500)
                    .pairs(900)
                    .answers()
                    .english();
          };
      case LARGE ->
          switch (number) {
            case 1 -> wide.pairs(700).english();
            case 2 ->
                wide.relabelled("english", 300)
                    .twins("twins", 0.5)
                    .pairs(400)
                    .replay()
                    .boundary()
                    .english();
            default ->
                wide.relabelled("english", 1200)
                    .relabelled("open", 400)
                    .twins("twins", 0.6)
                    .twins("denials", 0.7)
                    .twins("irony", 1)
                    .chatter(250)
                    .pairs(300)
                    .articles()
                    .replay()
                    .boundary()
                    .english();
          };
      case MULTILINGUAL -> number < 4 ? mix.first(number, true) : wide.otherLanguages();
      case DEFAULT ->
          switch (number) {
            case 1, 2 -> mix.first(number, false);
            case 3 -> wide.pairs(1100).crossed(500).articles().english();
            case 4 -> wide.pairs(650).shortAnswers();
            case 5 -> wide.relabelled("english", ALL).pairs(400).articles().replay().shortAnswers();
            case 6 ->
                wide.relabelled("open", 1700)
                    .relabelled("english", 2100)
                    .pairs(400)
                    .articles()
                    .replay()
                    .boundary()
                    .shortAnswers();
            case 7 -> wide.twins("twins", 1.7).pairs(700).replay().boundary().shortAnswers();
            case 8 ->
                wide.twins("twins", 1).twins("denials", 2).twins("irony", 2).withEveryReplay();
            case 9 ->
                wide.twins("twins", 0.3)
                    .twins("denials", 0.4)
                    .twins("irony", 0.6)
                    .chatter(2000)
                    .withEveryReplay();
            default ->
                wide.relabelled("english", 4500)
                    .relabelled("open", 1500)
                    .retargeted(4500, 700)
                    .loneSentences(4000)
                    .crossed(1500)
                    .twins("twins", 1)
                    .twins("denials", 1.5)
                    .twins("irony", 2)
                    .chatter(400)
                    .pairs(500)
                    .articles()
                    .replay()
                    .boundary()
                    .wholeComments(900)
                    .answers()
                    .english();
          };
    };
  }
}
