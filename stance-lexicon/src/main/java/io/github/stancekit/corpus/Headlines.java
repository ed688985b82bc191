package io.github.stancekit.corpus;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the site's name off titles such as "Mayor resigns | The Courier - Local News". */
final class Headlines {
  private static final Pattern SEPARATOR = Pattern.compile(" ?[|»›•·] ?| (?:[-–—/~]|--|::) |: ");

  /** A title with more parts than this is a list, and only its ends are looked at. */
  private static final int MOST_PARTS = 8;

  private Headlines() {}

  /**
   * Each title less the longest ending, and then the longest beginning, that is set off by a
   * separator and that another title has too. The titles must all differ.
   */
  static String[] of(String[] titles) {
    Multiset<String> endings = HashMultiset.create();
    Multiset<String> beginnings = HashMultiset.create();
    int[][][] separators = new int[titles.length][][];
    for (int i = 0; i < titles.length; i++) {
      separators[i] = separators(titles[i]);
      for (int[] at : separators[i]) {
        beginnings.add(titles[i].substring(0, at[0]));
        endings.add(titles[i].substring(at[1]));
      }
    }
    String[] headlines = new String[titles.length];
    Arrays.setAll(headlines, i -> strip(titles[i], separators[i], beginnings, endings));
    return headlines;
  }

  private static String strip(
      String title, int[][] separators, Multiset<String> beginnings, Multiset<String> endings) {
    int end = title.length();
    for (int[] at : separators) {
      if (endings.count(title.substring(at[1])) > 1) {
        end = Math.min(end, at[0]);
      }
    }
    int start = 0;
    for (int[] at : separators) {
      // One word after a shared beginning is the agency in "Mayor resigns - AP".
      if (at[1] < end
          && title.lastIndexOf(' ', end - 1) > at[1]
          && beginnings.count(title.substring(0, at[0])) > 1) {
        start = at[1];
      }
    }
    return title.substring(start, end);
  }

  /** The start and end of each separator that has text on both sides. */
  private static int[][] separators(String title) {
    List<int[]> found = new ArrayList<>();
    for (Matcher at = SEPARATOR.matcher(title); at.find(); ) {
      if (at.start() > 0 && at.end() < title.length()) {
        if (found.size() == MOST_PARTS) {
          found.remove(MOST_PARTS / 2);
        }
        found.add(new int[] {at.start(), at.end()});
      }
    }
    return found.toArray(int[][]::new);
  }
}
