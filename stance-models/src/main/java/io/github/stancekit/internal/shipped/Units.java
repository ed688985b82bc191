package io.github.stancekit.internal.shipped;

import io.github.stancekit.internal.english.Terms;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The English words that say what a number measures or counts. */
final class Units {
  /**
   * A unit, or what is counted.
   *
   * @param kind the same for units that convert into each other
   * @param family the same for kinds that don't convert, of which only one can be right
   * @param size in the base unit of its kind
   * @param measures false for a count of things, and for a bare number
   */
  record Unit(String kind, String family, double size, boolean measures) {}

  static final Unit NONE = new Unit("", "", 1, false);
  static final Unit YEAR = ofDate("calendar year");

  /** Each line is a kind, its family, and then sizes that are each followed by their names. */
  private static final String TABLE =
      """
      mass mass 1e-6 mcg ug \u00b5g \u03bcg microgram 1e-3 mg milligram 1 g gram 1e3 kg kilo kilogram \
      1e6 tonne ton 453.592 lb pound 28.3495 oz ounce
      length length 1e-3 mm millimetre millimeter 1e-2 cm centimetre centimeter 1 m metre meter \
      1e3 km kilometre kilometer 1609.34 mile 0.9144 yard 0.3048 ft foot feet 0.0254 inch inches
      volume volume 1e-3 ml millilitre milliliter 1 l litre liter 3.78541 gallon
      area area 1 ha hectare 0.404686 acre
      speed speed 1 km/h kph 1.60934 mph
      time time 1 second 60 min minute 3600 hr hour 86400 day 604800 week 2629800 month \
      31557600 year 315576000 decade
      power power 1 watt 1e3 kw kilowatt 1e6 mw megawatt 1e9 gw gigawatt
      data data 1e3 kb kilobyte 1e6 mb megabyte 1e9 gb gigabyte 1e12 tb terabyte
      percent share 1 % percent
      points share 1 percentagepoint
      celsius heat 1 \u00b0c degreesc
      fahrenheit heat 1 \u00b0f degreesf
      dollars money 1 $ dollar usd
      euros money 1 \u20ac euro eur
      sterling money 1 \u00a3 gbp
      yen money 1 \u00a5 yen
      """;

  private static final Map<String, Unit> BY_NAME = new HashMap<>();

  static {
    for (String line : TABLE.lines().toList()) {
      String[] words = line.split(" ", -1);
      double size = 1;
      for (int i = 2; i < words.length; i++) {
        if (Character.isDigit(words[i].charAt(0))) {
          size = Double.parseDouble(words[i]);
        } else {
          Unit unit = new Unit(words[0], words[1], size, true);
          BY_NAME.put(words[i], unit);
          if (words[i].length() > 1) {
            BY_NAME.put(words[i] + "s", unit);
          }
        }
      }
    }
  }

  private Units() {}

  static Unit ofDate(String part) {
    return new Unit(part, part, 1, true);
  }

  /** Reads the word after a number. Millions of pounds are money, and fewer are a weight. */
  static Unit of(String word, double scale) {
    String name = word.toLowerCase(Locale.ROOT).replace(" ", "");
    Unit known = BY_NAME.get(name.startsWith("pound") && scale >= 1e6 ? "gbp" : name);
    if (known != null) {
      return known;
    }
    return Terms.stems(name).stream()
        .findFirst()
        .map(stem -> new Unit("count of " + stem, "", 1, false))
        .orElse(NONE);
  }

  static double scale(String word) {
    return switch (word.toLowerCase(Locale.ROOT)) {
      case "hundred" -> 1e2;
      case "thousand", "k" -> 1e3;
      case "million" -> 1e6;
      case "billion", "bn" -> 1e9;
      case "trillion" -> 1e12;
      default -> 1;
    };
  }
}
