package io.github.stancekit.internal.files;

import io.github.stancekit.Polarity;
import io.github.stancekit.internal.english.LabelWord;
import java.util.ArrayList;
import java.util.List;

/**
 * The colour of each label, in every chart and page. Favor is dark, against is middling and no
 * stance is light, so that they stay apart in grey print and for colour-blind readers.
 */
public final class Palette {
  /** For what is no label, or a label whose word says nothing. */
  private static final List<String> OTHERS =
      List.of("#009e73", "#cc79a7", "#56b4e9", "#e6c229", "#5b3a86", "#8c5a2b", "#1c2330");

  private Palette() {}

  public static String of(Polarity side) {
    return switch (side) {
      case FAVOR -> "#0b4f8a";
      case AGAINST -> "#dd6b10";
      case NONE -> "#a9afb9";
    };
  }

  /** Returns a colour for each of a chart's labels, no two alike while the colours last. */
  public static List<String> of(List<String> labels) {
    List<String> colours = new ArrayList<>();
    int others = 0;
    for (String label : labels) {
      String own = LabelWord.of(label).map(Palette::of).orElse("");
      colours.add(
          own.isEmpty() || colours.contains(own) ? OTHERS.get(others++ % OTHERS.size()) : own);
    }
    return colours;
  }

  private static String of(LabelWord word) {
    return switch (word) {
      case FAVOR -> of(Polarity.FAVOR);
      case AGAINST -> of(Polarity.AGAINST);
      case NEUTRAL, COMMENT -> of(Polarity.NONE);
      case UNRELATED -> "#d2cbbd";
    };
  }
}
